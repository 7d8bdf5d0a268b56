// A computer player's decisions: whom to hunt, when to run, and where to go.
#include "pilot/pilot.h"

#include "rules/rules.h"

Pilot pilot;

typedef struct {
    int16_t aim_error;     // At worst, in 32nds of what still hits.
    int16_t hesitation;    // Ticks between attacks, or up to twice that.
    int16_t shields;       // The strongest that it thinks to raise.
    int16_t firing_range;  // Hundredths of the beam's.
    int16_t courage;       // The health below which it runs.
} Skill;

static const Skill skills[ACE] = {{40, 18, 2, 90, 8}, {24, 11, 3, 85, 14}, {6, 5, 4, 75, 16}};

enum { CHASE_SPEED = 2400, CIRCLING_SPEED = 700, TORPEDO_RANGE = 330, PERSONAL_SPACE = 90, BOREDOM_LIMIT = 40 };
enum { LOW_ENERGY = 1500, AMPLE_ENERGY = 4000, DOCKING_REACH = 900, COMPUTER_TRUCE = 4, TORPEDO_LEEWAY = 9 };

// Against a person it plays no better than their score deserves.
static const Skill* skill(void) {
    const Player* quarry = &world.players[pilot.quarry];
    const bool is_person = quarry->presence != 0 && !(quarry->flags & COMPUTER);
    return &skills[is_person ? least(pilot.skill - 1, quarry->kills >> 1) : pilot.skill - 1];
}
static bool is_under_truce(const Contact* contact) { return world.players[contact->host].flags & UNDER_TRUCE; }

// The nearest, but it is slow to give up the last one. A cloaked ship is only seen from close by.
static Contact* choose_quarry(void) {
    Contact* best = 0;
    int16_t best_range = INT16_MAX;
    EACH_CONTACT(contact) {
        if (!is_flying(&contact->craft) || (contact->craft.state == CLOAKED && contact->range > TORPEDO_RANGE))
            continue;
        int16_t range = contact->host == pilot.quarry ? contact->range / 2 : contact->range;
        if (is_under_truce(contact)) range += TORPEDO_RANGE;
        if (range >= best_range) continue;
        best = contact;
        best_range = range;
    }
    return best;
}

static bool spares_newcomers(int16_t bearing, int16_t cone, int16_t range) {
    EACH_CONTACT(contact) {
        if (contact->range > range || !is_under_truce(contact)) continue;
        if (magnitude(turn_between(bearing, bearing_of(contact->offset))) < cone - contact->range / 8) return false;
    }
    return true;
}

static int16_t aim_error(int16_t leeway) {
    const int16_t worst = skill()->aim_error * leeway >> 5;
    return random_below(2 * worst + 1) - worst;
}

static int16_t hesitation(void) { return skill()->hesitation + random_below(skill()->hesitation); }

static void use_phasers(const Contact* quarry) {
    const Race* race = our_race();
    if (pilot.phaser_patience != 0 || !works(PHASERS) || world.ship.energy < LOW_ENERGY ||
        world.ship.craft.beam_ticks != 0)
        return;
    if (quarry->range > race->beam_range * skill()->firing_range / 100) return;
    aim_at(bearing_in(quarry, race->beam_ticks / 3) + aim_error(beam_cone(race, quarry->range)));
    if (!spares_newcomers(world.ship.aim, race->beam_angle, race->beam_range + 10)) return;
    fire_phasers();
    pilot.phaser_patience = race->beam_ticks + hesitation();
}

// Returns true while the helm is needed for aiming.
static bool use_torpedoes(const Contact* quarry) {
    const Ship* ship = &world.ship;
    if (ship->torpedoes == 0 || !works(TUBES) || quarry->range > TORPEDO_RANGE || is_under_truce(quarry)) return false;
    if (ship->reload != 0 || pilot.torpedo_patience != 0) return false;
    const int16_t bearing = torpedo_bearing(quarry) + aim_error(TORPEDO_LEEWAY);
    if (!spares_newcomers(bearing, 50, TORPEDO_RANGE)) return false;
    if (magnitude(turn_between(ship->craft.heading, bearing)) <= 5 + skill()->aim_error / 4) {
        fire_torpedo();
        pilot.torpedo_patience = hesitation();
    }
    steer_to(bearing);
    set_throttle(0, false);
    return true;
}

static void take_on(const Contact* quarry) {
    if (quarry->host != pilot.quarry) {
        pilot.quarry = quarry->host;
        pilot.orbit = random_below(2) * 2 - 1;
        if (!pilot.fleeing) remark(ON_HUNTING, quarry->host);
    }
    if (!is_under_truce(quarry) && world.ship.truce == 0) use_phasers(quarry);
}

