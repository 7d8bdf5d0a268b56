#include <alto/random.h>
#include <stdlib.h>

void __exit(int status);

void exit(int status) { __exit(status); }

void abort(void) { __exit(EXIT_FAILURE); }

long atol(const char* text) {
    while (*text == ' ' || (*text >= '\t' && *text <= '\r')) ++text;
    const char sign = *text == '-' || *text == '+' ? *text++ : '+';
    long value = 0;
    while (*text >= '0' && *text <= '9') value = value * 10 + (*text++ - '0');
    return sign == '-' ? -value : value;
}

int atoi(const char* text) { return atol(text); }

int rand(void) { return random_word() >> 1; }

void srand(unsigned seed) { random_seed(seed); }

static void swap(char* a, char* b, size_t size) {
    for (; size != 0; --size) {
        const char kept = *a;
        *a++ = *b;
        *b++ = kept;
    }
}

// Shell's sort, which needs no stack.
void qsort(void* items, size_t count, size_t size, int (*compare)(const void*, const void*)) {
    char* const first = items;
    char* const end = first + count * size;
    size_t gap = 1;
    while (gap < count / 3) gap = 3 * gap + 1;
    for (; gap != 0 && count > 1; gap /= 3) {
        const size_t step = gap * size;
        for (char* next = first + step; next < end; next += size) {
            for (char* at = next; at >= first + step && compare(at - step, at) > 0; at -= step) {
                swap(at - step, at, size);
            }
        }
    }
}
