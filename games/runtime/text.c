#include <alto/text.h>
#include <internal/drawing.h>
#include <internal/font.h>
#include <internal/format.h>
#include <internal/pixels.h>
#include <string.h>

enum { STRIP_CHARACTERS = 24, STRIP_WORDS = STRIP_CHARACTERS * FONT_WIDTH / 16 };

// Text that is on its way to somewhere else.
static unsigned strip_bits[STRIP_WORDS * FONT_HEIGHT];
static Bitmap strip = {.bits = strip_bits};

static void fill_strip(const char* text, int count, const Font* font) {
    strip.width = count * font->pitch;
    strip.height = font->height;
    strip.words = (unsigned)(strip.width + 15) >> 4;
    bitmap_clear(&strip);
    __convert_text(strip_bits - strip.words, 15, strip.words, text, count, font->pointers, font->pitch);
}

// CONVERT can only set pixels, and cannot clip. Text that needs more goes by way of the strip and BITBLT.
static int draw_in_font(const Bitmap* to, int x, int y, const char* text, int count, Ink ink, const Font* font) {
    const int end = x + count * font->pitch;
    if (count <= 0 || y >= to->bottom || y + font->height <= to->top) return end;
    if (ink == INK_COPY) ink = INK_SET;
    if (ink == INK_SET && x >= to->left && end <= to->right && y >= to->top && y + font->height <= to->bottom) {
        __convert_text(word_of_pixel(to, x, y - 1), ~x & 15, to->words, text, count, font->pointers, font->pitch);
        return end;
    }
    for (; count > 0 && x < to->right; count -= STRIP_CHARACTERS, text += STRIP_CHARACTERS, x += strip.width) {
        fill_strip(text, count < STRIP_CHARACTERS ? count : STRIP_CHARACTERS, font);
        draw_bitmap(to, x, y, &strip, ink);
    }
    return end;
}

int draw_characters(const Bitmap* to, int x, int y, const char* text, int count, Ink ink) {
    return draw_in_font(to, x, y, text, count, ink, &__standard_font);
}

int draw_text(const Bitmap* to, int x, int y, const char* text, Ink ink) {
    return draw_in_font(to, x, y, text, strlen(text), ink, &__standard_font);
}

int draw_small_text(const Bitmap* to, int x, int y, const char* text, Ink ink) {
    return draw_in_font(to, x, y, text, strlen(text), ink, &__small_font);
}

static struct {
    const Bitmap* to;
    int x, y;
} pen;

static void draw_piece(const char* text, int count) {
    pen.x = draw_characters(pen.to, pen.x, pen.y, text, count, INK_SET);
}

int draw_printf(const Bitmap* to, int x, int y, const char* format, ...) {
    pen.to = to;
    pen.x = x;
    pen.y = y;
    va_list arguments;
    va_start(arguments, format);
    __format(draw_piece, format, arguments);
    va_end(arguments);
    return pen.x;
}

// Spreads the top eight bits over the even-numbered pixels of a word.
static unsigned spread(unsigned row) {
    row = (row | row >> 4) & 0xF0F0;
    row = (row | row >> 2) & 0xCCCC;
    return (row | row >> 1) & 0xAAAA;
}

// One of the two rows that `row` becomes: the one next to `near`. Each pixel is doubled, and a corner is added wherever
// two pixels touch only diagonally.
static unsigned enlarged(unsigned row, unsigned near) {
    const unsigned left = row | (near & row >> 1 & ~(near >> 1));
    const unsigned right = row | (near & row << 1 & ~(near << 1));
    return spread(left) | spread(right) >> 1;
}

int draw_large_text(const Bitmap* to, int x, int y, const char* text, Ink ink) {
    static unsigned rows[2 * FONT_HEIGHT];
    static const Bitmap large = BITMAP_OVER(rows, 1, 2 * FONT_WIDTH, 2 * FONT_HEIGHT);
    for (; *text != 0; ++text, x += 2 * FONT_WIDTH) {
        fill_strip(text, 1, &__standard_font);
        for (int row = 0; row + 1 < FONT_HEIGHT; ++row) {  // The last is always blank.
            rows[2 * row] = enlarged(strip_bits[row], row == 0 ? 0 : strip_bits[row - 1]);
            rows[2 * row + 1] = enlarged(strip_bits[row], strip_bits[row + 1]);
        }
        draw_bitmap(to, x, y, &large, ink == INK_COPY ? INK_SET : ink);
    }
    return x;
}
