#include "screen/sprites.h"

#include <alto/clock.h>
#include <alto/microcode.h>

#include "screen/layout.h"

// In drawing.mu.
enum { LINE_ENTRY = 0100 };

// Sprites no taller than this are changed too quickly for a gap to be seen.
enum { SMALL_SPRITE = 8 };

const Bitmap* stage;

// Waits while the beam is on the sprite, or would reach it in the time that erasing and drawing take.
static void dodge_beam(const Sprite* sprite, int y) {
    const int rows = sprite->height;
    const unsigned words = sprite->stride > 2 ? 3 * rows : 2 * rows;
    const int lead = 10 + words - (words >> 2);
    const int last = FIRST_VISIBLE_LINE + 4 + ((unsigned)(TOP_MARGIN + y + sprite->top + rows) >> 1);
    for (;;) {
        int ahead = last - scan_line();
        if (ahead < 0) ahead += LINES_PER_FIELD;
        if (ahead > lead + (rows >> 1)) return;
    }
}

void hide_mark(Mark* mark) {
    if (mark->sprite) invert_sprite(stage, mark->sprite, mark->x, mark->y);
    mark->sprite = 0;
}

void hide_marks(Mark* first, const Mark* end) {
    for (; first < end; ++first) {
        if (first->sprite) hide_mark(first);
    }
}

void move_mark(Mark* mark, const Sprite* sprite, int x, int y) {
    if (mark->sprite && sprite->height > SMALL_SPRITE) dodge_beam(sprite, y);
    invert_sprite(stage, sprite, x, y);
    if (mark->sprite) invert_sprite(stage, mark->sprite, mark->x, mark->y);
    mark->sprite = sprite;
    mark->x = x;
    mark->y = y;
}

static void invert_segment(const Segment* segment) {
    if ((segment->y0 | segment->y1) != 0)
        draw_line(stage, segment->x0, segment->y0, segment->x1, segment->y1, INK_INVERT);
}

void move_segment(Segment* segment, int x0, int y0, int x1, int y1) {
    const Segment old = *segment;
    *segment = (Segment){x0, y0, x1, y1};
    invert_segment(segment);
    invert_segment(&old);
}

// These two replace the inner loops of the runtime's draw_line, whose lines then always invert.
static struct {
    int last_pixel, stride;
    unsigned error, slope, steep;
} line;

void __shallow_line(int count, unsigned bit, unsigned* word, unsigned error, unsigned slope, int stride, Ink ink) {
    (void)ink;
    line.last_pixel = count - 1;
    line.stride = stride;
    line.error = error;
    line.slope = slope;
    microcode_call(LINE_ENTRY, bit, (unsigned)&line - 1, (unsigned)word);
    line.steep = false;
}

void __steep_line(int count, unsigned bit, unsigned* word, unsigned error, unsigned slope, int stride, Ink ink) {
    line.steep = true;
    __shallow_line(count, bit, word, error, slope, stride, ink);
}
