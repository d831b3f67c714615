typedef short cell;
#include "table.h"

static int seen[1 << 15];

static void fill(cell *grundy, int size) {
    for (int n = 1; n < size; n++) {
        for (int k = 1; k <= 500 && k <= n; k++) seen[grundy[n - k]] = n;
        int mex = 0;
        while (seen[mex] == n) mex++;
        grundy[n] = mex;
    }
}
