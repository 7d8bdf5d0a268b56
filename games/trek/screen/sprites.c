#include "screen/sprites.h"

#include <alto/clock.h>
#include <alto/microcode.h>

#include "screen/layout.h"

// In drawing.mu.
enum { COLUMN_ENTRY = 0100, LINE_ENTRY = 0101 };

// Sprites no taller than this are changed too quickly for a gap to be seen.
enum { SMALL_SPRITE = 12 };

const Bitmap* stage;

static const unsigned left_masks[16] = {0xFFFF, 0x7FFF, 0x3FFF, 0x1FFF, 0xFFF, 0x7FF, 0x3FF, 0x1FF,
                                        0xFF,   0x7F,   0x3F,   0x1F,   15,    7,     3,     1};

static struct {
    int last_row, to_stride, from_stride, shift;
    unsigned left_mask, right_mask;
} column;

void invert_sprite(const Bitmap* to, const Sprite* sprite, int x, int y) {
    const int stride = sprite->stride;
    const unsigned* from = sprite->bits - stride;
    y += sprite->top;
    int bottom = y + sprite->height;
    if (bottom > to->bottom) bottom = to->bottom;
    if (y < to->top) {
        from += (to->top - y) * stride;
        y = to->top;
    }
    if (bottom <= y) return;
    x += sprite->left;
    column.last_row = bottom - y - 1;
    column.from_stride = stride;
    column.shift = x & 15;
    const unsigned words = column.to_stride = to->words, mask = left_masks[x & 15];
    unsigned word = x >> 4;
    unsigned* target = to->bits + y * words + word;
    for (int count = stride < 0 ? -stride : stride; count != 0; --count) {
        column.left_mask = word < words ? mask : 0;
        column.right_mask = ++word < words ? ~mask : 0;
        if (word <= words) microcode_call(COLUMN_ENTRY, (unsigned)from, (unsigned)&column - 1, (unsigned)target);
        ++from;
        ++target;
    }
}

// Waits while the beam is on the sprite, or would reach it in the time that erasing and drawing take.
static void dodge_beam(const Sprite* sprite, int y) {
    const int rows = sprite->height;
    const int lead = 40 + rows * (sprite->stride < 0 ? -sprite->stride : sprite->stride);
    if (lead > LINES_PER_FIELD / 2 + 20) return;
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
