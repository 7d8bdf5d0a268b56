// Moving pictures without flicker, on one bitmap: there is no memory for two.
//
// Everything is drawn by inverting, so it can be taken away again in any order. A mark remembers what it last drew, and
// costs almost nothing while that stays the same. It changes while the display's beam is somewhere else.
#pragma once

#include <alto/bitmap.h>

typedef struct {
    const unsigned* bits;  // The top row.
    int stride;            // Words in a row; negative if the rows are stored from the bottom up.
    int height;
    int left, top;  // From its middle.
} Sprite;

typedef struct {
    const Sprite* sprite;  // Null if nothing is shown.
    int x, y;
} Mark;

typedef struct {
    int x0, y0, x1, y1;
} Segment;

// Clips to the bitmap's top and bottom, and its whole width.
void invert_sprite(const Bitmap* to, const Sprite* sprite, int x, int y);

// Marks are on this, which is the screen clipped to one area or another.
extern const Bitmap* stage;

void move_mark(Mark* mark, const Sprite* sprite, int x, int y);
void hide_mark(Mark* mark);
void hide_marks(Mark* first, const Mark* end);

static inline void show_mark(Mark* mark, const Sprite* sprite, int x, int y) {
    if (mark->x != x || mark->y != y || mark->sprite != sprite) move_mark(mark, sprite, x, y);
}

// Segments start with both ends at (0, 0), which is nothing.
void move_segment(Segment* segment, int x0, int y0, int x1, int y1);
