typedef char cell;
#include "table.h"

/* The limit in the rule is the size of the table. */
static void fill(cell *grundy, int size) {
    for (int n = size - 1; n >= 0; n--) {
        uint64_t seen = 0;
        for (int k = 1; k <= 10 && n + k < size; k++) seen |= 1ull << grundy[n + k];
        grundy[n] = __builtin_ctzll(~seen);
    }
}