static void hunt(const Contact* quarry, const Contact* nearest) {
    const Vector ours = world.ship.craft.track.velocity, theirs = quarry->craft.track.velocity;
    const int16_t bearing = bearing_of(quarry->offset);
    const int16_t standoff = is_under_truce(quarry) ? 200 : our_race()->beam_range * (skill()->firing_range - 10) / 100;
    const int16_t closing = least(most(least(quarry->range - standoff, 500) * 7, -600), CHASE_SPEED);
    // Matching only part of its velocity keeps a fight from running away with both.
    Vector wanted = plus(vector(theirs.x - theirs.x / 4, theirs.y - theirs.y / 4),
                         polar(magnitude(closing), closing < 0 ? bearing + 180 : bearing));
    if (quarry->range < TORPEDO_RANGE) wanted = plus(wanted, polar(CIRCLING_SPEED, bearing + 90 * pilot.orbit));
    if (length_of(wanted) > CHASE_SPEED) wanted = polar(CHASE_SPEED, bearing_of(wanted));

    const bool crowded = nearest->range < PERSONAL_SPACE;
    if (crowded) wanted = plus(nearest->craft.track.velocity, polar(CIRCLING_SPEED, bearing_of(nearest->offset) + 180));
    const bool has_leisure = !escape_hazard(&wanted) && !crowded && length_of(minus(wanted, ours)) < 1400;
    if (!has_leisure || !use_torpedoes(quarry)) match_velocity(wanted);
}

static void flee(const Contact* threat) {
    Vector wanted =
        polar(threat->range < 2 * TORPEDO_RANGE ? CHASE_SPEED * 2 / 3 : 0, bearing_of(threat->offset) + 180);
    escape_hazard(&wanted);
    match_velocity(wanted);
}

static void judge_danger(void) {
    const Ship* ship = &world.ship;
    const bool armed = works(PHASERS) || (works(TUBES) && ship->torpedoes != 0);
    if (pilot.fleeing) {
        pilot.fleeing = !armed || ship->craft.health < skill()->courage + 8 || ship->energy < AMPLE_ENERGY;
    } else if (!armed || ship->craft.health < skill()->courage || ship->energy < LOW_ENERGY) {
        pilot.fleeing = true;
        remark(ON_FLEEING, pilot.quarry);
    }
}

static bool return_to_base(void) {
    const Base* base = own_base_in(world.system);
    if (!base || (!pilot.fleeing && (world.ship.torpedoes != 0 || base->stock < 60))) return false;
    const Vector offset = offset_of_pixel(pixels_at(&base->place));
    if (length_of(offset) > DOCKING_REACH) return false;
    approach(offset, length_of(offset) < 100 ? 400 : CHASE_SPEED);
    return true;
}

// Towards people, or else any company, but out of crowds.
static int16_t choose_destination(void) {
    const Census* census = &world.census;
    const int16_t person = census->person_at, here = census->ships[world.system];
    if (person != 0 && (person == world.system ? here : census->ships[person] + 1) < CROWD) return person;
    if (here >= 2 * CROWD) return random_below(16) == 0 ? 1 + random_below(SYSTEM_COUNT) : world.system;
    if (here != 0) return world.system;
    int16_t best = 0;
    for (int16_t system = 1; system <= SYSTEM_COUNT; ++system) {
        if (census->ships[system] > census->ships[best] && census->ships[system] < CROWD) best = system;
    }
    // Of two ships that are each alone, one waits longer, or they would pass each other for ever.
    if (++pilot.boredom < (best < world.system ? 2 : BOREDOM_LIMIT)) return world.system;
    return best != 0 ? best : 1 + random_below(SYSTEM_COUNT);
}

static void plan_journey(void) {
    if (pilot.destination != 0 && pilot.destination != world.system && world.ticks % 64U != 0) return;
    const int16_t destination = choose_destination();
    if (destination == world.system && pilot.on_final_run) return;
    if (destination != world.system && destination != pilot.destination) remark(ON_LEAVING, NO_HOST);
    pilot.destination = destination;
}

static void comment_on_scores(void) {
    if (pilot.quiet_ticks != 0) --pilot.quiet_ticks;
    if (ourselves()->kills > pilot.kills_seen) remark(ON_KILLING, pilot.quarry);
    if (world.deaths > pilot.deaths_seen && world.ship.killer != NO_HOST) remark(ON_DYING, world.ship.killer);
    pilot.kills_seen = ourselves()->kills;
    pilot.deaths_seen = world.deaths;
}

static void use_ship_fittings(const Contact* nearest) {
    const Ship* ship = &world.ship;
    manage_shields(skill()->shields);
    if (pilot.skill == NOVICE) return;
    if (ship->craft.race == ROMULAN && pilot.fleeing != (ship->craft.state == CLOAKED)) toggle_cloak();
    const bool unobserved = !nearest || nearest->range > 200;
    if (ship->bases != 0 && unobserved && span_of(ship->pull) < 10 && !own_base_in(world.system)) {
        aim_at(bearing_of(ship->craft.track.velocity) + 180);
        deploy_base();
    }
}

void fly_as_computer(void) {
    comment_on_scores();
    if (!is_flying(&world.ship.craft)) {
        pilot.fleeing = pilot.on_final_run = false;
        pilot.destination = pilot.boredom = 0;
        return;
    }
    if (pilot.phaser_patience != 0) --pilot.phaser_patience;
    if (pilot.torpedo_patience != 0) --pilot.torpedo_patience;
    world.ship.truce = least(world.ship.truce, COMPUTER_TRUCE + world.host % 4);
    const Contact *nearest = nearest_enemy(), *quarry = choose_quarry();
    use_ship_fittings(nearest);
    judge_danger();
    plan_journey();
    if (quarry) take_on(quarry);

    if (return_to_base()) return;
    if (pilot.fleeing && nearest) {
        flee(nearest);
    } else if (pilot.destination != world.system) {
        travel_to(pilot.destination);
    } else if (quarry) {
        hunt(quarry, nearest);
    } else {
        approach(offset_of_pixel(nearest_gate()->at), CHASE_SPEED);
    }
}
