// Ball's geometry, pictures and autopilot.
#include <alto/fixed.h>
#include <string.h>

enum { PIXEL = 16, RADIUS = 6, SIZE = 2 * RADIUS + 1, DIRECTIONS = 32 };
enum {
    NEAR_WALL = (RADIUS + 1) * PIXEL,
    RIGHT_WALL = (DREGS_ARENA_WIDTH - 1) * PIXEL - NEAR_WALL,
    BOTTOM_WALL = (DREGS_ARENA_HEIGHT - 1) * PIXEL - NEAR_WALL
};

// The way along x in a quantum at speed 1. Directions run clockwise from the right.
static const int x_steps[DIRECTIONS] = {10,  10,  9,  8,  7,  6,  4,  2,  0, -2, -4, -6, -7, -8, -9, -10,
                                        -10, -10, -9, -8, -7, -6, -4, -2, 0, 2,  4,  6,  7,  8,  9,  10};
static inline int x_step(unsigned direction) { return x_steps[direction % DIRECTIONS]; }
static inline int y_step(unsigned direction) { return x_step(direction - DIRECTIONS / 4); }

static void choose_place(int* x, int* y) {
    *x = 2 * NEAR_WALL + dregs_random(RIGHT_WALL - 3 * NEAR_WALL);
    *y = 2 * NEAR_WALL + dregs_random(BOTTOM_WALL - 3 * NEAR_WALL);
}

// The new ball takes over the keys that were held for the old.
static void launch_ball(const struct Ball* old) {
    struct Ball ball = {.direction = dregs_random(DIRECTIONS), .speed = FIRST_SPEED, .harmless = HARMLESS};
    choose_place(&ball.x, &ball.y);
    ball.left = old && old->left;
    ball.right = old && old->right;
    Ball_Create(&ball);
}

static void score(unsigned place, int points) {
    if (Game_Ptr->celebration == 0 && award(place, points, GOAL)) Game_Ptr->celebration = CELEBRATION;
}

static inline int within_walls(int place, int far_wall) {
    return place < NEAR_WALL ? NEAR_WALL : place > far_wall ? far_wall : place;
}

static void roll(struct Ball* ball) {
    ball->direction = (ball->direction + ball->right - ball->left) % DIRECTIONS;
    ball->x = within_walls(ball->x + x_step(ball->direction) * (int)ball->speed, RIGHT_WALL);
    ball->y = within_walls(ball->y + y_step(ball->direction) * (int)ball->speed, BOTTOM_WALL);
    if (ball->harmless != 0) --ball->harmless;
}

// Its direction once it has left any wall that it is running into.
static unsigned rebound(const struct Ball* ball) {
    unsigned direction = ball->direction;
    const int dx = x_step(direction), dy = y_step(direction);
    if (dx != 0 && ball->x == (dx < 0 ? NEAR_WALL : RIGHT_WALL)) direction = DIRECTIONS / 2 - direction;
    if (dy != 0 && ball->y == (dy < 0 ? NEAR_WALL : BOTTOM_WALL)) direction = -direction;
    return direction % DIRECTIONS;
}

static inline bool touches(const struct Ball* ball, int x, int y) {
    const unsigned dx = abs(x - ball->x), dy = abs(y - ball->y), reach = SIZE * PIXEL;
    return dx < reach && dy < reach && dx + dy < reach * 4 / 3;
}

static const struct Ball* ball_touching(const struct Ball* ball) {
    if (ball->harmless != 0) return NULL;
    for (const struct Ball* other = Ball_First(); other; other = Ball_Next(other)) {
        if (other != ball && other->harmless == 0 && touches(ball, other->x, other->y)) return other;
    }
    return NULL;
}

static struct Star* star_touching(const struct Ball* ball) {
    struct Star* star = Star_First();
    while (star && !touches(ball, star->x, star->y)) star = Star_Next(star);
    return star;
}

// Pictures

// A ball for each speed: hollow in the upper row, and solid in the lower.
BITMAP(sprites, (FASTEST + 1) * 16, 2 * SIZE);

