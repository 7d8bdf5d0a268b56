// Bresenham's line, in any direction, on a bitmap with the screen's 38 words to a row.
#define ROW 38

extern unsigned bitmap[];

void line(int x0, int y0, int x1, int y1) {
    if (x1 < x0) {
        int x = x0, y = y0;
        x0 = x1, y0 = y1, x1 = x, y1 = y;
    }
    int dx = x1 - x0, dy = y1 - y0, step = ROW;
    if (dy < 0) dy = -dy, step = -ROW;
    unsigned* word = &bitmap[y0 * ROW + (x0 >> 4)];
    unsigned mask = 0x8000u >> (x0 & 15);
    if (dx >= dy) {
        int error = dx >> 1;
        for (int n = dx; n >= 0; n--) {
            *word |= mask;
            error -= dy;
            if (error < 0) error += dx, word += step;
            mask >>= 1;
            if (mask == 0) mask = 0x8000, word++;
        }
    } else {
        int error = dy >> 1;
        for (int n = dy; n >= 0; n--) {
            *word |= mask;
            error -= dx;
            if (error < 0) {
                error += dy;
                mask >>= 1;
                if (mask == 0) mask = 0x8000, word++;
            }
            word += step;
        }
    }
}
