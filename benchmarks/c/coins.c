typedef char cell;
#include "table.h"

static void fill(cell *wins, int size) {
    for (int n = 1; n < size; n++) {
        wins[n] |= !wins[n - 1];
        if (!wins[n])
            for (int multiple = 2 * n; multiple < size; multiple += n) wins[multiple] = 1;
    }
}
