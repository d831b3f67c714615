typedef short cell;
#include "table.h"

static int seen[1 << 16];

static void fill(cell *grundy, int size) {
    for (int n = 1; n < size; n++) {
        for (int m = 0; m < n; m++) seen[grundy[m]] = n;
        for (int a = 1; a <= n / 2; a++) seen[grundy[a] ^ grundy[n - a]] = n;
        int mex = 0;
        while (seen[mex] == n) mex++;
        grundy[n] = mex;
    }
}
