// SpaceWar's flying and scoring. The units are described in spacewar.gdl.

enum {
    QUARTER_TURN = 64,
    SLOW_TURN = 2,  // At first, so that a tap aims finely.
    FAST_TURN = 7,
    TOP_SPEED = 3 * PIXEL,
    MISSILE_SPEED = 4,  // Pixels.
    ORBIT_SPEED = 286,
    GRAVITY = 20480,
    SUN_RADIUS = 8 * PIXEL,
    SAUCER_RADIUS = 6 * PIXEL
};

// Flying

// A pixel's length in each direction: `rightwards[heading]`, and downwards a quarter of a turn behind.
static int compass[256 + QUARTER_TURN];
#define downwards compass
#define rightwards (compass + QUARTER_TURN)

static void make_compass(void) {
    for (unsigned heading = 0; heading < sizeof compass; ++heading) compass[heading] = scale(PIXEL, sine(heading << 8));
}

static inline int whole_pixels(int length) { return length >> 8; }
static inline int size_of(int number) { return number < 0 ? -number : number; }
static inline int limited(int speed) { return speed > TOP_SPEED ? TOP_SPEED : speed < -TOP_SPEED ? -TOP_SPEED : speed; }
static inline bool is_within(unsigned a, unsigned b, unsigned reach) { return a - b + reach < 2 * reach; }

static inline bool is_near(const struct Motion* one, unsigned x, unsigned y, unsigned reach) {
    return is_within(one->x, x, reach) && is_within(one->y, y, reach);
}

static inline bool is_in_sun(const struct Motion* motion) { return is_near(motion, MIDDLE, MIDDLE, SUN_RADIUS); }

static inline void move(struct Motion* motion) {
    motion->x += motion->dx;
    motion->y += motion->dy;
}

static unsigned control_for(Key key) {
    if (key >= KEYSET_1) return 1 << key - KEYSET_1;
    return key == KEY_A ? LEFT : key == KEY_D ? RIGHT : key == KEY_W ? THRUST : key == KEY_S ? BRAKE : FIRE;
}

// The pull falls off with the distance, not with its square, so every circular orbit has the same speed.
static inline void fall(struct Motion* motion) {
    const int x = (int)(motion->x >> 8) - 128, y = (int)(motion->y >> 8) - 128;
    const int pull = GRAVITY / (((unsigned)(x * x) + (unsigned)(y * y) >> 2) + 32);
    motion->dx -= whole_pixels(x * pull + PIXEL / 2);
    motion->dy -= whole_pixels(y * pull + PIXEL / 2);
}

static void enter_orbit(struct Saucer* saucer, int radius) {
    const unsigned bearing = dregs_random(256);
    saucer->heading = bearing + QUARTER_TURN & 255;
    saucer->motion = (struct Motion){MIDDLE + rightwards[bearing] * radius, MIDDLE + downwards[bearing] * radius,
                                     multiply_divide(rightwards[saucer->heading], ORBIT_SPEED, PIXEL),
                                     multiply_divide(downwards[saucer->heading], ORBIT_SPEED, PIXEL)};
}

static void launch(struct Saucer* saucer) {
    enter_orbit(saucer, 85 + dregs_random(30));
    saucer->shielded = SHIELD_TIME;
    saucer->recharging = 0;
}

static void jump(struct Saucer* saucer) {
    enter_orbit(saucer, 30 + dregs_random(90));
    saucer->recharging = RECHARGE_TIME;
}

static void fire(struct Saucer* saucer) {
    static struct Missile missile;
    const int x = rightwards[saucer->heading], y = downwards[saucer->heading];
    missile.motion.x = saucer->motion.x + x * 4;
    missile.motion.y = saucer->motion.y + y * 4;
    missile.motion.dx = saucer->motion.dx + x * MISSILE_SPEED;
    missile.motion.dy = saucer->motion.dy + y * MISSILE_SPEED;
    missile.life = MISSILE_TIME;
    missile.saucer = dregs_id(saucer);
    if (!Missile_Create(&missile)) return;
    ++saucer->missiles;
    saucer->reloading = RELOAD_TIME;
    saucer->shielded = 0;
}

static void fly(struct Saucer* saucer, unsigned controls) {
    struct Motion* motion = &saucer->motion;
    int turn = 0;
    if (controls & LEFT) turn = saucer->turn < 0 ? -FAST_TURN : -SLOW_TURN;
    if (controls & RIGHT) turn += saucer->turn > 0 ? FAST_TURN : SLOW_TURN;
    saucer->turn = turn;
    saucer->heading = saucer->heading + turn & 255;
    if (controls & THRUST) {
        motion->dx = limited(motion->dx + (rightwards[saucer->heading] >> 3));
        motion->dy = limited(motion->dy + (downwards[saucer->heading] >> 3));
    }
    if (controls & BRAKE) {
        motion->dx -= motion->dx / 8;
        motion->dy -= motion->dy / 8;
    }
    fall(motion);
    move(motion);
    if (saucer->shielded != 0) --saucer->shielded;
    if (saucer->recharging != 0) --saucer->recharging;
    if (saucer->reloading != 0) --saucer->reloading;
    if ((controls & FIRE) && saucer->reloading == 0 && saucer->missiles < MISSILES_EACH) fire(saucer);
}

static const struct Missile* missile_touching(const struct Saucer* saucer) {
    const unsigned x = saucer->motion.x, y = saucer->motion.y;
    const struct Missile* missile = Missile_First();
    while (missile && !(is_near(&missile->motion, x, y, SAUCER_RADIUS) && missile->saucer != dregs_id(saucer)))
        missile = Missile_Next(missile);
    return missile;
}

static inline bool is_exposed(const struct Saucer* saucer) { return saucer->wrecked == 0 && saucer->shielded == 0; }

static bool is_rammed(const struct Saucer* saucer) {
    for (const struct Saucer* other = Saucer_First(); other; other = Saucer_Next(other)) {
        if (is_near(&other->motion, saucer->motion.x, saucer->motion.y, SAUCER_RADIUS * 3 / 2) && other != saucer &&
            is_exposed(other))
            return is_exposed(saucer);
    }
    return false;
}

// Scoring

static inline bool is_me(unsigned site) { return site == dregs_me && site != DREGS_NOBODY; }
static const char* name_of(unsigned site) { return site == DREGS_NOBODY ? "a drone" : dregs_sites[site].name; }

static void score_hit(unsigned shooter, unsigned victim) {
    if (Game_Ptr->celebration != 0 || shooter > DREGS_NOBODY) return;
    if (is_me(victim)) dregs_announce("Shot down by %s", name_of(shooter));
    if (is_me(shooter)) dregs_announce("You hit %s", name_of(victim));
    if (award(shooter, 1, GOAL)) Game_Ptr->celebration = CELEBRATION;
}

static void score_burn(unsigned site) {
    if (Game_Ptr->celebration != 0) return;
    if (is_me(site)) dregs_announce("You flew into the sun");
    if (dregs_sites[site].score > 0) --dregs_sites[site].score;
}

static void count_drones(void) {
    unsigned count = 0;
    for (const struct Saucer* saucer = Saucer_First(); saucer; saucer = Saucer_Next(saucer)) ++count;
    if (count < FEWEST_SAUCERS) Saucer_Create(NULL);
    if (count > FEWEST_SAUCERS) Saucer_Destroy(Saucer_Owned(DREGS_NOBODY));
}

#include "spacewar_pictures.c"
#include "spacewar_pilot.c"
