#include "cases.h"

#define FOR_EACH(first, last, steps) { u32 s = 0; for (int x = first; x <= last; x++) { s *= 3; steps } return s; }

CASE(if_else_chain) FOR_EACH(-2, 4, if (x < 0) s += 1; else if (x == 0) s += 2; else if (x < 3) s += 5; else s += 7;)
CASE(dangling_else) FOR_EACH(0, 3, if (x & 1) if (x & 2) s += 1; else s += 2;)
CASE(empty_branches) FOR_EACH(0, 3, if (x); else {} if (x & 1) {} else s++;)
CASE(nested_conditions) FOR_EACH(0, 15, if ((x & 1 && !(x & 2)) || (x & 4 && (x & 8 || x == 5))) s++;)
CASE(dense_switch) FOR_EACH(-1, 8, switch (x) { case 0: s += 9; break; case 1: s += 4; break; case 2: s += 7; break; case 4: s += 1; break; case 6: s += 8; break; default: s += 2; })
CASE(dense_switch_far_from_zero) FOR_EACH(98, 106, switch (x) { case 100: case 101: s += 4; break; case 102: s += 7; case 104: s += 1; })
CASE(sparse_switch) FOR_EACH(-3, 12, switch (x * 100) { case -300: s += 1; break; case 0: s += 2; break; case 200: s += 3; break; case 700: s += 4; break; case 900: s += 5; break; case 1200: s += 6; })
CASE(switch_across_zero) FOR_EACH(-5, 5, switch (x) { case -4: s++; case -3: s++; case -2: s++; case -1: s++; break; case 0: s++; case 1: s++; case 2: s++; case 3: s++; })
CASE(default_in_the_middle) FOR_EACH(0, 4, switch (x) { case 1: s += 1; default: s += 10; case 3: s += 100; })
CASE(only_default) FOR_EACH(0, 2, switch (x) default: s++;)
CASE(empty_switch) FOR_EACH(0, 2, switch (s++) {})
CASE(nested_switch) FOR_EACH(0, 8, switch (x / 3) { case 0: switch (x) { case 1: s++; break; default: s += 2; } s += 5; break; case 2: s += 9; })
CASE(continue_inside_switch) FOR_EACH(0, 5, switch (x) { case 2: continue; case 3: break; default: s++; } s += 2;)
CASE(declaration_before_cases) FOR_EACH(0, 2, switch (x) { int t; case 1: t = 5; s += t; })
CASE(switch_on_characters) { int n = 0; for (const char* p = "a+b -c"; *p; p++) switch (*p) { case '+': case '-': n += 10; break; case ' ': break; default: n++; } return n; }
CASE(duffs_device) { int count = V(11), n = (count + 3) / 4, s = 0; switch (count % 4) { case 0: do { s += 1; case 3: s += 10; case 2: s += 100; case 1: s += 1000; } while (--n > 0); } return s; }
CASE(while_that_never_runs) { int n = 7; while (V(0)) n++; return n; }
CASE(do_runs_once) { int n = 7; do n++; while (V(0)); return n; }
CASE(do_with_continue) { int i = 0, n = 0; do { if (i & 1) continue; n += i; } while (++i < 9); return n; }
CASE(do_while_zero) { int n = 1; do { if (V(1)) break; n = 2; } while (0); return n; }
CASE(for_with_no_clauses) { int n = 0; for (;;) if (++n == 9) break; return n; }
CASE(for_with_two_counters) { int s = 0; for (int i = 0, j = V(10); i < j; i++, j--) s += i * j; return s; }
CASE(break_leaves_one_loop) { int n = 0; for (int i = 0; i < 4; i++) for (int j = 0;; j++) { if (j > i) break; n++; } return n; }
CASE(long_loop_test) { int i = 0; while (((((((i + 1) * 2 + 1) * 2 + 1) * 2 + 1) ^ 3) + 1) - 2 < V(200)) i++; return i; }
CASE(goto_forward) { int n = 1; if (V(1)) goto out; n = 2; out: return n; }
CASE(goto_backward) { int n = 0; again: n += 3; if (n < V(20)) goto again; return n; }
CASE(goto_out_of_loops) { int i, j; for (i = 0; i < 9; i++) for (j = 0; j < 9; j++) if (i * j == 12) goto found; found: return i * 10 + j; }
CASE(goto_into_a_loop) { int i = V(3), s = 0; if (i) goto inside; for (i = 0; i < 8; i++) { s += 100; inside: s += i; } return s; }
CASE(loops_with_two_entries) { int a = V(5), b = 0; if (a & 1) goto two; one: b += a; two: b *= 2; if (--a > 0) goto one; return b; }
CASE(state_machine) { const char* p = "aabab"; int n = 0; a: if (!*p) return n; if (*p++ == 'a') goto a; n++; goto a; }
CASE(shadowing) { int x = 1, s = 0; { int x = 2; { int x = 3; s += x; } s = s * 10 + x; } return s * 10 + x; }
CASE(counter_has_its_own_scope) { int i = 50; for (int i = 0; i < 3; i++); return i; }
CASE(declarations_among_statements) { int a = 2; a++; int b = a * 2; b++; int c = a + b; return c; }
CASE(initialised_each_turn) FOR_EACH(0, 3, int a[3] = {x}; s += a[0] + a[2]; a[2] = 9;)
CASE(typedef_hidden_by_variable) { typedef int t; t a = 3; { int t = 4; a *= t; } t b = 1; return a + b; }
CASE(label_named_like_a_variable) { int x = 4; goto x; x = 9; x: return x; }
CASE(code_after_return) { if (V(1)) { return 4; V(2); } return 5; }
CASE(swapping_variables) { int a = V(1), b = 2, c = 3; for (int i = 0; i < 7; i++) { int t = a; a = b; b = c; c = t; } return a * 100 + b * 10 + c; }
CASE(old_value_survives_the_loop) { int x = V(1), y; do { y = x; x += 3; } while (x < 20); return y * 100 + x; }
CASE(static_local_remembers) FOR_EACH(0, 3, static int n = 5; s += n++;)
CASE(volatile_local) { volatile int n = 0; for (int i = 0; i < 5; i++) n++; n--; return n; }
