// What shows that the ship is moving: fixed stars far away, dust close by, and streaks at warp.
#include "screen/screen.h"

enum { STARS = 110, SPECKS = 12, STREAKS = 10, DUST_FIELD = 512 };

typedef struct {
    unsigned* word;  // Null if it is not shown.
    unsigned bit;
    Vector home;
} Speck;

static Speck specks[SPECKS];
static Segment streaks[STREAKS];
static bool streaking, dusty;

static Vector anywhere(void) { return vector(random_below(WIDTH), SCAN_TOP + random_below(SCAN_HEIGHT)); }

void scatter_stars(void) {
    for (int star = 0; star < STARS; ++star) {
        const Vector at = anywhere();
        draw_point(&scan_area, at.x, at.y, INK_SET);
    }
    for (int speck = 0; speck < SPECKS; ++speck)
        specks[speck].home = vector(speck * 43, speck * 197 + random_below(40));
}

static inline void invert_speck(unsigned* word, unsigned bit) {
    word[0] ^= bit;
    word[WORDS] ^= bit;
}

// Dust drifts past at twice the speed of the scenery, so that even a slow ship is seen to move.
static void move_specks(Vector drift) {
    static const unsigned pairs[16] = {0xC000, 0x6000, 0x3000, 0x1800, 0xC00, 0x600, 0x300, 0x180,
                                       0xC0,   0x60,   0x30,   0x18,   12,    6,     3,     3};
    for (Speck* speck = specks; speck != specks + SPECKS; ++speck) {
        const unsigned x = (speck->home.x - drift.x) & DUST_FIELD - 1, y = (speck->home.y + drift.y) & DUST_FIELD - 1;
        if (speck->word) invert_speck(speck->word, speck->bit);
        speck->word = 0;
        if (!dusty || x - 1 >= WIDTH - 3 || y - 1 >= SCAN_HEIGHT - 3) continue;
        speck->word = screen.bits + (SCAN_TOP + y) * WORDS + (x >> 4);
        speck->bit = pairs[x & 15];
        invert_speck(speck->word, speck->bit);
    }
}

static void hide_streaks(void) {
    streaking = false;
    for (int streak = 0; streak < STREAKS; ++streak) move_segment(&streaks[streak], 0, 0, 0, 0);
}

static void move_streaks(void) {
    const Vector step = polar(40, bearing_of(world.ship.craft.track.velocity));
    streaking = true;
    for (Segment* streak = streaks; streak != streaks + STREAKS; ++streak) {
        Vector at = vector(streak->x0 - step.x, streak->y0 + step.y);
        if ((unsigned)at.x >= WIDTH || (unsigned)(at.y - SCAN_TOP) >= SCAN_HEIGHT) at = anywhere();
        move_segment(streak, at.x, at.y, at.x + 2 * step.x, at.y - 2 * step.y);
    }
}

void draw_dust(void) {
    static unsigned x, y;
    if (world.ship.craft.state == JUMPING) {
        if (dusty) hide_dust();
        move_streaks();
        return;
    }
    if (streaking) hide_streaks();
    static bool resting;
    if ((resting = hurried && !resting)) return;
    const Vector drift = {pixel_of(world.here.x << 1), pixel_of(world.here.y << 1)};
    if (!(changed(&x, drift.x) | changed(&y, drift.y)) && dusty) return;
    dusty = true;
    move_specks(drift);
}

void hide_dust(void) {
    dusty = false;
    move_specks(vector(0, 0));
    hide_streaks();
}
