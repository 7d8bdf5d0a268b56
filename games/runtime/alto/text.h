// Text on bitmaps, in the runtime's fixed-pitch fonts. (x, y) is the top left of the first character's cell.
// Each function returns the x at which more text would follow. Characters outside ' ' to '~' show as a box.
#pragma once

#include <alto/bitmap.h>

enum { FONT_WIDTH = 8, FONT_HEIGHT = 14, FONT_ASCENT = 10 };  // Capitals fill the top FONT_ASCENT rows.

// Only the letters' own pixels change: erase with fill_rectangle first. INK_SET is about twice as quick as the
// others, so for white text use an inverse band.
int draw_text(const Bitmap* to, int x, int y, const char* text, Ink ink);
int draw_characters(const Bitmap* to, int x, int y, const char* text, int count, Ink ink);

// With INK_SET, and the formats of printf.
int draw_printf(const Bitmap* to, int x, int y, const char* format, ...);

// For crowded panels. A font that is not used takes no memory.
enum { SMALL_FONT_WIDTH = 6, SMALL_FONT_HEIGHT = 10, SMALL_FONT_ASCENT = 7 };
int draw_small_text(const Bitmap* to, int x, int y, const char* text, Ink ink);

// Twice the size, smoothed, for titles. Slow.
int draw_large_text(const Bitmap* to, int x, int y, const char* text, Ink ink);
