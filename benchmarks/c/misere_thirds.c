typedef char cell;
#include "table.h"

static void fill(cell *wins, int size) {
    wins[0] = 1;
    for (int n = 1; n < size; n++) wins[n] = !wins[n - 1] || !wins[n / 2] || !wins[n / 3];
}
