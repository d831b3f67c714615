typedef char cell;
#include "table.h"

static int can_win(const cell *wins, int n) {
    for (int p = 1; p <= n; p *= 10)
        for (int q = 10; q <= n; q *= 10) {
            int block = n / p % q;
            if (block && !wins[n - block]) return 1;
        }
    return 0;
}

static void fill(cell *wins, int size) {
    for (int n = 1; n < size; n++) wins[n] = can_win(wins, n);
}
