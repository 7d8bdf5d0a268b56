#include "cases.h"

static i16 a[40], b[40], grid[5][8], total;
static void reset(void) { for (int i = 0; i < 40; i++) a[i] = i * 7 % 23 - 5, b[i] = 100 + i; }
#define AFTER(...) { int n = V(17), i = 0; i32 s = 0; reset(); __VA_ARGS__ return mix(mix(digest(a, 20) + digest(a + 20, 20), digest(b, 20)), s) + i; }

CASE(fill) AFTER(for (i = 0; i < n; i++) a[i] = 3;)
CASE(fill_nothing) AFTER(for (i = 0; i < n - 20; i++) a[i] = 3;)
CASE(fill_one) AFTER(for (i = 16; i < n; i++) a[i] = n;)
CASE(fill_inclusive) AFTER(for (i = 2; i <= 9; i++) a[i + 1] = -1;)
CASE(fill_downwards) AFTER(for (i = n; i >= 0; i--) a[i] = 8;)
CASE(fill_by_pointer) AFTER(i16* p; for (p = a + 3; p < a + n; p++) *p = 0; s = p - a;)
CASE(fill_counting_down) AFTER(i16* p = a; while (n--) *p++ = 4; s = n + (p - a);)
CASE(fill_every_other) AFTER(for (i = 1; i < n; i += 2) a[i] = 0;)
CASE(copy) AFTER(for (i = 0; i < n; i++) a[i] = b[i];)
CASE(copy_down_overlapping) AFTER(for (i = 0; i < n; i++) a[i] = a[i + 2];)
CASE(copy_up_overlapping) AFTER(for (i = 0; i < n; i++) a[i + 2] = a[i];)
CASE(copy_by_pointers) AFTER(i16 *p = a, *q = b + 1; unsigned k = n; while (k--) *p++ = *q++; s = *p + *q;)
CASE(copy_keeping_the_last) AFTER(i16 t = 0; for (i = 0; i < n; i++) a[i] = t = b[i]; s = t;)
CASE(copy_reversed) AFTER(for (i = 0; i < n; i++) a[i] = b[n - i];)
CASE(sum) AFTER(for (i = 0; i < n; i++) s += a[i];)
CASE(dot_product) AFTER(for (int k = 0; k < n; k++) s += (i32)a[k] * b[k];)
CASE(search) AFTER(while (i < 40 && a[i] != 13) i++;)
CASE(search_with_break) AFTER(for (i = 0; i < n; i++) if (a[i] > 15) break;)
CASE(index_as_value) AFTER(for (i = 0; i < n; i++) a[i] += i;)
CASE(scaled_index) AFTER(for (i = 0; i < 7; i++) a[i * 5 + 1] = b[i << 2];)
CASE(variable_stride) AFTER(int w = V(6); for (i = 0; i < 6; i++) s += a[i * w];)
CASE(variable_step) AFTER(int w = V(3); for (i = 1; i < 40; i += w) a[i] = 1;)
CASE(counter_changed_in_the_body) AFTER(for (i = 0; i < n; i++) if (a[i] < 0) i += 2; else b[i]--;)
CASE(limit_changed_in_the_body) AFTER(for (i = 0; i < n; i++) if (a[i] > 10) n--;)
CASE(repeat) AFTER(for (int k = 0; k < n; k++) s = s * 2 + 1;)
CASE(repeat_downwards) AFTER(do s += 3; while (--n);)
CASE(rows_and_columns) AFTER(for (int r = 0; r < 5; r++) for (int c = 0; c < 8; c++) grid[r][c] = r * c; for (int c = 0; c < 8; c++) for (int r = 0; r < 5; r++) s = s * 2 + grid[r][c];)
CASE(triangle) AFTER(for (int r = 0; r < 9; r++) for (i = r; i < 9; i++) a[i] += b[r];)
CASE(second_loop_goes_on) AFTER(for (; a[i] < 12; i++) b[i] = 0; for (; i < n; i++) b[i] = 1;)
CASE(store_changes_the_limit) AFTER(i16* p = V(1) ? &total : a; total = 9; for (i = 0; i < total; i++) *p -= 1;)
CASE(store_changes_an_invariant) AFTER(for (i = 0; i < n; i++) a[i] = a[4] + 1;)
CASE(counting_in_memory) AFTER(total = -3; for (i = 0; i < n; i++) { total++; a[i & 3]--; } s = total;)
CASE(division_that_never_runs) AFTER(int zero = V(0); for (i = 0; i < n; i++) if (zero) s += 100 / zero;)
CASE(up_to_the_largest) { int n = 0; for (i16 i = 32760; i < 32767; i++) n++; return n; }
CASE(down_to_the_smallest) { int n = 0; for (i16 i = V(-32760); i > INT16_MIN; i--) n++; return n; }
CASE(counter_wraps) { int n = 0; for (i16 i = 32000; i > 0; i += 100) n++; return n; }
CASE(unsigned_counter_wraps) { int n = 0; for (u16 i = 65530u; i != 4; i++) n++; return n; }
CASE(span_wider_than_a_word_holds) { int n = 0; for (i16 i = V(-30000); i < 30000; i += 1000) n++; return n; }
CASE(start_beyond_the_limit) { int n = 0; i16 i = V(9); do n++; while (++i < 5); return n; }
CASE(many_live_values) AFTER(int p = 1, q = 2, r = 3, t = 4, u = 5; for (i = 0; i < 6; i++) { p += q; q ^= r; r += t; t -= u; u += a[i]; } s = p + q * 2 + r * 3 + t * 5 + u * 7;)
