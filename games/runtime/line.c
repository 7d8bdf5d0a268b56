// A line takes one step along its longer axis for each pixel, always from its left end. After n steps it has gone
// (n * slope + 1/2) along the other, where the slope is a 16-bit fraction. So clipping only chooses the first and last
// n, and a clipped line has the very pixels of the whole one.
#include <internal/pixels.h>

enum { HALF = 0x8000 };

// In drawing.asm.
void __shallow_line(int count, unsigned bit, unsigned* word, unsigned error, unsigned slope, int stride, Ink ink);
void __steep_line(int count, unsigned bit, unsigned* word, unsigned error, unsigned slope, int stride, Ink ink);

// The distances from the line's start, along one axis, that are both drawable and within its length.
typedef struct {
    int first, last, length;
} Reach;

static inline bool cut(Reach* reach, int first, int last, int length) {
    reach->first = first < 0 ? 0 : first;
    reach->last = last > length ? length : last;
    reach->length = length;
    return reach->first <= reach->last;
}

static inline int last_step_within(int distance, unsigned slope) {
    return short_quotient((unsigned long)distance << 16 | (HALF - 1), slope);
}

void draw_line(const Bitmap* to, int x0, int y0, int x1, int y1, Ink ink) {
    static Reach across, down;
    int dx = x1 - x0, dy = y1 - y0;
    if (dx < 0) {
        x0 = x1;
        y0 = y1;
        dx = -dx;
        dy = -dy;
    }
    if (dx == 0 || dy == 0) {
        fill_rectangle(to, x0, dy < 0 ? y0 + dy : y0, dx + 1, magnitude(dy) + 1, ink);
        return;
    }
    if (!cut(&across, to->left - x0, to->right - 1 - x0, dx)) return;
    if (dy < 0 ? !cut(&down, y0 - to->bottom + 1, y0 - to->top, -dy)
               : !cut(&down, to->top - y0, to->bottom - 1 - y0, dy))
        return;

    const bool steep = down.length > dx;
    const Reach* longer = steep ? &down : &across;
    const Reach* shorter = steep ? &across : &down;
    const unsigned slope = short_quotient(((unsigned long)shorter->length << 16) - 1, longer->length);
    int first = longer->first, last = longer->last;
    if (shorter->first != 0) {
        const int entry = last_step_within(shorter->first - 1, slope) + 1;
        if (entry > first) first = entry;
    }
    if (shorter->last != shorter->length) {
        const int exit = last_step_within(shorter->last, slope);
        if (exit < last) last = exit;
    }
    if (last < first) return;

    unsigned error = HALF;
    if (first != 0) {
        const unsigned long gone = (unsigned long)(unsigned)first * slope + HALF;
        const int aside = gone >> 16, rows = steep ? first : aside;
        error = gone;
        x0 += steep ? aside : first;
        y0 += dy < 0 ? -rows : rows;
    }
    unsigned* word = word_of_pixel(to, x0, y0);
    const int stride = dy < 0 ? -to->words : to->words;
    if (steep) {
        __steep_line(last - first + 1, __bits[x0 & 15], word, error, slope, stride, ink);
    } else {
        __shallow_line(last - first + 1, __bits[x0 & 15], word, error, slope, stride, ink);
    }
}
