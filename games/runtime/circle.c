// The midpoint method, over the eighth of a circle in which `minor` is at most `major`.
#include <internal/drawing.h>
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

void draw_circle(const Bitmap* to, int x, int y, int radius, Ink ink) {
    if (is_out_of_sight(to, x, y, radius)) return;
    const unsigned words = to->words;
    __compass.middle_row = to->bits + y * words;
    __compass.x = x;
    __compass.left = to->left;
    __compass.right = to->right;
    __compass.above = y - to->top;
    __compass.below = to->bottom - 1 - y;
    __compass_ink[0] = __inks[0][ink];
    __compass_ink[1] = __inks[1][ink];
    int major = radius, error = 1 - radius;
    unsigned major_offset = radius * words, minor_offset = 0;
    for (int minor = 0; minor <= major; ++minor, minor_offset += words) {
        __draw_four(minor, major, major_offset);
        if (minor != major) __draw_four(major, minor, minor_offset);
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
