// The original's floating-point numbers.
#include "network/format.h"

enum { SIGN = 0x8000, EXPONENT_SIGN = 0x4000 };

void write_number(uint16_t* words, int32_t value, int16_t scale) {
    if (value == 0) {
        words[0] = words[1] = words[2] = 0;
        return;
    }
    uint32_t mantissa = value < 0 ? -(uint32_t)value : (uint32_t)value;
    uint16_t exponent = 32 + scale;
    if ((uint16_t)(mantissa >> 16) == 0) {
        mantissa <<= 16;
        exponent -= 16;
    }
    for (; (int16_t)(mantissa >> 16) >= 0; --exponent) mantissa <<= 1;
    words[0] = value < 0 ? SIGN | exponent : exponent;
    words[1] = mantissa >> 16;
    words[2] = mantissa;
}

int32_t read_number(const uint16_t* words, int16_t scale) {
    if (words[0] & EXPONENT_SIGN) return 0;
    int16_t shift = 32 + scale - (int16_t)(words[0] & ~SIGN);
    if (shift >= 32) return 0;
    uint32_t size = (uint32_t)words[1] << 16 | words[2];
    if (shift >= 16) {
        size = words[1] >> (shift - 16);
    } else {
        for (; shift > 0; --shift) size >>= 1;
        if (size != 0 && (shift < 0 || (int32_t)size < 0)) size = INT32_MAX;
    }
    return words[0] & SIGN ? -(int32_t)size : (int32_t)size;
}
