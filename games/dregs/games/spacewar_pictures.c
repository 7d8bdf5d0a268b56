// SpaceWar's pictures. There is little time for them, so small things are written straight into the arena's words.
#pragma once

#include <string.h>

enum { SPACE = 256, WORDS = BITMAP_WORDS(DREGS_ARENA_WIDTH), SPRITE = 15, POSES = 32 };

static unsigned solid_saucers[POSES][SPRITE], hollow_saucers[POSES][SPRITE];

// From above: a rim, a dome and a gun.
static void make_pictures(void) {
    static const unsigned hollow[SPRITE] = {0,      0,      0x0380, 0x0C60, 0x1010, 0x1010, 0x2388,
                                            0x2388, 0x2388, 0x1010, 0x1010, 0x0C60, 0x0380};
    static const unsigned solid[SPRITE] = {0,      0,      0x0380, 0x0FE0, 0x1FF0, 0x1FF0, 0x3FF8,
                                           0x3FF8, 0x3FF8, 0x1FF0, 0x1FF0, 0x0FE0, 0x0380};
    static unsigned gun[SPRITE];
    static const Bitmap pad = BITMAP_OVER(gun, 1, SPRITE, SPRITE);
    for (unsigned pose = 0; pose < POSES; ++pose) {
        const int x = rightwards[pose * 8], y = downwards[pose * 8];
        bitmap_clear(&pad);
        draw_line(&pad, 7, 7, 7 + whole_pixels(x * 8 + PIXEL / 2), 7 + whole_pixels(y * 8 + PIXEL / 2), INK_SET);
        for (unsigned row = 0; row < SPRITE; ++row) {
            hollow_saucers[pose][row] = hollow[row] | gun[row];
            solid_saucers[pose][row] = solid[row] ^ gun[row];
        }
    }
}

// Clearing the arena would take a fifth of a quantum, so each of its two bitmaps has a note of what is on it.
enum { MOST_SAUCERS = 10, MOST_WORDS = 2 * 30 + 12 * MOST_SAUCERS, MOST_BLOCKS = 4 * MOST_SAUCERS + 1 };

static struct Marks {
    unsigned *words[MOST_WORDS], *blocks[MOST_BLOCKS];  // A block is a sprite's rows, two words wide.
    unsigned **words_end, **blocks_end;
    unsigned gauges;
} marks[2];

static struct Marks* these_marks = marks;
static unsigned **next_word, *bits;
static unsigned row_starts[SPACE], pixel_bits[16];

static void make_tables(void) {
    for (unsigned y = 0; y < SPACE; ++y) row_starts[y] = y * WORDS;
    for (unsigned x = 0; x < 16; ++x) pixel_bits[x] = 0x8000 >> x;
    for (struct Marks* each = marks; each != marks + 2; ++each)
        each->words_end = each->words, each->blocks_end = each->blocks;
    next_word = marks[0].words;
    dregs_keep_arena = true;
}

#define ERASE_ROW(row) block[(row)*WORDS] = block[(row)*WORDS + 1] = 0
#define ERASE_FIVE(row) ERASE_ROW(row), ERASE_ROW(row + 1), ERASE_ROW(row + 2), ERASE_ROW(row + 3), ERASE_ROW(row + 4)

static void erase_arena(void) {
    these_marks->words_end = next_word;
    these_marks = these_marks == marks ? marks + 1 : marks;
    for (unsigned** word = these_marks->words_end; word != these_marks->words;) **--word = 0;
    while (these_marks->blocks_end != these_marks->blocks) {
        unsigned* block = *--these_marks->blocks_end;
        ERASE_FIVE(0), ERASE_FIVE(5), ERASE_FIVE(10);
    }
    next_word = these_marks->words;
    bits = dregs_arena->bits;
}

static inline unsigned* word_at(unsigned x, unsigned y) { return bits + row_starts[y >> 8] + (x >> 12); }

static inline void draw_spark(unsigned x, unsigned y) { *(*next_word++ = word_at(x, y)) |= pixel_bits[x >> 8 & 15]; }

// Two pixels square.
static inline void draw_missile(const struct Motion* motion) {
    const unsigned x = motion->x, y = motion->y;
    unsigned* word = word_at(x, y < (SPACE - 1U) * PIXEL ? y : 0);
    const unsigned right = pixel_bits[x >> 8 & 15], pixels = right + right + right;
    word[0] |= pixels;
    word[WORDS] |= pixels;
    next_word[0] = word;
    next_word[1] = word + WORDS;
    next_word += 2;
}

static inline void mark_block(unsigned x, unsigned y) { *these_marks->blocks_end++ = bits + row_starts[y] + x / 16; }

static inline unsigned within(int place, int most) { return place < 0 ? 0 : place > most ? most : place; }

// One that lies across an edge shows at the other too.
static void draw_sprite(const unsigned* rows, const struct Motion* middle) {
    static Bitmap sprite = BITMAP_OVER(NULL, 1, SPRITE, SPRITE);
    static BitBlt table = {.function = INK_SET, .to_words = WORDS, .width = SPRITE, .height = SPRITE, .from_words = 1};
    const unsigned x = middle->x - 7 * PIXEL >> 8, y = middle->y - 7 * PIXEL >> 8;
    if (x < SPACE - 16 && y <= SPACE - SPRITE) {
        table.to = bits;
        table.x = x;
        table.y = y;
        table.from = rows;
        bitblt(&table);
        mark_block(x, y);
        return;
    }
    sprite.bits = (unsigned*)rows;
    dregs_arena->right = SPACE;
    for (int top = y; top > -SPRITE; top -= SPACE) {
        for (int left = x; left > -SPRITE; left -= SPACE) {
            draw_bitmap(dregs_arena, left, top, &sprite, INK_SET);
            mark_block(within(left, SPACE - 32), within(top, SPACE - SPRITE));
        }
    }
}

