#pragma once

#include <stddef.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 32767

static inline int abs(int x) { return x < 0 ? -x : x; }
static inline long labs(long x) { return x < 0 ? -x : x; }
int atoi(const char* text);
long atol(const char* text);

// The generator of alto/random.h.
int rand(void);
void srand(unsigned seed);

void qsort(void* items, size_t count, size_t size, int (*compare)(const void*, const void*));

// As if main had returned: the screen stays, and interrupts go on.
void exit(int status);
void abort(void);
