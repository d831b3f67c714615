typedef char cell;
#include "table.h"

static void fill(cell *wins, int size) {
    for (int n = 1; n < size; n++)
        for (int rest = n; rest; rest /= 10)
            if (rest % 10 && !wins[n - rest % 10]) {
                wins[n] = 1;
                break;
            }
}
