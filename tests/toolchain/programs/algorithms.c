#include "cases.h"

static i16 data[32];
static void shuffle(void) { u16 x = 1; for (int i = 0; i < 32; i++) data[i] = x = x * 25173u + 13849; }
static void quicksort(i16* a, int n) { if (n < 2) return; i16 pivot = a[n / 2]; int i = 0, j = n - 1; for (;; i++, j--) { while (a[i] < pivot) i++; while (a[j] > pivot) j--; if (i >= j) break; i16 t = a[i]; a[i] = a[j]; a[j] = t; } quicksort(a, i); quicksort(a + i, n - i); }
static void sift(int root, int end) { for (int child; (child = 2 * root + 1) < end; root = child) { child += child + 1 < end && data[child] < data[child + 1]; if (data[root] >= data[child]) return; i16 t = data[root]; data[root] = data[child]; data[child] = t; } }
static int queens(int row, u16 columns, u16 left, u16 right) { if (row == 6) return 1; int n = 0; for (u16 bit = 1; bit < 64; bit <<= 1) if (!((columns | left | right) & bit)) n += queens(row + 1, columns | bit, (left | bit) << 1, (right | bit) >> 1); return n; }
static u32 hanoi(int n, int from, int to, u32 s) { return n ? hanoi(n - 1, 3 - from - to, to, mix(hanoi(n - 1, from, 3 - from - to, s), from * 3 + to)) : s; }
typedef struct Tree { struct Tree *left, *right; i16 key; } Tree;
static u32 in_order(const Tree* t, u32 s) { return t ? in_order(t->right, mix(in_order(t->left, s), t->key)) : s; }
static const char* cursor;
static i32 parse_sum(void);
static i32 parse_factor(void) { i32 n = 0; if (*cursor == '(') return cursor++, n = parse_sum(), cursor++, n; while (*cursor >= '0' && *cursor <= '9') n = n * 10 + *cursor++ - '0'; return n; }
static i32 parse_product(void) { i32 n = parse_factor(); while (*cursor == '*') cursor++, n *= parse_factor(); return n; }
static i32 parse_sum(void) { i32 n = parse_product(); while (*cursor == '+' || *cursor == '-') n += *cursor++ == '+' ? parse_product() * 1 : -parse_product(); return n; }
static bool matches(const char* pattern, const char* text) { return *pattern == '*' ? matches(pattern + 1, text) || (*text && matches(pattern, text + 1)) : *pattern == *text && (!*text || matches(pattern + 1, text + 1)); }

