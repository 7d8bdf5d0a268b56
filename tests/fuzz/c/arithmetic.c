volatile long v; unsigned long w = 0x12345678UL; const unsigned char c = 010; _Bool b;
_Static_assert(1 << 3 == 8, "eight");
long f(long a, unsigned s) { return (a << s) / 7 % v - ~a * 10 + (a >> 17 ^ w | -s); }
int main(void) { short k = c / 3; k %= 8; k <<= 2; b = k; v = f(k, 3) <= w ? +k : (k++, -1); return v == 0; }
