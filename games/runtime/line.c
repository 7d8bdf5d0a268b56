// A line takes one step along its longer axis for each pixel, always from its left end. After n steps it has gone
// (n * slope + 1/2) along the other, where the slope is a 16-bit fraction. So clipping only chooses the first and last
// n, and a clipped line has the very pixels of the whole one.
#include <internal/drawing.h>
#include <internal/pixels.h>

enum { HALF = 0x8000 };

// The distances from the line's start, along one axis, that are both drawable and within its length.
typedef struct {
    int first, last, length;
} Reach;

static bool cut(Reach* reach, int first, int last, int length) {
    reach->first = first < 0 ? 0 : first;
    reach->last = last > length ? length : last;
    reach->length = length;
    return reach->first <= reach->last;
}

static inline int last_step_within(int distance, unsigned slope) {
    return short_quotient((unsigned long)distance << 16 | (HALF - 1), slope);
}

// Takes from `longer` the steps at which the line is outside `shorter`.
static bool narrow(Reach* longer, const Reach* shorter, unsigned slope) {
    if (shorter->first != 0) {
        const int entry = last_step_within(shorter->first - 1, slope) + 1;
        if (entry > longer->first) longer->first = entry;
    }
    if (shorter->last != shorter->length) {
        const int exit = last_step_within(shorter->last, slope);
        if (exit < longer->last) longer->last = exit;
    }
    return longer->first <= longer->last;
}

void draw_line(const Bitmap* to, int x0, int y0, int x1, int y1, Ink ink) {
    if (x1 < x0) {
        const int x = x0, y = y0;
        x0 = x1, y0 = y1;
        x1 = x, y1 = y;
    }
    if (x1 < to->left || x0 >= to->right) return;
    const bool rises = y1 < y0;
    const int top = rises ? y1 : y0, bottom = rises ? y0 : y1;
    if (bottom < to->top || top >= to->bottom) return;
    const unsigned dx = x1 - x0, dy = bottom - top;
    if (dx == 0 || dy == 0) {
        fill_rectangle(to, x0, top, dx + 1, dy + 1, ink);
        return;
    }
    const bool steep = dy > dx;
    unsigned steps = steep ? dy : dx, error = HALF;
    const unsigned slope = short_quotient((unsigned long)((steep ? dx : dy) - 1) << 16 | 0xFFFF, steps);

    if (x0 < to->left || x1 >= to->right || top < to->top || bottom >= to->bottom) {
        static Reach across, down;
        Reach* longer = steep ? &down : &across;
        if (!cut(&across, to->left - x0, to->right - 1 - x0, dx)) return;
        if (!cut(&down, rises ? y0 - to->bottom + 1 : to->top - y0, rises ? y0 - to->top : to->bottom - 1 - y0, dy))
            return;
        if (!narrow(longer, steep ? &across : &down, slope)) return;
        const unsigned first = longer->first;
        const unsigned long gone = (unsigned long)first * slope + HALF;
        const unsigned aside = gone >> 16, rows = steep ? first : aside;
        steps = longer->last - first;
        error = gone;
        x0 += steep ? aside : first;
        y0 += rises ? -rows : rows;
    }
    unsigned* word = word_of_pixel(to, x0, y0);
    const int stride = rises ? -to->words : to->words;
    if (steep) {
        __steep_line(steps + 1, __bits[x0 & 15], word, error, slope, stride, ink);
    } else {
        __shallow_line(steps + 1, __bits[x0 & 15], word, error, slope, stride, ink);
    }
}
