typedef char cell;
#include "table.h"

static void fill(cell *grundy, int size) {
    for (int n = 0; n < size; n++) {
        uint64_t seen = 0;
        for (int k = 3; k <= 14 && k <= n; k++) seen |= 1ull << grundy[n - k];
        grundy[n] = __builtin_ctzll(~seen);
    }
}
