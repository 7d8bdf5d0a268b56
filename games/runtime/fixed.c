#include <alto/fixed.h>
#include <internal/machine.h>
#include <stdbool.h>
#include <stdlib.h>

static inline unsigned long product(unsigned a, unsigned b) { return (unsigned long)a * b; }

long multiply(int a, int b) { return (long)a * b; }

int multiply_divide(int a, int b, int c) {
    const int size = short_quotient(product(magnitude(a), magnitude(b)), magnitude(c));
    return (a < 0) != (b < 0) != (c < 0) ? -size : size;
}

int scale(int value, Fraction by) { return ((long)value * by + UNIT / 2) << 2 >> 16; }

// Newton's method, from a guess that is too high by less than half.
unsigned square_root(unsigned long x) {
    const unsigned high = x >> 16;
    unsigned root = high != 0 ? 0xFFFF : 0xFF;
    for (unsigned top = high != 0 ? high : (unsigned)x | 1; top < 0x4000; top <<= 2) root >>= 1;
    while (high < root) {
        const unsigned other = short_quotient(x, root);
        if (other >= root) break;
        root = other + (root - other) / 2;
    }
    return root;
}

unsigned distance(int dx, int dy) {
    const unsigned across = magnitude(dx), up = magnitude(dy);
    return square_root(product(across, across) + product(up, up));
}

Fixed fixed_multiply(Fixed a, Fixed b) {
    const unsigned long left = labs(a), right = labs(b);
    const unsigned left_whole = left >> 16, right_whole = right >> 16;
    const Fixed size = ((unsigned long)(left_whole * right_whole) << 16) + product(left_whole, right) +
                       product(left, right_whole) + (product(left, right) >> 16);
    return (a < 0) != (b < 0) ? -size : size;
}

Fixed fixed_divide(Fixed a, Fixed b) {
    const unsigned long dividend = labs(a), divisor = labs(b);
    const unsigned whole = dividend / divisor;
    unsigned long rest = dividend - whole * divisor;
    unsigned part = 0;
    if (divisor >> 16 == 0) {
        part = short_quotient(rest << 16, divisor);
    } else {
        for (int bit = 0; bit < 16; ++bit) {
            rest <<= 1;
            part <<= 1;
            if (rest >= divisor) {
                rest -= divisor;
                ++part;
            }
        }
    }
    const Fixed size = (unsigned long)whole << 16 | part;
    return (a < 0) != (b < 0) ? -size : size;
}
