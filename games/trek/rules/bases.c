// Bases: building, docking at, using, attacking and inheriting them.
#include "rules/rules.h"

enum { BASE_DISTANCE = 46, QUARRY_REACH = 550, DOCKING_SPEED = 10, TORPEDO_PRICE = 20, BASE_PRICE = 100 };
enum { BASE_HULL = 800, BASE_SHIELDING = 25 * 3 * 3, BASE_REPAIR = 5, TRESPASS = 1080, BLAST_RANGE = 200 };
enum { EXPLOSION_TICKS = 3, FAREWELL_TICKS = 9, BASE_SILENCE = 13, RECALL_TICKS = 10, WATCH_TICKS = 20 };
enum { MOST_STOCK = 9999 };

static bool is_ours(const Base* base) { return base->owner == world.host; }
static Vector offset_of_base(const Base* base) { return offset_of_pixel(pixels_at(&base->place)); }

static int16_t count_bases(bool ours) {
    int16_t count = 0;
    EACH_BASE(base) count += is_ours(base) == ours;
    return count;
}

static Base* append_base(void) {
    static const Base blank;
    Base* base = &world.bases[world.base_count++];
    *base = blank;
    base->system = world.system;
    return base;
}

Base* add_base(void) { return count_bases(false) < MOST_BASES - MOST_OWN_BASES ? append_base() : 0; }

static Base* add_own_base(Vector at) {
    if (count_bases(true) == MOST_OWN_BASES) return 0;
    Base* base = append_base();
    base->owner = world.host;
    base->id = new_id();
    base->race = world.ship.craft.race;
    place_at(&base->place, at);
    EACH_BODY(body, world.system) {
        if (body->kind == ASTEROIDS && length_of(minus(body->at, at)) < QUARRY_REACH) base->builds = true;
    }
    return base;
}

Base* own_base_in(int16_t system) {
    EACH_BASE(base) {
        if (is_ours(base) && base->system == system && base->state == NORMAL) return base;
    }
    return 0;
}

int16_t systems_held(void) {
    uint16_t held = 0;
    int16_t count = 0;
    EACH_BASE(base) {
        const uint16_t bit = 1U << base->system;
        if (!is_ours(base) || base->state != NORMAL || (held & bit)) continue;
        held |= bit;
        ++count;
    }
    return count;
}

static void check_for_victory(void) {
    if (systems_held() == SYSTEM_COUNT) declare_winner(world.host);
}

void deploy_base(void) {
    Ship* ship = &world.ship;
    if (!is_flying(&ship->craft)) return;
    if (ship->bases == 0 || !add_own_base(plus(pixels_at(&world.here), polar(BASE_DISTANCE, ship->aim)))) {
        notify("You have no base to spare");
        return;
    }
    --ship->bases;
    notify("Base deployed. Touch it slowly to dock");
    check_for_victory();
}

void recall_to_base(int16_t system) {
    Ship* ship = &world.ship;
    if (!is_flying(&ship->craft) || !own_base_in(system)) return;
    ship->recall = RECALL_TICKS;
    ship->recall_to = system;
    for (int16_t side = 0; side < SIDE_COUNT; ++side) ship->craft.shields[side] = 0;
    notify("Shields down for the jump to your base");
}

static void complete_recall(void) {
    Track* track = &world.ship.craft.track;
    const Base* base = own_base_in(world.ship.recall_to);
    if (!base || !is_flying(&world.ship.craft)) return;
    track->from = world.here = base->place;
    track->velocity = vector(0, 0);
    set_throttle(0, false);
    enter_system(base->system);
}

void watch_from_base(int16_t system) {
    if (!own_base_in(system)) return;
    world.watched = system;
    world.watch_ticks = WATCH_TICKS;
    world.blip_count = 0;
}

void scuttle_watched_base(void) {
    Base* base = own_base_in(world.watched);
    if (base) explode_base(base);
}

void explode_base(Base* base) {
    if (!is_standing(base)) return;
    base->state = EXPLODING;
    base->ticks = 0;
    base->exploded_at = world.now;
    if (is_ours(base)) log_event("A base of yours has been destroyed", NO_HOST, NO_HOST);
    const Vector offset = offset_of_base(base);
    const int16_t range = range_of(offset);
    if (base->system != world.system || range >= BLAST_RANGE) return;
    take_hit(blow(15, BLAST_RANGE - range, 0), bearing_of(offset), is_ours(base) ? NO_HOST : base->owner);
}

