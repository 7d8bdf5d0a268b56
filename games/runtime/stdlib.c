#include <alto/random.h>
#include <stdlib.h>

void __exit(int status);

void exit(int status) { __exit(status); }

void abort(void) { __exit(EXIT_FAILURE); }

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

void* bsearch(const void* key, const void* items, size_t count, size_t size, int (*compare)(const void*, const void*)) {
    for (const char* first = items; count != 0; count /= 2) {
        const char* const middle = first + count / 2 * size;
        const int order = compare(key, middle);
        if (order == 0) return (void*)middle;
        if (order > 0) {
            first = middle + size;
            --count;
        }
    }
    return NULL;
}