CASE(bubble_sort) { shuffle(); for (int n = 32; n > 1; n--) for (int i = 1; i < n; i++) if (data[i - 1] > data[i]) { i16 t = data[i]; data[i] = data[i - 1]; data[i - 1] = t; } return digest(data, 32); }
CASE(selection_sort) { shuffle(); for (int i = 0; i < 31; i++) { int least = i; for (int j = i + 1; j < 32; j++) if (data[j] < data[least]) least = j; i16 t = data[i]; data[i] = data[least]; data[least] = t; } return digest(data, 32); }
CASE(shell_sort) { shuffle(); for (int gap = 13; gap; gap /= 3) for (int i = gap; i < 32; i++) { i16 t = data[i]; int j = i; for (; j >= gap && data[j - gap] > t; j -= gap) data[j] = data[j - gap]; data[j] = t; } return digest(data, 32); }
CASE(quicksort) { shuffle(); quicksort(data, 32); return digest(data, 32); }
CASE(heapsort) { shuffle(); for (int i = 16; i--;) sift(i, 32); for (int n = 31; n; n--) { i16 t = data[0]; data[0] = data[n]; data[n] = t; sift(0, n); } return digest(data, 32); }
CASE(binary_search) { shuffle(); quicksort(data, 32); int low = 0, high = 32; while (low < high) { int middle = (low + high) / 2; if (data[middle] < 1000) low = middle + 1; else high = middle; } return low; }
CASE(search_tree) { static Tree pool[32]; Tree* root = NULL; shuffle(); for (int i = 0; i < 32; i++) { Tree** link = &root; while (*link) link = data[i] < (*link)->key ? &(*link)->left : &(*link)->right; (*link = &pool[i])->key = data[i]; } return in_order(root, 0); }
CASE(queens) { return queens(0, 0, 0, 0); }
CASE(hanoi) { return hanoi(6, 0, 2, 0); }
CASE(calculator) { cursor = "12*(300+45)*1000-7*(2-9)"; return parse_sum(); }
CASE(wildcards) { return matches("a*c*e", "abcdcde") + 2 * matches("a*x", "abc") + 4 * matches("*", ""); }
CASE(greatest_common_divisor) { i32 a = L(1071000), b = 462462; while (b) { i32 t = a % b; a = b; b = t; } return a; }
CASE(square_root) { u32 n = L(1234567890), root = 0; for (u32 bit = 1UL << 30; bit; bit >>= 2) if (n >= root + bit) n -= root + bit, root = (root >> 1) + bit; else root >>= 1; return root; }
CASE(modular_power) { u32 result = 1, base = 7; for (u16 e = V(12345); e; e >>= 1, base = base * base % 65521) if (e & 1) result = result * base % 65521; return result; }
CASE(collatz) { int steps = 0; for (u32 n = L(703); n != 1; n = n % 2 ? 3 * n + 1 : n / 2) steps++; return steps; }
CASE(crc32) { u32 crc = 0xFFFFFFFF; for (const char* p = "123456789"; *p; p++) { crc ^= *p; for (int k = 0; k < 8; k++) crc = crc >> 1 ^ (0xEDB88320 & -(crc & 1)); } return ~crc; }
CASE(xorshift) { u32 x = L(2463534); for (int i = 0; i < 20; i++) x ^= x << 13, x ^= x >> 17, x ^= x << 5; return x; }
CASE(pup_checksum) { u16 s = 0; shuffle(); for (int i = 0; i < 32; i++) { u32 t = (u32)s + (u16)data[i]; s = t + (t >> 16); s = s << 1 | s >> 15; } return s; }
CASE(population_count) { int n = 0; for (u16 x = V(0x5A3C); x; x &= x - 1) n++; return n; }
CASE(reverse_bits) { u16 x = V(0x1234); x = (x & 0x5555) << 1 | (x >> 1 & 0x5555); x = (x & 0x3333) << 2 | (x >> 2 & 0x3333); x = (x & 0x0F0F) << 4 | (x >> 4 & 0x0F0F); return (u16)(x << 8 | x >> 8); }
CASE(decimal_digits) { char text[12], *p = text + 12; u32 n = L(90210457), s = 0; do *--p = '0' + n % 10; while (n /= 10); while (p < text + 12) s = mix(s, *p++); return s; }
CASE(matrix_product) { i16 m[4][4], r[4][4]; for (int i = 0; i < 16; i++) m[i / 4][i % 4] = i - 5; for (int i = 0; i < 4; i++) for (int j = 0; j < 4; j++) { r[i][j] = 0; for (int k = 0; k < 4; k++) r[i][j] += m[i][k] * m[k][j]; } return digest(r[0], 4) + digest(r[3], 4); }
CASE(edit_distance) { const char *a = "kitten", *b = "sitting"; int row[8] = {0, 1, 2, 3, 4, 5, 6, 7}; for (int i = 0; a[i]; i++) { int corner = row[0]++; for (int j = 1; j < 8; j++) { int best = corner + (a[i] != b[j - 1]); corner = row[j]; if (row[j] + 1 < best) best = row[j] + 1; if (row[j - 1] + 1 < best) best = row[j - 1] + 1; row[j] = best; } } return row[7]; }
CASE(circle) { u32 s = 0; for (int x = V(40), y = 0, error = 1 - x; x >= y; y++) { s = mix(s, x * 64 + y); error += error < 0 ? 2 * y + 3 : 2 * (y - x--) + 5; } return s; }
CASE(digits_of_pi) { int a[43]; u32 s = 0; i32 carry = 0; for (int i = 0; i < 43; i++) a[i] = 2000; for (int n = 42; n > 0; n -= 14) { i32 d = 0; for (int i = n; i > 0; i--) { d = d * i + a[i] * (i32)10000; a[i] = d % (2 * i - 1); d /= 2 * i - 1; } s = mix(s, carry + d / 10000); carry = d % 10000; } return s; }
CASE(stack_machine) { static const char code[] = {1, 6, 1, 7, 3, 1, 2, 4, 5, 2, 0}; int stack[8], *top = stack; for (const char* pc = code;;) switch (*pc++) { case 0: return top[-1]; case 1: *top++ = *pc++; break; case 2: top--; top[-1] += *top; break; case 3: top--; top[-1] *= *top; break; case 4: top--; top[-1] -= *top; break; case 5: *top = top[-1]; top++; } }
