typedef char cell;
#include "table.h"

#include "prime_powers.h"

static void fill(cell *wins, int size) {
    int *amounts = prime_powers(size);
    for (int n = 1; n < size; n++)
        for (int *q = amounts; *q <= n; q++)
            if (!wins[n - *q]) {
                wins[n] = 1;
                break;
            }
}
