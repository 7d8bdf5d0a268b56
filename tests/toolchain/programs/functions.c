#include "cases.h"

typedef struct { int a, b, c, d, e, f; } Six;
int calls;
int zero(void) { return 0; }
int twice(int x) { return 2 * x; }
int square(int x) { return x * x; }
int in_order(int a, int b, int c) { return a * 100 + b * 10 + c; }
int rotated(int a, int b, int c) { return in_order(c, a, b); }
i32 six(int a, i32 b, int c, i32 d, int e, int f) { return a + b * 2 + c * 3 + d * 5 + e * 7 + f * 11; }
i32 six_again(int a, i32 b, int c, i32 d, int e, int f) { return six(f, d, e, b, c, a) + a + f; }
i32 ten_longs(i32 a, i32 b, i32 c, i32 d, i32 e, i32 f, i32 g, i32 h, i32 i, i32 j) { return a - b + c * 2 - d + e * 3 - f + g * 4 - h + i * 5 - j; }
i32 factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
int ackermann(int m, int n) { return !m ? n + 1 : ackermann(m - 1, n ? ackermann(m, n - 1) : 1); }
bool is_odd(int n);
bool is_even(int n) { return n == 0 || is_odd(n - 1); }
bool is_odd(int n) { return n != 0 && is_even(n - 1); }
int depth(int n, int* outer) { int own[2] = {n, *outer}; return n ? depth(n - 1, own) + own[0] * own[1] : 0; }
int apply(int (*f)(int), int x) { return f(x) + x; }
int countdown(int n) { return n ? apply(countdown, n - 1) + 1 : 0; }
int (*chooser(int which))(int) { return which ? twice : &square; }
static int (*const table[])(int) = {twice, square, fibonacci};
i32 sum(int count, ...) { va_list list; va_start(list, count); i32 s = 0; while (count--) s = s * 3 + va_arg(list, int); va_end(list); return s; }
i32 walk(const char* kinds, va_list list) { i32 s = 0; for (; *kinds; kinds++) s = s * 3 + (*kinds == 'l' ? va_arg(list, i32) : *kinds == 'p' ? *va_arg(list, int*) : *kinds == 's' ? va_arg(list, Six).f : va_arg(list, int)); return s; }
i32 mixed(const char* kinds, ...) { va_list list, copy; va_start(list, kinds); va_copy(copy, list); i32 s = walk(kinds, list); return s + walk(kinds, copy); }
i32 late(int a, int b, int c, int d, ...) { va_list list; va_start(list, d); return a + b + c + d + va_arg(list, i32); }
static inline int clamp(int x, int low, int high) { if (x < low) return low; if (x > high) return high; return x; }
static inline bool is_inside(int x) { if (x < 0) return false; if (x > 9) return false; if (x == 5) return x & 2; return true; }
static inline int ticket(void) { static int next; return ++next; }
static inline int sum_to(int n) { int s = 0; again: s += n; if (--n > 0) goto again; return s; }
static inline int halvings(int n) { return n ? 1 + halvings(n / 2) : 0; }
static inline void bump(int* p) { ++*p; }
void note(int n) { if (n < 0) return; calls += n; }
int last_of(int row[static 3]) { return row[2]; }
int corner(int m[][2], int f(int)) { return f(m[1][1]); }
int unprototyped();
#define LEVEL(name, inner) int name(int x) { int a = V(x + 1), b = V(x + 2), c = V(x + 3), d = V(x + 4), e = V(5), f = V(6), g = V(7), h = V(8), i = V(9), j = V(x); int r = inner(x + 1); return r + a - b + c - d + e * f - g * h + i * j; }
LEVEL(l1, twice) LEVEL(l2, l1) LEVEL(l3, l2) LEVEL(l4, l3) LEVEL(l5, l4) LEVEL(l6, l5) LEVEL(l7, l6) LEVEL(l8, l7) LEVEL(l9, l8) LEVEL(l10, l9) LEVEL(l11, l10) LEVEL(l12, l11)
#define EIGHT(do_one, p) do_one(p##0) do_one(p##1) do_one(p##2) do_one(p##3) do_one(p##4) do_one(p##5) do_one(p##6) do_one(p##7)
#define SIXTY_FOUR(f) EIGHT(f, 1) EIGHT(f, 2) EIGHT(f, 3) EIGHT(f, 4) EIGHT(f, 5) EIGHT(f, 6) EIGHT(f, 7) EIGHT(f, 8)
#define MAKE(n) i32 v##n = L(n * 1000L);
#define USE(n) s = s * 3 + v##n;

