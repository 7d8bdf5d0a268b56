#include "cases.h"

static int numbers[6] = {10, 20, 30, 40, 50, 60}, counter;
static int *third = &numbers[2], *end = numbers + 6, **indirect = &third;
static const char *const words[] = {"zero", "one", "two" "!", &"xthree"[1]};
static i32 wide[5] = {1, 100000, -3};
struct Triple { int a, b, c; };
static struct Triple triples[7];
static void swap(int* a, int* b) { int t = *a; *a = *b; *b = t; }
static int length(const char* text) { const char* p = text; while (*p) p++; return p - text; }
int both(int* a, int* b) { *a = 1; *b = 2; return *a; }
int* next(void) { return &numbers[counter++]; }

CASE(address_of_local) { int x = 1, *p = &x; *p += 4; return x; }
CASE(pointer_to_pointer) { int x = 1, y = 2, *p = &x, **q = &p; **q = 7; *q = &y; **q = 8; return x * 10 + y; }
CASE(swap) { int x = 1, y = 2; swap(&x, &y); return x * 10 + y; }
CASE(aliasing) { int x, y; return both(&x, &x) * 10 + both(&x, &y); }
CASE(global_through_pointer) { int* p = V(1) ? &counter : numbers; counter = 3; *p = 4; return counter; }
CASE(old_value_of_global) { counter = 1; int old = counter; next(); return old * 10 + counter; }
CASE(static_addresses) { return *third + end[-1] + **indirect; }
CASE(index_either_way) { return 2[numbers] + numbers[V(3)] + *(1 + numbers); }
CASE(negative_index) { return third[V(-2)] + *(third - 1); }
CASE(difference) { return (end - third) * 10 + (numbers - third); }
CASE(difference_of_longs) { i32 *p = wide + V(4), *q = wide + 1; return (p - q) * 10 + (q - p); }
CASE(difference_of_structs) { struct Triple *p = triples + V(6), *q = &triples[1]; return (p - q) * 100 + (q - p); }
CASE(comparisons) { return (third < end) + 2 * (third >= numbers) + 4 * (third == end) + 8 * (end != NULL) + 16 * !third; }
CASE(stepping) { int* p = numbers; int a = *p++, b = *++p, c = *p--, d = *--p; return a + b * 2 + c * 3 + d * 4; }
CASE(stepping_longs) { i32* p = wide; p += V(2); p--; return *p++ + wide[2]; }
CASE(increment_what_is_pointed_to) { int x = 5, *p = &x; (*p)++; ++*p; return (*p)--; }
CASE(place_is_evaluated_once) { counter = 5; *next() += 0; return counter; }
CASE(void_pointer) { void* p = numbers; return ((int*)p)[1]; }
CASE(null_pointer) { int* p = 0; return (p ? 1 : 2) + (p == NULL) * 10 + ((V(0) ? third : NULL) == 0) * 100; }
CASE(through_an_integer) { uintptr_t n = (uintptr_t)third; return *(int*)n; }
CASE(pointer_to_array) { int m[3][4] = {{1}, {2, 3}, {4, 5, 6}}, (*row)[4] = m; row++; return (*row)[1] * 10 + row[1][2]; }
CASE(address_of_array) { int (*whole)[6] = &numbers; return (int*)(whole + 1) - numbers; }
CASE(array_of_pointers) { int x = 1, y = 2, *list[] = {&x, &y, third}; return *list[0] + *list[V(1)] + *list[2]; }
CASE(strings_in_a_table) { int n = 0; for (int i = 0; i < COUNT(words); i++) n = n * 10 + length(words[i]); return n; }
CASE(string_indexing) { return "hello"[1] + *"z" + sizeof "four"; }
CASE(string_escapes) { const char* s = "a\tb\0c\x21\041\"\\"; return s[1] + s[4] + s[5] + s[6] + s[7] + s[8] + length(s); }
CASE(string_copy) { char to[12], *p = to; const char* from = "Altissimo"; while ((*p++ = *from++)); return length(to) * 256 + to[8]; }
CASE(writable_array_from_string) { char s[] = "abc"; s[1]++; return s[1] + sizeof s; }
CASE(string_without_terminator) { struct { char s[3]; char after; } x = {"abc", 7}; return x.s[2] + x.after; }
CASE(far_offsets) { static int big[600]; int* p = big + V(300); p[200] = 3; p[-200] = 4; p[127] = 5; p[128] = 6; return big[500] + big[100] * 10 + big[427] * 100 + big[428] * 1000; }
CASE(large_stack_frame) { int before = 1, big[300], after = 2; swap(&before, &after); for (int i = 0; i < 300; i++) big[i] = i; return big[299] + big[V(150)] + before * 1000; }
CASE(function_name) { return length(__func__); }
CASE(qualified_pointers) { const volatile int* const restrict p = numbers; return p[1]; }
