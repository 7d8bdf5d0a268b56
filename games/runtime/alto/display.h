// The screen is a list of bands, from the top down, each showing one bitmap or nothing. Only the words that are shown
// take memory and time: the whole screen takes 30,704 words and over 60% of the processor.
#pragma once

#include <alto/bitmap.h>

enum { SCREEN_WIDTH = 606, SCREEN_HEIGHT = 808 };

// Shows a bitmap of the whole screen, on which printf writes too.
Bitmap* screen_open(void);

// The hardware's display control block. It must be at an even address, as a variable or an array of them is.
typedef struct Band {
    struct Band* next;
    unsigned format;
    unsigned* bits;
    int lines;  // In each field.
} Band;

enum {
    BAND_INVERSE = 0x4000,  // White on black, margins included. The last band's background runs to the bottom.
    BAND_DOUBLE = 0x8000    // Each pixel is twice as wide and high: a quarter of the memory and half the time.
};

// `left` is in the bitmap's pixels, a multiple of 16; with the bitmap it must fit 608 of the screen's.
// Heights on the screen are even.
void band_set(Band* band, const Bitmap* bitmap, int left, unsigned style);
void band_blank(Band* band, int height, unsigned style);

// Links the bands and shows them from the next field. With none, the screen is blank.
void display_show(Band* bands, int count);

// Drawing without flicker: draw on a hidden bitmap of the same size, flip to it, do anything else, and call
// display_wait before drawing on the one that was shown.
void band_flip(Band* band, const Bitmap* bitmap);
void display_wait(void);  // Until the last band_flip or display_show has taken effect: at most a field, often no time.

// The cursor is 16 rows of 16 pixels laid over the screen, at no cost. It starts blank.
extern const unsigned cursor_arrow[16], cursor_cross[16];  // They point with (0, 0) and (7, 7).
void cursor_shape(const unsigned rows[16]);
void cursor_move(int x, int y);  // Its top left corner. See also mouse_track.
void cursor_hide(void);          // Until it is next given a shape.
