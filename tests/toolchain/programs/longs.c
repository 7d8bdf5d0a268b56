#include "cases.h"

static const i32 edges[] = {0, 1, -1, 3, -10, 32767, 32768, 65535, 65536, -65536, 65537, 131071, 1234567, -7654321, INT32_MAX, INT32_MIN + 1};
#define EVERY_PAIR(type, value) { u32 s = 0; for (int i = 0; i < COUNT(edges); i++) for (int j = 0; j < COUNT(edges); j++) { type a = edges[i], b = edges[j]; s = mix(s, value); } return s; }
#define EVERY_VALUE(type, steps) { u32 s = 0; for (int i = 0; i < COUNT(edges); i++) { type a = edges[i]; steps } return s; }
#define SEE(value) s = mix(s, value);
#define SHIFTS(op) SEE(a op 0) SEE(a op 1) SEE(a op 2) SEE(a op 4) SEE(a op 5) SEE(a op 8) SEE(a op 11) SEE(a op 12) SEE(a op 15) SEE(a op 16) SEE(a op 17) SEE(a op 24) SEE(a op 31)

CASE(add) EVERY_PAIR(i32, a + b)
CASE(subtract) EVERY_PAIR(i32, a - b)
CASE(multiply) EVERY_PAIR(i32, a * b)
CASE(divide) EVERY_PAIR(i32, b ? a / b : 0)
CASE(remainder) EVERY_PAIR(i32, b ? a % b : 0)
CASE(divide_unsigned) EVERY_PAIR(u32, b ? a / b : 0)
CASE(remainder_unsigned) EVERY_PAIR(u32, b ? a % b : 0)
CASE(bitwise) EVERY_PAIR(u32, (a & b) + 3 * (a | b) + 5 * (a ^ b))
CASE(less) EVERY_PAIR(i32, (a < b) + 2 * (a >= b))
CASE(greater) EVERY_PAIR(i32, a > b ? 5 : a <= b)
CASE(below) EVERY_PAIR(u32, (a < b) + 2 * (a > b))
CASE(equal) EVERY_PAIR(i32, (a == b) + 2 * (a != b))
CASE(logical) EVERY_PAIR(i32, (a && b) + 2 * (a || b) + 4 * !a)
CASE(widening_product) EVERY_PAIR(i16, (i32)a * b)
CASE(widening_product_unsigned) EVERY_PAIR(u16, (u32)a * b)
CASE(widening_product_mixed) EVERY_PAIR(i32, (i32)(i16)a * (u16)b)
CASE(long_times_word) EVERY_PAIR(i32, a * (i16)b)
CASE(long_plus_word) EVERY_PAIR(i32, a + (i16)b - (u16)a)
CASE(fixed_point_product) EVERY_PAIR(i16, (i16)((i32)a * b >> 8) + (i32)(i16)((i32)a * b >> 14))
CASE(long_over_word) EVERY_PAIR(i32, (i16)b ? a / (i16)b : 1)
CASE(variable_shift_left) EVERY_PAIR(u32, a << (b + i & 31))
CASE(variable_shift_right) EVERY_PAIR(u32, a >> (b + i & 31))
CASE(variable_shift_signed) EVERY_PAIR(i32, a >> (b + i & 31))
CASE(constant_shifts_left) EVERY_VALUE(u32, SHIFTS(<<))
CASE(constant_shifts_right) EVERY_VALUE(u32, SHIFTS(>>))
CASE(constant_shifts_signed) EVERY_VALUE(i32, SHIFTS(>>))
CASE(constant_divisors) EVERY_VALUE(i32, SEE(a / 1) SEE(a / 2) SEE(a / 256) SEE(a / 65536) SEE(a / 10) SEE(a % 2) SEE(a % 131072) SEE(a % 1000))
CASE(constant_divisors_unsigned) EVERY_VALUE(u32, SEE(a / 4) SEE(a % 65536) SEE(a / 10) SEE(a / 0x80000000u))
CASE(constant_factors) EVERY_VALUE(i32, SEE(a * 2) SEE(a * 10) SEE(a * 65536) SEE(a * -3) SEE(a * 1103515245))
CASE(against_constants) EVERY_VALUE(i32, SEE(a < 0) SEE(a > 0) SEE(a >= 65536) SEE(a <= -65536) SEE(a == 65535) SEE(a < 32768))
CASE(unary) EVERY_VALUE(i32, SEE(-a) SEE(~a) SEE((i16)a) SEE((u16)a))
CASE(increments_carry) { i32 a = L(65535), b = L(65536); a++; --b; return a * 3 + b; }
CASE(word_updated_by_long) { i16 a = V(1000); a /= L(70000); i16 b = V(-9); b += L(65540); return a * 100 + b; }
CASE(unsigned_word_meets_signed_long) { u16 a = L(65535); return (a > L(-1)) + (a + L(1)); }
CASE(switch_on_long) { u32 s = 0; for (int i = 0; i < COUNT(edges); i++) switch (edges[i]) { case 1: s += 1; case 65537: s += 10; break; case -65536: s += 100; break; case 0: break; default: s += 1000; } return s; }
CASE(long_index) { static const i16 a[] = {4, 5, 6}; return a[L(2)] + *(a + L(1)); }
CASE(long_counter) { u32 s = 0; for (i32 i = 65530; i < 65545; i++) s += i; return s; }
CASE(static_longs) { static i32 a[] = {-1, 0x12345678, 1L << 20}; return a[0] ^ a[1] ^ a[2]; }
CASE(many_divisions) { u32 s = 0, x = 1; for (int i = 0; i < 200; i++) { u32 a = x = x * 1664525 + 1013904223, b = (x = x * 1664525 + 1013904223) >> (i & 31) | 1; s = mix(s, a / b) + a % b; } return s; }
