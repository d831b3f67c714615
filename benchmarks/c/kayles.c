typedef char cell;
#include "table.h"

static void fill(cell *grundy, int size) {
    for (int n = 1; n < size; n++) {
        uint64_t seen = 0;
        for (int k = 1; k <= 2; k++)
            for (int a = 0; 2 * a <= n - k; a++) seen |= 1ull << (grundy[a] ^ grundy[n - k - a]);
        grundy[n] = __builtin_ctzll(~seen);
    }
}
