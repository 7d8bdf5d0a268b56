// What hits do to our ship. Each machine judges its own.
#include "rules/rules.h"

enum { PART_REPAIR = 2, HULL_REPAIR = 5 };

int16_t side_facing(int16_t bearing) { return normal_angle(bearing - world.ship.craft.heading + 45) / 90; }

int16_t blow(int16_t power, int16_t speed, int16_t angle) { return times_cosine(power * (speed + 20) >> 1, angle); }

static void show_health(void) {
    const int16_t hull = our_race()->hull;
    world.ship.craft.health = scaled(most(hull - world.ship.damage, 0), FULL_HEALTH, hull);
}

static void break_parts(int16_t damage) {
    Ship* ship = &world.ship;
    for (int16_t shares = 3; shares != 0; --shares) {
        const int16_t share = shares == 1 ? damage : random_below(damage);
        ship->broken[random_below(PART_COUNT)] += share;
        damage -= share;
    }
    if (!works(PHASERS)) ship->craft.beam_ticks = 0;
    if (works(SHIELDS)) return;
    for (int16_t side = 0; side < SIDE_COUNT; ++side) ship->craft.shields[side] = 0;
}

void take_hit(int16_t strength, int16_t bearing, uint16_t attacker) {
    Ship* ship = &world.ship;
    if (strength <= 0 || !is_flying(&ship->craft) || world.victory != 0) return;
    const int16_t side = side_facing(bearing), level = ship->craft.shields[side];
    const int16_t damage = strength - 25 * level * level;
    lower_shield(side);
    ++ship->craft.hits;
    if (damage <= 0) return;
    ship->damage += damage;
    break_parts(damage);
    show_health();
    if (ship->damage > our_race()->hull) die(attacker);
}

void repair(void) {
    Ship* ship = &world.ship;
    if (ship->damage == 0 && ship->craft.health == FULL_HEALTH) return;
    int16_t mended = HULL_REPAIR;
    bool whole = true;
    for (int16_t* part = ship->broken; part != ship->broken + PART_COUNT; ++part) {
        if (*part == 0) continue;
        const int16_t step = least(*part, PART_REPAIR);
        *part -= step;
        mended += step;
        if (*part != 0) whole = false;
    }
    ship->damage = most(ship->damage - mended, whole ? 0 : 1);
    show_health();
}

void repair_fully(void) {
    world.ship.damage = 0;
    for (int16_t part = 0; part < PART_COUNT; ++part) world.ship.broken[part] = 0;
    show_health();
}
