#include "cases.h"

typedef struct { int x, y; } Point;
typedef struct { Point from, to; i32 weight; char tag[3]; } Edge;
typedef struct Node { struct Node* next; int value; } Node;
typedef union { int word; Point point; i32 wide; } Any;
static Node third = {NULL, 3}, second = {&third, 2}, first = {&second, 1};
static Edge edges[3] = {{{1, 2}, {3, 4}, 100000, "ab"}, {5, 6, 7, 8, -9, 'c'}, [2].to.y = 11};
static int* member_address = &edges[1].to.x;
static Point* shared = &(Point){8, 9};
int tentative[4];
int tentative[4];
extern int later[];
static u32 of_edge(Edge e) { return e.from.x + e.from.y * 3 + e.to.x * 5 + e.to.y * 7 + e.weight + e.tag[0] + e.tag[1] + e.tag[2]; }
Point flipped(Point p) { return (Point){p.y, p.x}; }
Edge reversed(Edge e) { Point t = e.from; e.from = e.to; e.to = t; return e; }
struct One { int only; } one(int n) { struct One r = {n}; return r; }
struct Three { int a, b, c; } three(struct Three t, int n) { t.b += n; return t; }

CASE(members) { Point p; p.x = V(3); p.y = p.x + 1; return p.x * 10 + p.y; }
CASE(arrow) { Point p = {1, 2}, *q = &p; q->y += 5; return q->x + p.y; }
CASE(static_initialisers) { return of_edge(edges[0]) + of_edge(edges[1]) * 3 + of_edge(edges[2]) * 5; }
CASE(static_member_address) { return *member_address + shared->y; }
CASE(linked_list) { int n = 0; for (Node* p = &first; p; p = p->next) n = n * 10 + p->value; return n; }
CASE(small_copy) { Point a = {1, 2}, b = a; a.x = 9; return b.x * 10 + b.y; }
CASE(large_copy) { Edge e = edges[V(1)], f; f = e; e.weight = 0; return of_edge(f); }
CASE(copy_to_itself) { Edge e = edges[0], *p = &e; e = *p; return of_edge(e); }
CASE(chained_copy) { Point a, b, c = {4, 5}; a = b = c; return a.y * 10 + (b = a).x; }
CASE(choice_of_structs) { Point a = {1, 2}, b = {3, 4}; return (V(0) ? a : b).y + of_edge(V(1) ? edges[0] : edges[1]); }
CASE(comma_gives_a_struct) { Point a = {1, 2}; return (a.x++, a).x; }
CASE(passed_by_value) { Edge e = edges[0]; reversed(e); return of_edge(e); }
CASE(two_words_returned) { Point p = {1, 2}; p = flipped(p); return p.x * 10 + flipped(p).x; }
CASE(one_word_returned) { return one(V(6)).only; }
CASE(three_words_returned) { struct Three t = {1, 2, 3}; t = three(three(t, 10), 20); return t.a + t.b * 10 + t.c * 1000; }
CASE(large_returned_into_its_argument) { Edge e = edges[1]; e = reversed(e); return of_edge(e); }
CASE(array_in_a_returned_struct) { return reversed(edges[0]).tag[1]; }
CASE(partly_initialised) { Edge e = {{V(1)}, .weight = 7}; return of_edge(e); }
CASE(designators_out_of_order) { Point p = {.y = V(2), .x = 1}; int a[6] = {[4] = 9, 8, [1] = 7}; return p.x + p.y * 2 + a[0] + a[1] + a[4] * 3 + a[5] * 5; }
CASE(designator_then_the_next) { Edge e = {.from.y = 1, 2, 3, 4}; return of_edge(e); }
CASE(later_designator_wins) { int a[3] = {1, 2, 3, [1] = 9}; return a[0] * 100 + a[1] * 10 + a[2]; }
CASE(braces_start_afresh) { Edge e = {.from.y = 5, .from = {1}}; return of_edge(e); }
CASE(length_from_designator) { static int a[] = {[7] = 1, [2] = 5}; return COUNT(a) * 10 + a[2]; }
CASE(braces_left_out) { int m[][3] = {1, 2, 3, 4, 5}; Point p[] = {1, 2, 3}; return COUNT(m) * 1000 + m[1][1] * 100 + COUNT(p) * 10 + p[1].y; }
CASE(struct_as_an_element) { Point p = {6, 7}; Edge e = {p, flipped(p), 1}; return of_edge(e); }
CASE(scalar_in_braces) { int x = {4}; char s[] = {"hi"}; return x + sizeof s; }
CASE(rows_of_text) { static const char rows[][4] = {"a", "bc", "def"}; return rows[1][1] + rows[0][3] + rows[2][2] + COUNT(rows); }
CASE(compound_literal) { int* p = (int[]){3, 4, 5}; p[1]++; return p[1] + ((Point){.y = 2}).y; }
CASE(literal_reads_its_target) { Point p = {1, 2}; p = (Point){p.y, p.x}; return p.x * 10 + p.y; }
CASE(literal_is_fresh_each_turn) { int s = 0; for (int i = 0; i < 3; i++) s += ++(int){i}; return s; }
CASE(union_shares_its_start) { Any u; u.point.x = 12; return u.word + ((void*)&u.wide == (void*)&u.point); }
CASE(union_initialisers) { Any a = {5}, b = {.point = {1, 2}}; static Any c = {.wide = 70000}; return a.word + b.point.y + c.wide; }
CASE(union_is_as_large_as_its_largest) { union { char c; int a[5]; } u; return sizeof u == sizeof u.a; }
CASE(offsets) { return offsetof(Edge, to.y) / sizeof(int); }
CASE(flexible_array) { struct Row { int length; int cells[]; }; int room[5] = {4, 1, 2, 3, 4}; struct Row* r = (struct Row*)room; return r->cells[r->length - 1]; }
CASE(array_of_structs) { Point p[9]; for (int i = 0; i < 9; i++) p[i].x = i, p[i].y = i * i; int s = 0; for (int i = 0; i < 9; i++) s += p[i].y - p[i].x; return s; }
CASE(three_dimensions) { static int c[2][3][4]; for (int i = 0; i < 24; i++) c[i / 12][i / 4 % 3][i % 4] = i; return c[1][2][3] * 100 + c[V(1)][V(0)][V(2)]; }
CASE(tag_in_an_inner_scope) { struct T { int a; } x = {1}; { struct T { int b, a; } y = {2, 3}; return x.a + y.a; } }
CASE(tentative_and_extern) { return tentative[3] + later[1]; }
CASE(self_reference) { Node n = {&n, 4}; return n.next->next->value; }
int later[] = {5, 6};
