// For drawing.asm, and the BITBLT instruction.

static inline unsigned long shifted_left(unsigned bits, int count) { return (unsigned long)bits * (1U << count); }

static inline void plot(unsigned* word, unsigned bit, Ink ink) {
    *word = ink == INK_CLEAR ? *word & ~bit : ink == INK_INVERT ? *word ^ bit : *word | bit;
}

static void trace_line(int count, unsigned bit, unsigned* word, unsigned error, unsigned slope, int stride, Ink ink,
                       bool steep) {
    do {
        plot(word, bit, ink);
        const bool turns = (error += slope) < slope;
        if (steep || turns) word += stride;
        if ((!steep || turns) && (bit >>= 1) == 0) {
            bit = 0x8000;
            ++word;
        }
    } while (--count != 0);
}

void __shallow_line(int count, unsigned bit, unsigned* word, unsigned error, unsigned slope, int stride, Ink ink) {
    trace_line(count, bit, word, error, slope, stride, ink, false);
}

void __steep_line(int count, unsigned bit, unsigned* word, unsigned error, unsigned slope, int stride, Ink ink) {
    trace_line(count, bit, word, error, slope, stride, ink, true);
}

static void draw_above_and_below(int x, int rise, unsigned offset, Ink ink) {
    if (x < __compass.left || x >= __compass.right) return;
    unsigned* const middle = __compass.middle_row + (x >> 4);
    if (rise <= __compass.above && -rise <= __compass.below) plot(middle - offset, __bits[x & 15], ink);
    if (rise != 0 && rise <= __compass.below && -rise <= __compass.above) plot(middle + offset, __bits[x & 15], ink);
}

// The ink is known by the two instructions that draw_circle has chosen for it.
void __draw_four(unsigned run, unsigned rise, unsigned offset) {
    Ink ink = INK_CLEAR;
    while (ink > INK_SET && (__compass_ink[0] != __inks[0][ink] || __compass_ink[1] != __inks[1][ink])) --ink;
    draw_above_and_below(__compass.x - run, rise, offset, ink);
    if (run != 0) draw_above_and_below(__compass.x + run, rise, offset, ink);
}

// internal/font.h describes the glyphs.
void __convert_text(unsigned* above, int bit, int words, const char* text, int count, const unsigned* pointers,
                    int pitch) {
    for (unsigned x = 15 - bit; count != 0; --count, x += pitch) {
        const unsigned code = *text++;
        const unsigned* const pointer = pointers + (code < 127 ? code : 127);
        const unsigned* const end = pointer + *pointer;
        unsigned* word = above + (x >> 4) + (end[1] >> 8) * words;
        for (const unsigned* row = end - (end[1] & 0xFF); row != end; ++row) {
            word += words;
            const unsigned long pixels = shifted_left(*row, ~x) << 1;
            word[0] |= pixels >> 16;
            word[1] |= pixels;
        }
    }
}

static inline unsigned combined(unsigned function, unsigned source, unsigned gray, unsigned old) {
    switch (function & SOURCE_GRAY) {
        case SOURCE_COMPLEMENT: source = ~source; break;
        case SOURCE_STENCIL: source = (gray & source) | (old & ~source); break;
        case SOURCE_GRAY: source = gray;
    }
    switch (function & INK_CLEAR) {
        case INK_COPY: return source;
        case INK_SET: return old | source;
        case INK_INVERT: return old ^ source;
        default: return old & ~source;
    }
}

// As in the microcode, words go leftwards unless the destination is left of the source, and lines upwards unless it is
// above, so the two may overlap.
static void blt_line(const BitBlt* table, int y, unsigned gray) {
    unsigned* const to = table->to + (table->y + y) * table->to_words;
    const unsigned* const from = table->from + (table->from_y + y) * table->from_words;
    const int skew = table->from_x - table->x, last_x = table->x + table->width - 1;
    const int first = table->x >> 4, last = last_x >> 4;
    for (int done = 0; done <= last - first; ++done) {
        const int at = skew > 0 ? first + done : last - done;
        const unsigned* const pair = from + at + (skew >> 4);
        const unsigned source = shifted_left(pair[0], skew) | shifted_left(pair[1], skew) >> 16;
        unsigned mask = at == first ? (0x8000 >> table->x) * 2 - 1 : 0xFFFF;
        if (at == last) mask &= -(0x8000 >> last_x);
        to[at] ^= (combined(table->function, source, gray, to[at]) ^ to[at]) & mask;
    }
}

void bitblt(const BitBlt* table) {
    const bool downwards = table->y - table->from_y < 0;
    for (int to_come = table->height - 1; table->width > 0 && to_come >= 0; --to_come)
        blt_line(table, downwards ? table->height - 1 - to_come : to_come, table->gray[to_come & 3]);
}
