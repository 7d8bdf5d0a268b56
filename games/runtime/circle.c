// The midpoint method, over the eighth of a circle in which `minor` is at most `major`.
#include <internal/pixels.h>

static inline bool is_out_of_sight(const Bitmap* to, int x, int y, int radius) {
    return radius < 0 || x + radius < to->left || x - radius >= to->right || y + radius < to->top ||
           y - radius >= to->bottom;
}

// Moves on from `minor`, and says whether `major` must shrink to stay on the circle.
static inline bool steps_in(int* error, int minor, int major) {
    const bool outside = *error >= 0;
    *error += outside ? 2 * (minor - major) + 5 : 2 * minor + 3;
    return outside;
}

static struct {
    unsigned* middle_row;
    unsigned left, width;
    unsigned above, height;  // `above` is how far the middle is below the top of what is drawable.
    Ink ink;
} pen;

// The pixels in column x that are `rise` rows, which is `offset` words, above and below the middle.
static inline void draw_pair(unsigned x, unsigned rise, unsigned offset) {
    if (x - pen.left >= pen.width) return;
    unsigned* word = pen.middle_row + (x >> 4);
    const unsigned bit = __bits[x & 15];
    if (pen.above - rise < pen.height) apply_ink(word - offset, bit, pen.ink);
    if (pen.above + rise < pen.height && rise != 0) apply_ink(word + offset, bit, pen.ink);
}

static void draw_four(int x, int run, unsigned rise, unsigned offset) {
    draw_pair(x - run, rise, offset);
    if (run != 0) draw_pair(x + run, rise, offset);
}

void draw_circle(const Bitmap* to, int x, int y, int radius, Ink ink) {
    if (is_out_of_sight(to, x, y, radius) || to->right <= to->left || to->bottom <= to->top) return;
    const unsigned words = to->words;
    pen.middle_row = to->bits + y * words;
    pen.left = to->left;
    pen.width = to->right - to->left;
    pen.above = y - to->top;
    pen.height = to->bottom - to->top;
    pen.ink = ink;
    int major = radius, error = 1 - radius;
    unsigned major_offset = radius * words, minor_offset = 0;
    for (int minor = 0; minor <= major; ++minor, minor_offset += words) {
        draw_four(x, minor, major, major_offset);
        if (minor != major) draw_four(x, major, minor, minor_offset);
        if (steps_in(&error, minor, major)) {
            --major;
            major_offset -= words;
        }
    }
}

// Rows `near` to `far` from the middle, above it and below.
static void fill_rows(const Bitmap* to, int x, int y, int near, int far, int run, Ink ink) {
    if (near == 0) {
        fill_rectangle(to, x - run, y - far, 2 * run + 1, 2 * far + 1, ink);
        return;
    }
    fill_rectangle(to, x - run, y - far, 2 * run + 1, far - near + 1, ink);
    fill_rectangle(to, x - run, y + near, 2 * run + 1, far - near + 1, ink);
}

void fill_circle(const Bitmap* to, int x, int y, int radius, Ink ink) {
    if (is_out_of_sight(to, x, y, radius)) return;
    int major = radius, error = 1 - radius, unfilled = 0;
    for (int minor = 0; minor <= major; ++minor) {
        if (!steps_in(&error, minor, major) && minor != major) continue;
        fill_rows(to, x, y, unfilled, minor, major, ink);
        if (minor != major) fill_rows(to, x, y, major, major, minor, ink);
        unfilled = minor + 1;
        --major;
    }
}
