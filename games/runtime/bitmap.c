// Points, and all that BITBLT draws.
#include <internal/pixels.h>
#include <string.h>

const Pattern light_gray = {0x8888, 0x0000, 0x2222, 0x0000};
const Pattern gray = {0xAAAA, 0x5555, 0xAAAA, 0x5555};
const Pattern dark_gray = {0x7777, 0xFFFF, 0xDDDD, 0xFFFF};

void bitmap_clear(const Bitmap* bitmap) { memset(bitmap->bits, 0, bitmap->words * bitmap->height); }

void bitmap_clip(Bitmap* bitmap, int x, int y, int width, int height) {
    bitmap->left = x < 0 ? 0 : x;
    bitmap->top = y < 0 ? 0 : y;
    bitmap->right = x + width > bitmap->width ? bitmap->width : x + width;
    bitmap->bottom = y + height > bitmap->height ? bitmap->height : y + height;
}

void bitmap_unclip(Bitmap* bitmap) { bitmap_clip(bitmap, 0, 0, bitmap->width, bitmap->height); }

int pixel_at(const Bitmap* bitmap, int x, int y) {
    return is_drawable(bitmap, x, y) && (*word_of_pixel(bitmap, x, y) & __bits[x & 15]) != 0;
}

void draw_point(const Bitmap* to, int x, int y, Ink ink) {
    if (!is_drawable(to, x, y)) return;
    unsigned* word = word_of_pixel(to, x, y);
    const unsigned bit = __bits[x & 15];
    if (*word & bit) {
        if (ink >= INK_INVERT) *word -= bit;
    } else if (ink != INK_CLEAR) {
        *word += bit;
    }
}

// Sets the table's destination to what is left of a rectangle after clipping, if anything is.
static inline bool aim(BitBlt* table, const Bitmap* to, int x, int y, int width, int height) {
    int right = x + width, bottom = y + height;
    if (x < to->left) x = to->left;
    if (right > to->right) right = to->right;
    if (right <= x) return false;
    table->x = x;
    table->width = right - x;
    if (y < to->top) y = to->top;
    if (bottom > to->bottom) bottom = to->bottom;
    if (bottom <= y) return false;
    table->y = y;
    table->height = bottom - y;
    table->to = to->bits;
    table->to_words = to->words;
    return true;
}

void fill_rectangle(const Bitmap* to, int x, int y, int width, int height, Ink ink) {
    static BitBlt table = {.gray = {0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF}};
    table.function = SOURCE_GRAY + (ink == INK_SET ? INK_COPY : ink);  // The same, without reading the destination.
    if (aim(&table, to, x, y, width, height)) bitblt(&table);
}

void draw_rectangle(const Bitmap* to, int x, int y, int width, int height, Ink ink) {
    if (width <= 2 || height <= 2) {
        fill_rectangle(to, x, y, width, height, ink);
        return;
    }
    fill_rectangle(to, x, y, width, 1, ink);
    fill_rectangle(to, x, y + 1, 1, height - 2, ink);
    fill_rectangle(to, x + width - 1, y + 1, 1, height - 2, ink);
    fill_rectangle(to, x, y + height - 1, width, 1, ink);
}

void shade_rectangle(const Bitmap* to, int x, int y, int width, int height, Ink ink, const Pattern pattern) {
    static BitBlt table;
    if (!aim(&table, to, x, y, width, height)) return;
    table.function = SOURCE_GRAY + ink;
    // With a source y of 0, BITBLT works upwards, and gives the top row its first gray word.
    for (int row = 0; row < 4; ++row) table.gray[row] = pattern[(table.y + row) & 3];
    bitblt(&table);
}

void draw_part(const Bitmap* to, int x, int y, int width, int height, Ink ink, const Bitmap* from, int from_x,
               int from_y) {
    static BitBlt table;
    if (!aim(&table, to, x, y, width, height)) return;
    table.function = SOURCE_BITS + ink;
    table.from = from->bits;
    table.from_words = from->words;
    table.from_x = from_x + table.x - x;
    table.from_y = from_y + table.y - y;
    bitblt(&table);
}

void draw_bitmap(const Bitmap* to, int x, int y, const Bitmap* from, Ink ink) {
    draw_part(to, x, y, from->width, from->height, ink, from, 0, 0);
}
