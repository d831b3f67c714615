typedef char cell;
#include "table.h"

static void fill(cell *wins, int size) {
    for (int n = 2; n < size; n++)
        wins[n] = !wins[n & (n - 1) ? n - (1 << (31 - __builtin_clz(n))) : n / 2];
}
