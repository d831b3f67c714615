typedef char cell;
#include "table.h"

static void fill(cell *wins, int size) {
    for (int n = 1; n < size; n++)
        wins[n] = !wins[n - 1] || (n >= 2 && !wins[n - 2]) || (n >= 999 && !wins[n - 999]);
}
