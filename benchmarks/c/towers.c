typedef char cell;
#include "table.h"

static void fill(cell *grundy, int size) {
    uint32_t *seen = calloc(size, sizeof *seen);
    for (int d = 1; d < size; d++) {
        grundy[d] = __builtin_ctz(~seen[d]);
        for (int n = 2 * d; n < size; n += d) seen[n] |= 1u << grundy[d];
    }
}
