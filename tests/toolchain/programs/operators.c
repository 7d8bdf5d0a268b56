#include "cases.h"

static const i16 edges[] = {0, 1, -1, 2, -2, 7, 100, -100, 255, 256, 16384, 32766, 32767, -32767, -32768};
#define EVERY_PAIR(type, value) { u32 s = 0; for (int i = 0; i < COUNT(edges); i++) for (int j = 0; j < COUNT(edges); j++) { type a = edges[i], b = edges[j]; s = mix(s, (type)(value)); } return s; }
#define EVERY_VALUE(type, steps) { u32 s = 0; for (int i = 0; i < COUNT(edges); i++) { type a = edges[i]; steps } return s; }
#define SEE(value) s = mix(s, (u16)(value));
#define SHIFTS(op) SEE(a op 0) SEE(a op 1) SEE(a op 2) SEE(a op 3) SEE(a op 4) SEE(a op 5) SEE(a op 6) SEE(a op 7) SEE(a op 8) SEE(a op 9) SEE(a op 10) SEE(a op 11) SEE(a op 12) SEE(a op 13) SEE(a op 14) SEE(a op 15)
#define ORDERS(b) SEE(a < b) SEE(a <= b) SEE(a > b) SEE(a >= b) SEE(a == b) SEE(a != b) if (b < a) s++; if (b >= a) s += 2;

CASE(add) EVERY_PAIR(i16, a + b)
CASE(subtract) EVERY_PAIR(i16, a - b)
CASE(multiply) EVERY_PAIR(i16, a * b)
CASE(divide) EVERY_PAIR(i16, b ? a / b : 0)
CASE(remainder) EVERY_PAIR(i16, b ? a % b : 0)
CASE(divide_unsigned) EVERY_PAIR(u16, b ? a / b : 0)
CASE(remainder_unsigned) EVERY_PAIR(u16, b ? a % b : 0)
CASE(bit_and) EVERY_PAIR(u16, a & b)
CASE(bit_or) EVERY_PAIR(u16, a | b)
CASE(bit_xor) EVERY_PAIR(u16, a ^ b)
CASE(less) EVERY_PAIR(i16, a < b)
CASE(less_equal) EVERY_PAIR(i16, a <= b)
CASE(greater_as_branch) EVERY_PAIR(i16, a > b ? a : b)
CASE(below) EVERY_PAIR(u16, a < b)
CASE(above_equal_as_branch) EVERY_PAIR(u16, a >= b ? 3 : a)
CASE(equal) EVERY_PAIR(i16, a == b)
CASE(logical_and) EVERY_PAIR(i16, a && b)
CASE(logical_or) EVERY_PAIR(i16, a || !b)
CASE(one_side_not_negative) EVERY_PAIR(i16, ((a & 0x7FFF) < b) + 2 * (a < (b & 0x7FFF)))
CASE(variable_shift_left) EVERY_PAIR(u16, a << (b & 15))
CASE(variable_shift_right) EVERY_PAIR(u16, a >> (b & 15))
CASE(variable_shift_signed) EVERY_PAIR(i16, a >> (b & 15))
CASE(single_bits) EVERY_PAIR(u16, (1 << (a & 15)) + (0x8000u >> (b & 15)))
CASE(constant_shifts_left) EVERY_VALUE(u16, SHIFTS(<<))
CASE(constant_shifts_right) EVERY_VALUE(u16, SHIFTS(>>))
CASE(constant_shifts_signed) EVERY_VALUE(i16, SHIFTS(>>))
CASE(orders_near_zero) EVERY_VALUE(i16, ORDERS(0) ORDERS(1) ORDERS(-1))
CASE(orders_at_the_ends) EVERY_VALUE(i16, ORDERS(100) ORDERS(-100) ORDERS(32767) ORDERS(INT16_MIN))
CASE(orders_unsigned) EVERY_VALUE(u16, ORDERS(0u) ORDERS(1u) ORDERS(256u) ORDERS(65535u))
CASE(constant_factors) EVERY_VALUE(i16, SEE(a * 3) SEE(a * 7) SEE(a * 10) SEE(a * 38) SEE(a * -5) SEE(a * 255) SEE(a * 12345) SEE(a * -1) SEE(a * 0))
CASE(constant_divisors) EVERY_VALUE(i16, SEE(a / 1) SEE(a / 2) SEE(a / 16) SEE(a / 10) SEE(a / -4) SEE(a % 2) SEE(a % 16) SEE(a % 10) SEE(a % -4) SEE(a / INT16_MIN))
CASE(constant_divisors_unsigned) EVERY_VALUE(u16, SEE(a / 2) SEE(a / 256) SEE(a / 10) SEE(a % 64) SEE(a % 1000) SEE(a / 32768u))
CASE(bit_tests) EVERY_VALUE(u16, if (a & 1) s += 1; if (a & 0x8000) s += 10; if (!(a & 0x180)) s += 100; s *= 3;)
CASE(fields) EVERY_VALUE(i16, SEE(a >> 8 & 0xFF) SEE(a >> 4 & 15) SEE(a >> 13 & 3) SEE((a & 0xFF) << 8 | (a >> 8 & 0xFF)))
CASE(unary) EVERY_VALUE(i16, SEE(-a) SEE(~a) SEE(!a) SEE(!!a) SEE(+a) SEE(- -a) SEE(~-a))
CASE(precedence) { return 1 + 2 * V(3) - 8 / 2 % 3 << 1 | 4 & 5 ^ V(16); }
CASE(left_association) { return V(100) - 10 - 1 + V(64) / 4 / 2; }
CASE(right_association) { int a, b, c; a = b = c = V(5); return a + b + c + (V(0) ? 1 : V(0) ? 2 : 3); }
CASE(comma) { int a = 1; return (a += 2, a *= 3, a + 1); }
CASE(increments) { int a = V(5), b = a++, c = ++a, d = a--, e = --a; return b * 1000 + c * 100 + d * 10 + e; }
CASE(compound_assignments) { int a = V(7); a += 3; a -= 1; a *= 5; a /= 2; a %= 13; a <<= 4; a >>= 1; a |= 3; a &= 0x7E; a ^= 0x11; return a; }
CASE(and_stops_early) { int n = 0; V(0) && n++; V(1) && (n += 10); return n; }
CASE(or_stops_early) { int n = 0; V(1) || n++; V(0) || (n += 10); return n; }
CASE(choice_evaluates_one_side) { int a = 0, b = 0; V(1) ? a++ : b++; V(0) ? a++ : (b += 5); return a * 10 + b; }
CASE(sizeof_does_not_evaluate) { int a = 1; return (sizeof(a++) == sizeof(int)) + a * 2; }
CASE(bool_conversion) { bool a = V(256), b = L(65536), c = V(0), d = &a; return a + b * 2 + c * 4 + d * 8; }
CASE(bool_updates) { bool a = 0, b = 1; a++; a++; b -= 1; b--; return a * 2 + b; }
CASE(characters) { return 'a' + '\n' * 2 + '\\' + '\'' + '\x41' + '\101' + '\0' + '\t'; }
CASE(number_bases) { return 0x1F + 017 + 10u + 5L + 0XaUL; }
CASE(enumerators) { enum { red, green = 5, blue, low = -2, next } colour = blue; return colour * 100 + next + red; }
CASE(assignment_has_the_stored_value) { i16 a; i32 b = (a = L(70000)); return b; }
CASE(digraphs) <% int a<:2:> = <%3, 4%>; return a<:1:>; %>
