typedef char cell;
#include "table.h"

static void fill(cell *wins, int size) {
    for (int n = 1; n < size; n++)
        for (int m = (n + 1) / 2; m < n; m++)
            if (!wins[m]) {
                wins[n] = 1;
                break;
            }
}
