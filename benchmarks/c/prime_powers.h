/* 1 and the powers of primes below `size`, in order, and then `size` itself. */
static int *prime_powers(int size) {
    char *composite = calloc(size, 1), *power = calloc(size, 1);
    for (int p = 2; p < size; p++)
        if (!composite[p]) {
            for (long long n = 1ll * p * p; n < size; n += p) composite[n] = 1;
            for (long long q = 1; q < size; q *= p) power[q] = 1;
        }
    int *amounts = malloc(size * sizeof *amounts), count = 0;
    for (int q = 1; q < size; q++)
        if (power[q]) amounts[count++] = q;
    amounts[count] = size;
    return amounts;
}
