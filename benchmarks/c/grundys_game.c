typedef short cell;
#include "table.h"

static int seen[1 << 15];

static void fill(cell *grundy, int size) {
    for (int n = 1; n < size; n++) {
        for (int a = 1; 2 * a < n; a++) seen[grundy[a] ^ grundy[n - a]] = n;
        int mex = 0;
        while (seen[mex] == n) mex++;
        grundy[n] = mex;
    }
}
