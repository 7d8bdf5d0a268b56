#include <alto/text.h>
#include <internal/font.h>
#include <internal/format.h>
#include <internal/pixels.h>
#include <string.h>

// In drawing.asm.
void __convert_text(unsigned* above, int bit, int words, const char* text, int count, const unsigned* pointers,
                    int pitch);

// A character's rows, without the blank ones above it.
static Bitmap glyph = {.words = 1};

// Sets `glyph`, and returns how far down its cell that starts.
static int find_glyph(const Font* font, unsigned character) {
    const unsigned* pointer = font->pointers + (character < FONT_POINTERS ? character : FONT_POINTERS - 1);
    const unsigned* end = pointer + *pointer;
    glyph.width = font->pitch;
    glyph.height = end[1] & 0xFF;
    glyph.bits = (unsigned*)end - glyph.height;
    return end[1] >> 8;
}

static void draw_glyph(const Bitmap* to, int x, int y, char character, Ink ink, const Font* font) {
    const int drop = find_glyph(font, character);
    draw_bitmap(to, x, y + drop, &glyph, ink == INK_COPY ? INK_SET : ink);
}

// CONVERT can only set pixels, and cannot clip. BITBLT does the characters that need more.
static int draw_in_font(const Bitmap* to, int x, int y, const char* text, int count, Ink ink, const Font* font) {
    const int pitch = font->pitch, end = x + count * pitch;
    const bool can_convert = ink <= INK_SET && y >= to->top && y + font->height <= to->bottom;
    while (count > 0 && x < to->right) {
        int done = 1;
        if (can_convert && x >= to->left && x + pitch <= to->right) {
            done = (unsigned)(end - x) <= to->right - x ? count : (unsigned)(to->right - x) / pitch;
            __convert_text(word_of_pixel(to, x, y - 1), ~x & 15, to->words, text, done, font->pointers, pitch);
            if (done == count) break;
            x += done * pitch;
        } else {
            if (x + pitch > to->left) draw_glyph(to, x, y, *text, ink, font);
            x += pitch;
        }
        text += done;
        count -= done;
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
        const int drop = find_glyph(&__standard_font, *text);
        for (int row = 0; row < glyph.height; ++row) {
            rows[2 * row] = enlarged(glyph.bits[row], row == 0 ? 0 : glyph.bits[row - 1]);
            rows[2 * row + 1] = enlarged(glyph.bits[row], row + 1 == glyph.height ? 0 : glyph.bits[row + 1]);
        }
        draw_part(to, x, y + 2 * drop, large.width, 2 * glyph.height, ink == INK_COPY ? INK_SET : ink, &large, 0, 0);
    }
    return x;
}
