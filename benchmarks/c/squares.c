typedef char cell;
#include "table.h"

static void fill(cell *wins, int size) {
    for (int n = 1; n < size; n++)
        for (int k = 1; k * k <= n; k++)
            if (!wins[n - k * k]) {
                wins[n] = 1;
                break;
            }
}
