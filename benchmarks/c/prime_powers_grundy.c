typedef char cell;
#include "table.h"

#include "prime_powers.h"

static void fill(cell *grundy, int size) {
    int *amounts = prime_powers(size);
    for (int n = 1; n < size; n++) {
        uint64_t seen = 0;
        for (int *q = amounts; *q <= n; q++) seen |= 1ull << grundy[n - *q];
        grundy[n] = __builtin_ctzll(~seen);
    }
}
