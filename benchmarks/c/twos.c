typedef char cell;
#include "table.h"

static void fill(cell *grundy, int size) {
    for (int n = 1; n < size; n++) {
        uint64_t seen = n % 2 ? 1ull << grundy[n - 1] : 0;
        for (int rest = n; rest % 2 == 0; rest /= 2) seen |= 1ull << grundy[rest / 2];
        grundy[n] = __builtin_ctzll(~seen);
    }
}