CASE(no_arguments) { return zero(); }
CASE(argument_order) { return in_order(1, 2, 3); }
CASE(arguments_change_places) { return rotated(1, 2, 3); }
CASE(same_argument_thrice) { int x = V(7); return in_order(x, x, x) + x; }
CASE(calls_as_arguments) { return in_order(twice(1), square(2), in_order(0, 0, 5)); }
CASE(arguments_beyond_the_accumulators) { return six(1, 100000, 3, -200000, 5, 6); }
CASE(passing_them_on) { return six_again(1, 100000, 3, -200000, 5, 6); }
CASE(wide_calls_as_wide_arguments) { return six(1, six(1, 2, 3, 4, 5, 6), V(9) / V(-2), L(99999) / L(7), 5, (i16)six(6, 5, 4, 3, 2, 1)); }
CASE(twenty_words_of_arguments) { return ten_longs(1, 20, 300, 4000, 50000, 600000, 7, 80, 90000, 123456); }
CASE(arguments_are_converted) { return six(L(3), V(-1), 'a', (u16)L(65535), true, 0); }
CASE(recursion) { return factorial(12); }
CASE(double_recursion) { return fibonacci(12); }
CASE(nested_recursion) { return ackermann(2, 3); }
CASE(mutual_recursion) { return is_even(10) * 2 + is_odd(10); }
CASE(recursion_with_arrays) { int start = 2; return depth(6, &start); }
CASE(recursion_through_a_pointer) { return countdown(6); }
CASE(function_as_argument) { return apply(square, 5); }
CASE(function_as_result) { return chooser(V(1))(7) + (*chooser(0))(7); }
CASE(table_of_functions) { int s = 0; for (int i = 0; i < COUNT(table); i++) s = s * 10 + table[i](5); return s; }
CASE(function_pointers_compare) { return (chooser(1) == twice) + 2 * (table[1] != square) + 4 * (***twice)(1); }
CASE(pointer_with_many_arguments) { i32 (*volatile f)(int, i32, int, i32, int, int) = six; return f(6, 5, 4, 3, 2, 1); }
CASE(variadic) { return sum(4, 1, -2, 3, 4) + sum(0); }
CASE(variadic_within_variadic) { return sum(3, 1, (int)sum(2, 5, 6), 7); }
CASE(variadic_of_every_type) { int x = 9; return mixed("ilpsi", 1, L(100000), &x, (Six){.f = 4}, (char)5); }
CASE(variadic_after_many) { return late(1, 2, 3, 4, L(70000)); }
CASE(inline_with_returns) { return clamp(V(-5), 0, 9) + clamp(V(5), 0, 9) * 10 + clamp(clamp(50, 0, 20), 0, 9) * 100; }
CASE(inline_as_a_condition) { int s = 0; for (int x = -2; x < 12; x++) if (is_inside(x)) s += x; else if (!is_inside(x - 5)) s += 100; int x = V(0); while (is_inside(x)) x++; return s * 10 + x; }
CASE(inline_shares_its_statics) { ticket(); ticket(); return ticket(); }
CASE(inline_with_labels) { return sum_to(4) * 100 + sum_to(V(5)); }
CASE(inline_recursion) { return halvings(V(1000)); }
CASE(inline_with_an_address) { int x = 1; bump(&x); bump(&x); return x; }
CASE(void_function) { calls = 0; note(3); note(-1); V(1) ? note(4) : (void)0; return calls; }
CASE(array_parameters) { int m[2][2] = {{1, 2}, {3, 4}}; return last_of((int[]){7, 8, 9}) + corner(m, square); }
CASE(declared_in_a_block) { extern int twice(int); extern int calls; calls = 4; return twice(calls); }
CASE(without_a_prototype) { return unprototyped(4, 5); }
CASE(chain_taller_than_page_zero) { return l12(1); }
CASE(more_variables_than_page_zero_holds) { SIXTY_FOUR(MAKE) u32 s = twice(1); SIXTY_FOUR(USE) return s; }
int unprototyped(int a, int b) { return a * b; }
