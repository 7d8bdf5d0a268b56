extern int printf(const char* format, ...);
static inline int twice(int x) { return x + x; }
int fib(int n) { static int calls; ++calls; return n < 2 ? n : fib(n - 1) + fib(n - 2); }
int (*const pick[])(int) = {twice, &fib};
int m[2][3], *p = m[1] + 1;
__interrupt void tick(void) { *p++ = *(volatile int*)0430; }
int main(void) { char s[] = "ab" "c"; void (*h)(void) = tick; return printf(__func__, s, pick[p - *m](3), h); }
