typedef char cell;
#include "table.h"

static const int amounts[] = {1, 4, 27, 256, 3125, 46656, 823543, 16777216, 387420489};

static void fill(cell *grundy, int size) {
    for (int n = 1; n < size; n++) {
        uint64_t seen = 0;
        for (int j = 0; j < 9 && amounts[j] <= n; j++) seen |= 1ull << grundy[n - amounts[j]];
        grundy[n] = __builtin_ctzll(~seen);
    }
}
