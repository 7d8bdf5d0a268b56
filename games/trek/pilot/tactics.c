// Aiming and shielding.
#include "pilot/pilot.h"
#include "rules/rules.h"

enum { THREAT_RANGE = 300, SHIELD_RESERVE = 1200 };

Contact* nearest_enemy(void) {
    Contact* nearest = 0;
    EACH_CONTACT(contact) {
        if (is_flying(&contact->craft) && (!nearest || contact->range < nearest->range)) nearest = contact;
    }
    return nearest;
}

static int16_t bearing_after(Vector offset, Vector speed, int16_t ticks) {
    return bearing_of(plus(offset, vector(scaled(speed.x, ticks, 256), scaled(speed.y, ticks, 256))));
}

int16_t bearing_in(const Contact* contact, int16_t ticks) {
    const Track* track = &contact->craft.track;
    return bearing_after(offset_of_track(track), minus(track->velocity, world.ship.craft.track.velocity), ticks);
}

// Only a Romulan's torpedo takes the ship's velocity with it.
int16_t torpedo_bearing(const Contact* contact) {
    const int16_t ticks = least(length_of(contact->offset) / (our_race()->torpedo_speed >> 8), 30);
    if (world.ship.craft.race == ROMULAN) return bearing_in(contact, ticks);
    return bearing_after(contact->offset, contact->craft.track.velocity, ticks);
}

static void want_shield(int16_t* wanted, Vector towards, int16_t level) {
    int16_t* side = &wanted[side_facing(bearing_of(towards))];
    *side = most(*side, level);
}

// Shields cost more than the power plant gives, so only those that face fire, or the nearest ship, are kept up.
void manage_shields(int16_t strongest) {
    int16_t wanted[SIDE_COUNT] = {1, 1, 1, 1};
    const Ship* ship = &world.ship;
    if (ship->energy < 3 * SHIELD_RESERVE) strongest = least(strongest, 2);
    const Contact* nearest = nearest_enemy();
    EACH_CONTACT(contact) {
        if (contact->range > THREAT_RANGE || !is_flying(&contact->craft)) continue;
        const bool firing = contact->craft.beam_ticks != 0;
        if (!firing && (ship->truce != 0 || contact != nearest)) continue;
        want_shield(wanted, contact->offset, firing ? strongest : least(strongest, 3));
    }
    EACH_TORPEDO(torpedo) {
        if (!(torpedo->flags & NEARBY) || torpedo->owner == world.host) continue;
        want_shield(wanted, offset_of_track(&torpedo->track), strongest);
    }
    for (int16_t side = 0; side < SIDE_COUNT; ++side) {
        const int16_t level = ship->energy < SHIELD_RESERVE ? 0 : wanted[side];
        if (ship->craft.shields[side] < level) raise_shield(side);
        if (ship->craft.shields[side] < level) raise_shield(side);
        if (ship->craft.shields[side] > level) lower_shield(side);
    }
}
