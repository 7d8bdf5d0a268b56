// Steering, impulse power, gravity, running into things, and the energy that it all takes.
#include "rules/rules.h"

enum { FASTEST = 12000, FARTHEST_STEP = 50, WIDEST_WELL = 700 };
enum { STAR_PULL = 11719, PLANET_PULL = 5859, PULL_STEP = 977 };

static const int16_t shield_costs[STRONGEST_SHIELD + 1] = {0, 10, 40, 70, 100};

void turn_ship(int16_t fields) {
    Ship* ship = &world.ship;
    if (ship->craft.heading == ship->wanted_heading || !works(STEERING) || !is_flying(&ship->craft)) return;
    const uint16_t credit = ship->turn_credit + our_race()->turn * fields;
    const int16_t step = credit / TICK;
    ship->turn_credit = credit - step * TICK;
    const int16_t wanted = turn_between(ship->craft.heading, ship->wanted_heading);
    ship->craft.heading = normal_angle(ship->craft.heading + least(most(wanted, -step), step));
}

int16_t pull_of(int16_t kind, int16_t span) {
    if (kind == STARGATE || span > WIDEST_WELL) return 0;
    const uint16_t steps = (uint16_t)(span * our_race()->gravity_scale) >> 8;
    if (steps > FARTHEST_STEP) return 0;
    const uint16_t mass = kind == ASTEROIDS      ? PULL_STEP
                          : kind >= FIRST_PLANET ? PLANET_PULL + (kind - FIRST_PLANET) * PULL_STEP
                                                 : STAR_PULL + (kind - FIRST_STAR) * PULL_STEP;
    return mass / (steps * steps + 1);
}

static void collide(int16_t kind, int16_t bearing) {
    const int16_t speed = impact_of(world.ship.craft.track.velocity);
    take_hit(kind < FIRST_PLANET ? blow(30, 100, 0) : blow(kind == ASTEROIDS ? 4 : kind - 2, speed, 0), bearing,
             NO_HOST);
}

static Vector feel_bodies(void) {
    Vector total = {0, 0};
    const Vector here = pixels_at(&world.here);
    EACH_BODY(body, world.system) {
        if (magnitude(body->at.x - here.x) > WIDEST_WELL) continue;
        const Vector offset = minus(body->at, here);
        const int16_t pull = pull_of(body->kind, span_of(offset));
        if (pull == 0) continue;
        const int16_t bearing = bearing_of(offset);
        total = plus(total, polar(pull, bearing));
        if (range_of(offset) < TOUCH_RANGE) collide(body->kind, bearing);
    }
    return total;
}

static Vector thrust_now(void) {
    Ship* ship = &world.ship;
    const Vector velocity = ship->craft.track.velocity;
    if (!ship->craft.thrusting) return vector(0, 0);
    int16_t strength = our_race()->thrust * ship->throttle / FULL_THROTTLE;
    const Vector thrust = polar(strength, ship->craft.heading);
    const int16_t speed = length_of(velocity);
    if (speed < WARP_SPEED) ship->warp_drag = 0;
    if (speed < WARP_SPEED || length_of(plus(velocity, thrust)) <= speed) return thrust;
    if (ship->warp_drag < 20) ++ship->warp_drag;
    for (int16_t cuts = ship->warp_drag; cuts != 0; --cuts) strength = strength * 3 >> 2;
    return polar(strength, ship->craft.heading);
}

static int16_t limited(int16_t speed) { return least(most(speed, -FASTEST), FASTEST); }

void fly_ship(void) {
    Ship* ship = &world.ship;
    Vector* velocity = &ship->craft.track.velocity;
    set_throttle(ship->throttle, ship->throttle_fades);
    ship->thrust = thrust_now();
    if (ship->throttle_fades && ship->throttle != 0) --ship->throttle;
    if (ship->craft.thrusting) ship->docked = false;
    ship->pull = feel_bodies();
    if (ship->docked || !is_flying(&ship->craft)) return;
    velocity->x = limited(velocity->x + ship->thrust.x + ship->pull.x);
    velocity->y = limited(velocity->y + ship->thrust.y + ship->pull.y);
}

void use_energy(void) {
    Ship* ship = &world.ship;
    if (!is_flying(&ship->craft)) return;
    int16_t energy = ship->energy;
    if (works(POWER_PLANT)) energy += our_race()->power;
    if (ship->craft.thrusting) energy -= our_race()->thrust * ship->throttle / 560;  // 0.175 for 25,000 units.
    for (int16_t side = 0; side < SIDE_COUNT; ++side) energy -= shield_costs[ship->craft.shields[side]];
    ship->energy = least(most(energy, 0), FULL_ENERGY);
    if (energy > 0) return;
    die(NO_HOST);
    notify("You ran out of energy");
}
