// Each CASE is a small program whose result does not depend on the width of int.
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef int16_t i16;
typedef uint16_t u16;
typedef int32_t i32;
typedef uint32_t u32;

#define CASE(name) u32 case_##name(void)
#define COUNT(array) ((int)(sizeof(array) / sizeof(array)[0]))

#ifdef __ALTO__
#define REPORT(index, value) (results[index] = (value))
#else
#include <stdio.h>
#define REPORT(index, value) printf("%u\n", value)
#endif

// Hides a value from the optimiser.
static i32 opaque(i32 value) {
    static volatile i32 box;
    box = value;
    return box;
}
#define V(value) ((int)opaque(value))
#define L(value) opaque(value)

static u32 mix(u32 sum, u32 value) { return (sum << 5) + sum + (sum >> 27) + value; }

static u32 digest(const i16* words, int count) {
    u32 sum = 0;
    while (count--) sum += sum + *words++;
    return sum;
}