static void draw_sprites(void) {
    for (int speed = 0; speed <= FASTEST; ++speed) {
        const int x = 16 * speed + RADIUS;
        const char digit[] = {'0' + speed, 0};
        draw_circle(&sprites, x, RADIUS, RADIUS, INK_SET);
        fill_circle(&sprites, x, SIZE + RADIUS, RADIUS, INK_SET);
        for (int y = RADIUS; y < 2 * SIZE; y += SIZE) draw_small_text(&sprites, x - 2, y - 3, digit, INK_INVERT);
    }
}

// Dotted, since BITBLT would take a fifth of a quantum over two upright lines.
static void draw_walls(void) {
    enum { WORDS = BITMAP_WORDS(DREGS_ARENA_WIDTH), USED = DREGS_ARENA_WIDTH / 16 };
    unsigned* const last = dregs_arena->bits + (DREGS_ARENA_HEIGHT - 1) * WORDS;
    for (unsigned* row = dregs_arena->bits; row < last; row += 4 * WORDS) row[0] = 0x8000, row[USED - 1] = 1;
    memset(dregs_arena->bits, 0x8888, USED);
    memset(last, 0x8888, USED);
}

static inline int pixels(int place) { return (unsigned)place / PIXEL; }

// A harmless ball blinks. Dots show where the player's own is heading.
static void draw_ball(const struct Ball* ball) {
    const int x = pixels(ball->x), y = pixels(ball->y);
    const bool own = dregs_is_native(ball);
    if (ball->harmless % 4 != 3)
        draw_part(dregs_arena, x - RADIUS, y - RADIUS, SIZE, SIZE, INK_SET, &sprites, 16 * ball->speed, own ? SIZE : 0);
    if (!own) return;
    const int dx = x_step(ball->direction), dy = y_step(ball->direction);
    for (int half = 2; half <= 4; ++half) draw_point(dregs_arena, x + dx * half / 2, y + dy * half / 2, INK_SET);
}

static void draw_star(const struct Star* star) {
    static const unsigned rows[] = {0x0800, 0x0800, 0x1C00, 0xFF80, 0x7F00, 0x3E00, 0x3E00, 0x7700, 0x4100};
    static const Bitmap picture = BITMAP_OVER(rows, 1, 9, 9);
    draw_bitmap(dregs_arena, pixels(star->x) - 4, pixels(star->y) - 4, &picture, INK_SET);
}

static void draw_blast(const struct Blast* blast) {
    const int x = pixels(blast->x), y = pixels(blast->y), reach = blast->age + 1;
    for (unsigned way = 0; way < DIRECTIONS; way += 4)
        draw_point(dregs_arena, x + (x_step(way) * reach >> 2), y + (y_step(way) * reach >> 2), INK_SET);
}

// The autopilot makes for the nearest star, quickly while it is far or straight ahead.

static void pilot(const struct Ball* ball) {
    int dx = RIGHT_WALL / 2 - ball->x, dy = BOTTOM_WALL / 2 - ball->y;
    unsigned nearest = ~0U;
    for (const struct Star* star = Star_First(); star; star = Star_Next(star)) {
        const unsigned way = abs(star->x - ball->x) + abs(star->y - ball->y);
        if (way >= nearest) continue;
        nearest = way;
        dx = star->x - ball->x;
        dy = star->y - ball->y;
    }
    const int error = angle_of(dx, dy) - ball->direction * (DEGREES(180) / (DIRECTIONS / 2));
    dregs_hold(KEYSET_1, error < -(int)DEGREES(12));
    dregs_hold(KEYSET_2, error > (int)DEGREES(12));
    if (dregs_random(8) != 0) return;
    const bool turning = abs(error / 2) > DEGREES(20);
    const unsigned speed = (turning ? 1 : 3) + dregs_random(nearest > 80 * PIXEL ? 5 : 2);
    if (speed != ball->speed) dregs_type('0' + speed);
}
