// Eratosthenes' sieve over the odd numbers, as Byte magazine ran it.
#define SIZE 8191

int flags[SIZE];

int sieve(void) {
    int count = 0;
    for (int i = 0; i < SIZE; i++) flags[i] = 1;
    for (int i = 0; i < SIZE; i++) {
        if (flags[i]) {
            int prime = i + i + 3;
            for (int k = i + prime; k < SIZE; k += prime) flags[k] = 0;
            count++;
        }
    }
    return count;
}
