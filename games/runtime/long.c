// What the compiler calls to divide longs, and to shift them by a count that is not constant.
#include <stdbool.h>

typedef unsigned long Long;

// The remainder in the high word and the quotient in the low. The quotient must fit in a word.
Long __divide_step(Long dividend, unsigned divisor);

static inline unsigned high_word(Long value) { return value >> 16; }
static inline Long joined(unsigned high, unsigned low) { return (Long)high << 16 | low; }
static inline Long negated_if(bool negates, Long value) { return negates ? -value : value; }

Long __shift_left_long(Long value, int count) {
    unsigned high = high_word(value), low = value;
    if (count & 16) return joined(low << count, 0);
    return joined(high << count | low >> 1 >> ~count, low << count);
}

Long __shift_right_unsigned_long(Long value, int count) {
    unsigned high = high_word(value), low = value;
    if (count & 16) return high >> count;
    return joined(high >> count, low >> count | high << 1 << ~count);
}

long __shift_right_long(long value, int count) {
    return value < 0 ? ~__shift_right_unsigned_long(~value, count) : __shift_right_unsigned_long(value, count);
}

// Both are halved until the divisor fits a word. The quotient of those is right, or a little too large.
static unsigned divide_by_wide(Long dividend, Long divisor) {
    Long top = dividend, bottom = divisor;
    do {
        top >>= 1;
        bottom >>= 1;
    } while (high_word(bottom) != 0);
    unsigned quotient = __divide_step(top, bottom);
    quotient = quotient < 2 ? 0 : quotient - 2;
    for (dividend -= quotient * divisor; dividend >= divisor; dividend -= divisor) ++quotient;
    return quotient;
}

Long __divide_unsigned_long(Long dividend, Long divisor) {
    if (high_word(divisor) != 0) return divide_by_wide(dividend, divisor);
    unsigned word = divisor;
    if (high_word(dividend) < word) return (unsigned)__divide_step(dividend, word);
    Long upper = __divide_step(high_word(dividend), word);
    return joined(upper, __divide_step(joined(high_word(upper), dividend), word));
}

Long __remainder_unsigned_long(Long dividend, Long divisor) {
    if (high_word(divisor) != 0) return dividend - divide_by_wide(dividend, divisor) * divisor;
    unsigned word = divisor, high = high_word(dividend);
    if (high >= word) high %= word;
    return high_word(__divide_step(joined(high, dividend), word));
}

long __divide_long(long dividend, long divisor) {
    Long quotient = __divide_unsigned_long(negated_if(dividend < 0, dividend), negated_if(divisor < 0, divisor));
    return negated_if((dividend ^ divisor) < 0, quotient);
}

long __remainder_long(long dividend, long divisor) {
    Long rest = __remainder_unsigned_long(negated_if(dividend < 0, dividend), negated_if(divisor < 0, divisor));
    return negated_if(dividend < 0, rest);
}
