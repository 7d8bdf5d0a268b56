// Pictures in memory, and drawing on them. x runs right and y down. Everything is clipped, and right for any
// coordinates and sizes from -16000 to 16000.
#pragma once

typedef struct {
    unsigned* bits;                // Even, if it is to be shown. The top bit of a word is its leftmost pixel.
    int words;                     // In each row. Even, if it is to be shown.
    int left, top, right, bottom;  // Drawing is confined to left <= x < right and top <= y < bottom.
    int width, height;
} Bitmap;

// Defines a blank static bitmap that can be shown: `BITMAP(scanner, 320, 200);`.
#define BITMAP(name, width, height)                                        \
    static unsigned name##_bits[BITMAP_WORDS(width) * (unsigned)(height)]; \
    static Bitmap name = BITMAP_OVER(name##_bits, BITMAP_WORDS(width), width, height)
#define BITMAP_WORDS(width) (((width) + 31) / 32 * 2)

// An initialiser for a bitmap whose bits are elsewhere, such as a sprite: `BITMAP_OVER(rows, 1, 16, 16)`.
#define BITMAP_OVER(bits, words, width, height) \
    { (unsigned*)(bits), words, 0, 0, width, height, width, height }

// What happens to the pixels that a shape covers. A set pixel is black, or white in an inverse band.
// The numbers are BITBLT's operations. INK_COPY also clears the pixels that a source or a pattern leaves out;
// for points, lines, circles and text it is INK_SET.
typedef enum { INK_COPY, INK_SET, INK_INVERT, INK_CLEAR } Ink;

void bitmap_clear(const Bitmap* bitmap);  // All of it, whatever the clipping. The quickest way to erase.
void bitmap_clip(Bitmap* bitmap, int x, int y, int width, int height);
void bitmap_unclip(Bitmap* bitmap);

int pixel_at(const Bitmap* bitmap, int x, int y);  // 0 or 1; 0 where it is clipped.

// No shape covers a pixel twice, so drawing it again with INK_INVERT takes it away.
void draw_point(const Bitmap* to, int x, int y, Ink ink);
void draw_line(const Bitmap* to, int x0, int y0, int x1, int y1, Ink ink);  // With both ends.
void draw_rectangle(const Bitmap* to, int x, int y, int width, int height, Ink ink);
void fill_rectangle(const Bitmap* to, int x, int y, int width, int height, Ink ink);
void draw_circle(const Bitmap* to, int x, int y, int radius, Ink ink);
void fill_circle(const Bitmap* to, int x, int y, int radius, Ink ink);

// Row y gets pattern[y & 3], so that neighbouring areas match.
typedef unsigned Pattern[4];
extern const Pattern light_gray, gray, dark_gray;
void shade_rectangle(const Bitmap* to, int x, int y, int width, int height, Ink ink, const Pattern pattern);

// All of `from`, or the part whose corner is (from_x, from_y), with its corner at (x, y). The part must lie within
// `from`. The two may be the same bitmap, and overlap.
void draw_bitmap(const Bitmap* to, int x, int y, const Bitmap* from, Ink ink);
void draw_part(const Bitmap* to, int x, int y, int width, int height, Ink ink, const Bitmap* from, int from_x,
               int from_y);

// The bare instruction, which clips nothing. The table must be at an even address.
enum { SOURCE_BITS = 0, SOURCE_COMPLEMENT = 4, SOURCE_STENCIL = 8, SOURCE_GRAY = 12 };
typedef struct {
    unsigned function, unused;  // A source plus an Ink.
    unsigned* to;
    int to_words, x, y, width, height;
    const unsigned* from;
    int from_words, from_x, from_y;
    Pattern gray;
} BitBlt;
void bitblt(const BitBlt* table);