// Along the heading from its middle, in pixels.
static void draw_spark_from(const struct Motion* motion, unsigned heading, int distance) {
    draw_spark(motion->x + rightwards[heading & 255] * distance, motion->y + downwards[heading & 255] * distance);
}

// Four sparks, a quarter of a turn apart.
static void draw_ring(const struct Motion* motion, unsigned heading, unsigned radius) {
    const unsigned x = motion->x, y = motion->y;
    const unsigned right = rightwards[heading & 255] * radius, down = downwards[heading & 255] * radius;
    draw_spark(x + right, y + down);
    draw_spark(x - down, y + right);
    draw_spark(x - right, y - down);
    draw_spark(x + down, y - right);
}

static void erase_rows(unsigned* column, unsigned top, unsigned bottom) {
    for (unsigned *word = column + top * WORDS, *end = column + bottom * WORDS; word != end; word += WORDS) *word = 0;
}

// Beside space: the missiles that are ready, and a bar that is full when hyperspace is.
static void draw_gauges(const struct Saucer* saucer) {
    static const unsigned shell[] = {0x0200, 0x0700, 0x0700, 0x0700, 0x0700, 0x0F80, 0x0880};
    static const unsigned letter[] = {0x0880, 0x0880, 0x0F80, 0x0880, 0x0880};
    const unsigned charge = (RECHARGE_TIME - saucer->recharging) / 16, reading = (charge << 4 | saucer->missiles) + 1;
    if (these_marks->gauges == reading) return;
    these_marks->gauges = reading;
    unsigned* const column = bits + SPACE / 16;
    erase_rows(column, 0, 4 + 10 * MISSILES_EACH);
    erase_rows(column, SPACE - 8 - 3 * RECHARGE_TIME / 16, SPACE);
    for (unsigned ready = saucer->missiles; ready < MISSILES_EACH; ++ready) {
        unsigned* word = column + (4 + 10 * ready) * WORDS;
        for (unsigned row = 0; row < sizeof shell; ++row, word += WORDS) *word = shell[row];
    }
    unsigned* word = column + (SPACE - 8) * WORDS;
    for (unsigned row = 0; row < sizeof letter; ++row) word[row * WORDS] = letter[row];
    const unsigned bar = saucer->recharging == 0 ? 0x0F80 : 0x0200;
    for (unsigned left = charge; left != 0; --left) *(word -= 3 * WORDS) = bar;
}

static void draw_saucer(const struct Saucer* saucer) {
    const bool is_mine = is_me(dregs_owner(saucer));
    const struct Motion* motion = &saucer->motion;
    const unsigned heading = saucer->heading, age = WRECK_TIME - saucer->wrecked;
    if (saucer->wrecked != 0) {
        if (age < 20) draw_ring(motion, heading, 3 + age);
        if (age < 12) draw_ring(motion, heading + 32, 1 + age / 2);
        return;
    }
    const unsigned pose = (heading + 4) / 8 % POSES;
    draw_sprite(is_mine ? solid_saucers[pose] : hollow_saucers[pose], motion);
    if (saucer->shielded != 0) draw_ring(motion, dregs_quantum * 12, 11);
    if (saucer->shielded != 0 && is_mine) draw_ring(motion, dregs_quantum * 12 + 32, 11);
    if (saucer->held & THRUST) {
        draw_spark_from(motion, heading + 128, 6 + dregs_quantum % 4);
        draw_spark_from(motion, heading + (dregs_quantum & 1 ? 118 : 138), 6);
    }
    if (!is_mine) return;
    draw_spark_from(motion, heading, 16);
    draw_spark_from(motion, heading, 24);
    draw_gauges(saucer);
}

static void draw_sky(void) {
    static const struct Motion centre = {MIDDLE, MIDDLE};
    static const unsigned suns[2][SPRITE] = {{0x0100, 0x0100, 0x2388, 0x17D0, 0x0FE0, 0x1FF0, 0x3FF8, 0xFFFE, 0x3FF8,
                                              0x1FF0, 0x0FE0, 0x17D0, 0x2388, 0x0100, 0x0100},
                                             {0x0000, 0x0440, 0x07C0, 0x0FE0, 0x1FF0, 0x7FFC, 0x3FF8, 0x3FF8, 0x3FF8,
                                              0x7FFC, 0x1FF0, 0x0FE0, 0x07C0, 0x0440, 0x0000}};
    erase_arena();
    // Erasing may have nicked the rim. Mending a quarter of it at a time is soon enough.
    const unsigned quarter = dregs_quantum / 2 % 4;
    memset(bits + (quarter & 1) * ((SPACE - 1) * WORDS), 0x8080, SPACE / 16);
    unsigned* row = bits + quarter * (SPACE / 4 * WORDS);
    for (unsigned left = SPACE / 4 / 8; left != 0; --left, row += 8 * WORDS) {
        row[0] |= 0x8000;
        row[SPACE / 16 - 1] |= 1;
    }
    draw_sprite(suns[dregs_quantum / 4 % 2], &centre);
}
