/* The frame of every program here. It defines `cell` and `fill`, and is run as `program SIZE`.
   The table goes to standard output, and the seconds that filling it took to standard error. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void fill(cell *table, int size);

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    int size = atoi(argv[1]);
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    cell *table = calloc(size, sizeof(cell));
    fill(table, size);
    clock_gettime(CLOCK_MONOTONIC, &end);
    fwrite(table, sizeof(cell), size, stdout);
    fprintf(stderr, "%f\n", end.tv_sec - start.tv_sec + (end.tv_nsec - start.tv_nsec) / 1e9);
    return 0;
}
