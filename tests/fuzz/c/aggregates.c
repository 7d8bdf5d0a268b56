typedef struct P { int x, y[2]; union { long l; char* s; } u; struct P* next; } P;
enum E { A, B = 5, C };
P table[3] = {{1, {2, 3}, {4L}}, [2] = {.y[1] = 'a', .u.s = "text\n", .next = &table[1]}};
static P copy(P p) { p.x += sizeof p; return p; }
int main(void) { P q = copy(table[B - 4]); q = (P){C}; return q.next ? q.next->y[1] : (int)q.u.l; }
