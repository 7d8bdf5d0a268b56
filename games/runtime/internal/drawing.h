// The inner loops, in drawing.asm.
#pragma once

#include <alto/bitmap.h>

void __shallow_line(int count, unsigned bit, unsigned* word, unsigned error, unsigned slope, int stride, Ink ink);
void __steep_line(int count, unsigned bit, unsigned* word, unsigned error, unsigned slope, int stride, Ink ink);

// Draws the pixels that are `run` to each side of the middle and `rise` rows, which is `offset`
// words, above and below it.
void __draw_four(unsigned run, unsigned rise, unsigned offset);
extern struct {
    unsigned* middle_row;
    int x, left, right;
    int above, below;  // How far the middle is from the first and the last row that are drawable.
} __compass;
extern unsigned __compass_ink[2];
extern const unsigned __inks[2][4];

void __convert_text(unsigned* above, int bit, int words, const char* text, int count, const unsigned* pointers,
                    int pitch);
