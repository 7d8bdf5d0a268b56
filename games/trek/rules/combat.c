// Once a tick: what other ships' beams, hulls and torpedoes reach.
#include "rules/rules.h"

enum { SHIP_TOUCH_RANGE = 48, BASE_TOUCH_RANGE = 15, LONGEST_SILENCE = 13, LONGEST_BEAM = 260 };

// Nothing closes by more than FASTEST_CLOSING a tick, short of a fall into a star.
enum { NEAR_RANGE = 120, SIGHT = 560, FASTEST_CLOSING = 64 };

int16_t beam_cone(const Race* race, int16_t range) { return race->beam_angle - range / race->beam_narrowing; }

int16_t beam_blow(const Craft* shooter, Vector to_victim) {
    const Race* race = &races[shooter->race];
    const int16_t range = range_of(to_victim), reach = race->beam_range + 10;
    if (range >= reach) return 0;
    const int16_t cone = beam_cone(race, range);
    const int16_t error = magnitude(turn_between(shooter->beam_angle, bearing_of(to_victim)));
    // A Klingon's cone closes to nothing just short of its reach.
    if (error >= cone) return 0;
    return blow(race->beam_power, 100 - 100 * range / reach, 90 * error / cone);
}

static void run_into(const Track* track, Vector offset, int16_t power, uint16_t owner) {
    const Vector closing = minus(track->velocity, world.ship.craft.track.velocity);
    const int16_t bearing = bearing_of(offset);
    const int16_t angle = span_of(offset) == 0 ? 0 : turn_between(bearing_of(closing), bearing + 180);
    take_hit(blow(power, impact_of(closing), angle), bearing, owner);
}

static void meet_ship(Contact* contact) {
    Craft* craft = &contact->craft;
    const Vector offset = offset_of_track(&craft->track);
    contact->offset = offset;
    contact->range = range_of(offset);
    const bool touching = contact->range < SHIP_TOUCH_RANGE && is_flying(craft);
    if (touching && !contact->touching) run_into(&craft->track, offset, 10, contact->host);
    contact->touching = touching;
    if (craft->beam_ticks == 0) return;
    if (contact->range < LONGEST_BEAM) {
        take_hit(beam_blow(craft, vector(-offset.x, -offset.y)), bearing_of(offset), contact->host);
    }
    // News refreshes the count. Without any, the beam goes out after the ticks that it had left.
    if (contact->silence != 0) --craft->beam_ticks;
}

void meet_ships(void) {
    for (Contact* contact = world.contacts + world.contact_count; contact != world.contacts;) {
        meet_ship(--contact);
        if (++contact->silence > LONGEST_SILENCE) drop_contact(contact);
    }
}

// When the table is full the oldest makes way, being the farthest from whatever it was fired at.
Torpedo* add_torpedo(void) {
    if (world.torpedo_count == MOST_TORPEDOES) {
        --world.torpedo_count;
        EACH_TORPEDO(torpedo) torpedo[0] = torpedo[1];
    }
    Torpedo* torpedo = &world.torpedoes[world.torpedo_count++];
    torpedo->sleep = 0;
    return torpedo;
}

static void meet_torpedo(Torpedo* torpedo) {
    const Vector offset = offset_of_track(&torpedo->track);
    const int16_t range = range_of(offset), power = torpedo->flags & PLASMA ? 16 : 12;
    bool touching = range < TOUCH_RANGE && torpedo->owner != world.host;
    const bool armed = !(torpedo->flags & TORPEDO_TOUCHING);
    if (touching && armed) run_into(&torpedo->track, offset, power, torpedo->owner);

    int16_t clearance = range - SIGHT;
    EACH_BASE(base) {
        if (base->system != world.system || base->owner == torpedo->owner) continue;
        const int16_t to_base = range_of(minus(offset_of_pixel(pixels_at(&base->place)), offset));
        clearance = least(clearance, to_base - BASE_TOUCH_RANGE);
        if (to_base >= BASE_TOUCH_RANGE) continue;
        touching = true;
        if (armed) damage_base(base, blow(power, 50, 0), torpedo->owner);
    }
    torpedo->flags &= ~(TORPEDO_TOUCHING | IN_SIGHT | NEARBY);
    if (range < NEAR_RANGE) torpedo->flags |= NEARBY;
    if (touching) torpedo->flags |= TORPEDO_TOUCHING;
    if (span_of(offset) < SIGHT) torpedo->flags |= IN_SIGHT;
    if (clearance > 0) torpedo->sleep = clearance / FASTEST_CLOSING;
}

void meet_torpedoes(void) {
    Torpedo* kept = world.torpedoes;
    EACH_TORPEDO(torpedo) {
        if (--torpedo->life <= 0) {
            --world.torpedo_count;
            continue;
        }
        if (torpedo->sleep != 0) {
            --torpedo->sleep;
        } else {
            meet_torpedo(torpedo);
        }
        if (kept != torpedo) *kept = *torpedo;
        ++kept;
    }
}
