int g[10];
int main(void) {
    int i, n = 0;
    for (i = 0; i < 10; i++) { if (g[i] & 1 && i != 3) continue; else n += g[i] * 3; }
    do { switch (n) { case 1: n--; case 2: break; case 3: case 4: goto out; default: n >>= 1; } } while (n > 4 || !i--);
    while (1) if (++n >= 100u) break;
out: return n;
}
