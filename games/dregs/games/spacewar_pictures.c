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

static inline unsigned* word_at(unsigned x, unsigned y) { return dregs_arena->bits + (y >> 8) * WORDS + (x >> 12); }

static void draw_spark(unsigned x, unsigned y) { *word_at(x, y) |= 0x8000 >> (x >> 8); }

// Two pixels square.
static inline void draw_missile(const struct Motion* motion) {
    const unsigned x = motion->x, y = motion->y;
    unsigned* word = word_at(x, y < (SPACE - 1U) * PIXEL ? y : 0);
    const unsigned right = 0x8000 >> (x >> 8), pixels = right + right + right;
    word[0] |= pixels;
    word[WORDS] |= pixels;
}

// One that lies across an edge shows at the other too.
static void draw_sprite(const unsigned* rows, const struct Motion* middle) {
    static Bitmap sprite = BITMAP_OVER(NULL, 1, SPRITE, SPRITE);
    static BitBlt table = {.function = INK_SET, .to_words = WORDS, .width = SPRITE, .height = SPRITE, .from_words = 1};
    const unsigned x = middle->x - 7 * PIXEL >> 8, y = middle->y - 7 * PIXEL >> 8;
    if (x <= SPACE - SPRITE && y <= SPACE - SPRITE) {
        table.to = dregs_arena->bits;
        table.x = x;
        table.y = y;
        table.from = rows;
        bitblt(&table);
        return;
    }
    sprite.bits = (unsigned*)rows;
    dregs_arena->right = SPACE;
    for (int top = y; top > -SPRITE; top -= SPACE) {
        for (int left = x; left > -SPRITE; left -= SPACE) draw_bitmap(dregs_arena, left, top, &sprite, INK_SET);
    }
}

// Along the heading from its middle, in pixels.
static void draw_spark_from(const struct Motion* motion, unsigned heading, int distance) {
    draw_spark(motion->x + rightwards[heading & 255] * distance, motion->y + downwards[heading & 255] * distance);
}

static void draw_ring(const struct Motion* motion, unsigned heading, unsigned step, int radius) {
    for (unsigned turned = 0; turned < 256; turned += step) draw_spark_from(motion, heading + turned, radius);
}

// Beside space: the missiles that are ready, and a bar that is full when hyperspace is.
static void draw_gauges(const struct Saucer* saucer) {
    static const unsigned shell[] = {0x0200, 0x0700, 0x0700, 0x0700, 0x0700, 0x0F80, 0x0880};
    static const unsigned letter[] = {0x0880, 0x0880, 0x0F80, 0x0880, 0x0880};
    unsigned* const column = dregs_arena->bits + SPACE / 16;
    for (unsigned ready = saucer->missiles; ready < MISSILES_EACH; ++ready) {
        unsigned* word = column + (4 + 10 * ready) * WORDS;
        for (unsigned row = 0; row < sizeof shell; ++row, word += WORDS) *word = shell[row];
    }
    unsigned* word = column + (SPACE - 8) * WORDS;
    for (unsigned row = 0; row < sizeof letter; ++row) word[row * WORDS] = letter[row];
    const unsigned bar = saucer->recharging == 0 ? 0x0F80 : 0x0200;
    for (unsigned left = (RECHARGE_TIME - saucer->recharging) / 16; left != 0; --left) *(word -= 3 * WORDS) = bar;
}

static void draw_saucer(const struct Saucer* saucer) {
    const bool is_mine = is_me(dregs_owner(saucer));
    const struct Motion* motion = &saucer->motion;
    const unsigned heading = saucer->heading, age = WRECK_TIME - saucer->wrecked;
    if (saucer->wrecked != 0) {
        if (age < 20) draw_ring(motion, heading, 43, 3 + age);
        if (age < 12) draw_ring(motion, heading + 20, 64, 1 + age / 2);
        return;
    }
    const unsigned pose = (heading + 4) / 8 % POSES;
    draw_sprite(is_mine ? solid_saucers[pose] : hollow_saucers[pose], motion);
    if (saucer->shielded != 0) draw_ring(motion, dregs_quantum * 12, is_mine ? 32 : 64, 11);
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
    unsigned* const bits = dregs_arena->bits;
    memset(bits, 0x8080, SPACE / 16);
    memset(bits + (SPACE - 1) * WORDS, 0x8080, SPACE / 16);
    for (unsigned* row = bits + 8 * WORDS; row != bits + SPACE * WORDS; row += 8 * WORDS) {
        row[0] = 0x8000;
        row[SPACE / 16 - 1] = 1;
    }
    draw_sprite(suns[dregs_quantum / 4 % 2], &centre);
}
