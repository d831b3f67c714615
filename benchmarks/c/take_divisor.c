typedef char cell;
#include "table.h"

static void fill(cell *grundy, int size) {
    int *factor = calloc(size, sizeof *factor), divisors[2000] = {1};
    for (int p = 2; p < size; p++)
        if (!factor[p])
            for (int n = p; n < size; n += p) factor[n] = p;
    for (int n = 2; n < size; n++) {
        int count = 1;
        for (int rest = n; rest > 1;) {
            int p = factor[rest], before = count;
            for (; rest % p == 0; rest /= p)
                for (int i = 0; i < before; i++, count++) divisors[count] = divisors[count - before] * p;
        }
        uint64_t seen = 0;
        for (int i = 0; i < count - 1; i++) seen |= 1ull << grundy[n - divisors[i]];
        grundy[n] = __builtin_ctzll(~seen);
    }
}
