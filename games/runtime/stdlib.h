#pragma once

#include <stddef.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 32767

static inline int abs(int x) { return x < 0 ? -x : x; }
static inline long labs(long x) { return x < 0 ? -x : x; }
int atoi(const char* text);
long atol(const char* text);
long strtol(const char* text, char** end, int base);
unsigned long strtoul(const char* text, char** end, int base);

// The heap is seven eighths of the memory that the program leaves free. A block starts at an even address, and costs
// one or two words more than was asked for.
void* malloc(size_t size);
void* calloc(size_t count, size_t size);
void* realloc(void* memory, size_t size);
void free(void* memory);

// The generator of alto/random.h.
int rand(void);
void srand(unsigned seed);

void qsort(void* items, size_t count, size_t size, int (*compare)(const void*, const void*));
void* bsearch(const void* key, const void* items, size_t count, size_t size, int (*compare)(const void*, const void*));

// As if main had returned: the screen stays, and interrupts go on.
void exit(int status);
void abort(void);
