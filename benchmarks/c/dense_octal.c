typedef short cell;
#include "table.h"

static int seen[1 << 15];

static void fill(cell *grundy, int size) {
    for (int n = 3; n < size; n++) {
        for (int a = 0; 2 * a <= n - 3; a++) seen[grundy[a] ^ grundy[n - 3 - a]] = n;
        int mex = 0;
        while (seen[mex] == n) mex++;
        grundy[n] = mex;
    }
}
