// Runs the kernel that -D names, between two marks, and leaves a digest of what it did in `answer`.
#include "physics.h"

void mark(void);
int sieve(void);
void sort(int* a, int n);
unsigned crc(const unsigned* data, int n);
void line(int x0, int y0, int x1, int y1);
void physics(struct Ball* ball, int n);

unsigned bitmap[38 * 200];
unsigned answer;
static unsigned data[300];

static void digest(const void* start, int count) {
    for (const unsigned* word = start; count--; word++) answer = (answer << 1 | answer >> 15) + *word;
}

int main(void) {
    unsigned random = 1;
    for (int i = 0; i < 300; i++) data[i] = random = random * 25173 + 13849;
#if defined SIEVE
    mark();
    answer = sieve();
    mark();
#elif defined SORT
    mark();
    sort((int*)data, 300);
    mark();
    digest(data, 300);
#elif defined CRC
    mark();
    answer = crc(data, 300);
    mark();
#elif defined LINE
    for (int i = 0; i < 300; i++) data[i] %= i & 1 ? 200 : 304;
    mark();
    for (unsigned* p = data; p < data + 300; p += 4) line(p[0], p[1], p[2], p[3]);
    mark();
    digest(bitmap, 38 * 200);
#else
    static struct Ball balls[50];
    for (int i = 0; i < 50; i++)
        balls[i] = (struct Ball){(long)(data[i] % WIDTH) << 16, (long)(data[i + 50] % HEIGHT) << 16,
                                 (int)data[i + 100] >> 4, (int)data[i + 150] >> 4};
    mark();
    for (int step = 0; step < 30; step++) physics(balls, 50);
    mark();
    digest(balls, sizeof balls);
#endif
}
