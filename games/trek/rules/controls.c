// The ship's controls. Each checks for itself whether it can be used.
#include "network/network.h"
#include "rules/rules.h"

enum { PHASER_COST = 300, TORPEDO_COST = 10, MUZZLE = 14, MESSAGE_TICKS = 20 };

void steer_to(int16_t heading) { world.ship.wanted_heading = normal_angle(heading); }
void aim_at(int16_t angle) { world.ship.aim = normal_angle(angle); }

void set_throttle(int16_t percent, bool fades) {
    Ship* ship = &world.ship;
    ship->throttle = least(most(percent, 0), FULL_THROTTLE);
    ship->throttle_fades = fades;
    ship->craft.thrusting = ship->throttle != 0 && works(IMPULSE) && is_flying(&ship->craft);
}

void raise_shield(int16_t side) {
    int16_t* level = &world.ship.craft.shields[side];
    if (is_flying(&world.ship.craft) && works(SHIELDS) && world.ship.recall == 0 && *level < STRONGEST_SHIELD) ++*level;
}

void lower_shield(int16_t side) {
    int16_t* level = &world.ship.craft.shields[side];
    if (*level > 0) --*level;
}

void toggle_cloak(void) {
    Craft* craft = &world.ship.craft;
    if (craft->race != ROMULAN) {
        notify("Only Romulans have a cloak");
    } else if (is_flying(craft)) {
        craft->state = craft->state == CLOAKED ? NORMAL : CLOAKED;
    }
}

// Pays for a shot, unless that would be the end of the ship.
static bool charge(int16_t weapon, int16_t cost) {
    Ship* ship = &world.ship;
    if (!is_flying(&ship->craft) || world.victory != 0) return false;
    if (!works(weapon) || ship->energy <= cost) {
        notify(works(weapon) ? "Too little energy to fire" : "That weapon is being repaired");
        return false;
    }
    ship->energy -= cost;
    ship->truce = 0;
    return true;
}

void fire_phasers(void) {
    Ship* ship = &world.ship;
    if (ship->craft.beam_ticks != 0 || !charge(PHASERS, PHASER_COST)) return;
    ship->craft.beam_angle = ship->aim;
    ship->craft.beam_ticks = our_race()->beam_ticks;
    ship->beam_ends = world.now + ship->craft.beam_ticks * TICK;
}

void fire_torpedo(void) {
    Ship* ship = &world.ship;
    if (ship->reload != 0) return;
    if (ship->torpedoes == 0 || !room_for_torpedo()) {
        notify(ship->torpedoes == 0 ? "No torpedoes left: dock at your base" : "Too many torpedoes in flight");
        return;
    }
    if (!charge(TUBES, TORPEDO_COST)) return;
    --ship->torpedoes;
    ship->reload = our_race()->reload * TICK;

    Torpedo* torpedo = add_torpedo();
    const int16_t heading = ship->craft.heading;
    torpedo->owner = world.host;
    torpedo->id = new_id();
    torpedo->life = torpedo_life();
    torpedo->flags = IN_SIGHT + (heading + 22) / 45 % 8 * TORPEDO_OCTANT;
    torpedo->track.since = world.now;
    place_at(&torpedo->track.from, plus(pixels_at(&world.here), polar(MUZZLE, heading)));
    torpedo->track.velocity = polar(our_race()->torpedo_speed, heading);
    if (ship->craft.race == ROMULAN) {
        torpedo->flags |= PLASMA;
        torpedo->track.velocity = plus(torpedo->track.velocity, ship->craft.track.velocity);
    }
}

// An unmarked ship is exchanged at once. Otherwise changing would be a free repair.
void choose_race(int16_t race) {
    Ship* ship = &world.ship;
    world.next_race = race;
    if (ship->truce == 0 || ship->damage != 0 || ship->craft.state != NORMAL || ship->bases != our_race()->bases) {
        notify("Your next ship will be of that race");
        return;
    }
    ship->craft.race = race;
    ship->torpedoes = our_race()->torpedoes;
    ship->bases = our_race()->bases;
}

void say(const char* text) {
    if (!works(RADIO)) {
        notify("The radio is being repaired");
        return;
    }
    fill_in(world.message, "%: ", world.host, NO_HOST);
    char* end = world.message;
    while (*end != 0) ++end;
    while (*text != 0 && end != world.message + LINE_LENGTH) *end++ = *text++;
    *end = 0;
    world.message_serial = new_id();
    world.message_ticks = MESSAGE_TICKS;
    char* line = new_log_line();
    for (const char* from = world.message; (*line++ = *from++) != 0;) {
    }
}