// Another player's base stands until its owner agrees that it has fallen: `attacker` puts the request in our packets.
void damage_base(Base* base, int16_t strength, uint16_t attacker) {
    if (strength <= BASE_SHIELDING || !is_standing(base)) return;
    base->damage += strength - BASE_SHIELDING;
    if (base->damage <= BASE_HULL) return;
    base->damage = BASE_HULL + 2 * BASE_REPAIR;  // The request lasts until this has been mended.
    base->attacker = attacker;
    if (is_ours(base)) explode_base(base);
}

void adopt_base(const Base* theirs) {
    Base* base = add_own_base(pixels_at(&theirs->place));
    if (!base) return;
    base->race = theirs->race;
    base->state = CAPTURED;
    notify("You have captured a base. Dock to claim it");
}

void abandon_bases(uint16_t heir) {
    world.watched = 0;
    EACH_BASE(base) {
        if (!is_ours(base) || !is_standing(base)) continue;
        base->state = GONE;
        base->attacker = heir;
        base->ticks = 0;
    }
}

static void remove_bases(bool all_of_others) {
    Base* kept = world.bases;
    EACH_BASE(base) {
        if (is_ours(base) ? base->ticks > FAREWELL_TICKS : all_of_others || base->ticks > BASE_SILENCE) {
            --world.base_count;
            continue;
        }
        if (kept != base) *kept = *base;
        ++kept;
    }
}

void forget_others_bases(void) { remove_bases(true); }

static void dock(Base* base) {
    Ship* ship = &world.ship;
    if (!ship->docked) notify("Docked and repaired");
    ship->docked = true;
    ship->craft.track.velocity = vector(0, 0);
    repair_fully();
    for (; base->stock >= TORPEDO_PRICE && ship->torpedoes < our_race()->torpedoes; ++ship->torpedoes) {
        base->stock -= TORPEDO_PRICE;
    }
    for (; base->builds && base->stock >= BASE_PRICE && ship->bases < SYSTEM_COUNT; ++ship->bases) {
        base->stock -= BASE_PRICE;
    }
    if (base->state != CAPTURED) return;
    base->state = NORMAL;
    check_for_victory();
}

static void meet_base(Base* base) {
    const Ship* ship = &world.ship;
    const Vector offset = offset_of_base(base);
    if (ship->craft.beam_ticks != 0 && !is_ours(base)) damage_base(base, beam_blow(&ship->craft, offset), world.host);
    const bool was_touching = base->touching;
    base->touching = range_of(offset) < TOUCH_RANGE;
    if (!base->touching) return;
    const int16_t speed = impact_of(ship->craft.track.velocity);
    if (is_ours(base) && speed < DOCKING_SPEED) {
        if (!was_touching) set_throttle(0, false);
        if (!ship->craft.thrusting) dock(base);
    } else if (!was_touching) {
        take_hit(speed < DOCKING_SPEED ? TRESPASS : blow(10, speed, 0), bearing_of(offset),
                 is_ours(base) ? NO_HOST : base->owner);
    }
}

void tend_bases(void) {
    if (world.ship.recall != 0 && --world.ship.recall == 0) complete_recall();
    if (world.watched != 0 && (--world.watch_ticks == 0 || !own_base_in(world.watched))) world.watched = 0;
    EACH_BASE(base) {
        if (!is_ours(base) || !is_standing(base)) ++base->ticks;
        if (is_ours(base) && base->state == EXPLODING && base->ticks >= EXPLOSION_TICKS) {
            base->state = GONE;
            base->attacker = NO_HOST;
        }
        if (!is_standing(base)) continue;
        if (base->stock < MOST_STOCK) ++base->stock;
        base->damage = most(base->damage - BASE_REPAIR, 0);
        if (base->damage <= BASE_HULL) base->attacker = NO_HOST;
        if (base->system == world.system && is_flying(&world.ship.craft)) meet_base(base);
    }
    remove_bases(false);
}
