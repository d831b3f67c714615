typedef char cell;
#include "table.h"

static const int parts[] = {3, 5, 17, 19, 23, 37};

static void fill(cell *grundy, int size) {
    grundy[0] = -1; /* Splitting nothing never ends. */
    for (int n = 1; n < size; n++) {
        uint64_t seen = 0;
        for (int i = 0; i < 6; i++)
            if (n % parts[i] == 0) seen |= 1ull << (parts[i] % 2 ? grundy[n / parts[i]] : 0);
        grundy[n] = __builtin_ctzll(~seen);
    }
}
