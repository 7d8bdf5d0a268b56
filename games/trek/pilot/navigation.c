// Getting somewhere with an engine that only pushes forwards, among bodies that pull.
#include "pilot/pilot.h"
#include "rules/rules.h"

enum {
    CRUISE = 2500,
    LOOK_AHEAD = 900,
    ESCAPE_SPEED = 1500,
    RESERVE = 1500,
    NO_LANE = -1,
    NARROWEST_LANE = 4,
    LONGEST_LEG = 120
};

static Vector velocity(void) { return world.ship.craft.track.velocity; }

// The pixels that a velocity covers.
static Vector travelled(Vector speed, int16_t ticks) {
    return vector((speed.x >> 4) * ticks >> 4, (speed.y >> 4) * ticks >> 4);
}

void match_velocity(Vector wanted) {
    const Ship* ship = &world.ship;
    const int16_t thrust = our_race()->thrust;
    // Gravity is allowed for over the four ticks in which a small error is taken out.
    const Vector error = minus(wanted, velocity());
    const Vector change =
        vector(error.x - 4 * least(most(ship->pull.x, -999), 999), error.y - 4 * least(most(ship->pull.y, -999), 999));
    const int16_t size = length_of(change), bearing = bearing_of(change);
    if (size < thrust / 4) {
        set_throttle(0, false);
        return;
    }
    steer_to(bearing);
    const bool lined_up = magnitude(turn_between(ship->craft.heading, bearing)) < (size > 4 * thrust ? 50 : 25);
    set_throttle(lined_up ? least(size, 4 * thrust) * 25 / thrust : 0, false);
}

// The span inside which a body pulls with more than half of the ship's thrust.
static int16_t danger_span(int16_t kind) {
    const int16_t span = kind == ASTEROIDS ? 80 : kind >= FIRST_PLANET ? 125 : 185;
    return world.ship.craft.race == TERRAN ? span + span / 2 : span;
}

bool escape_hazard(Vector* wanted) {
    const Vector here = pixels_at(&world.here), speed = velocity();
    // Long enough to turn and then to push the ship well aside.
    const int16_t ticks = 90 / our_race()->turn + 26;
    const Vector step = travelled(speed, ticks / 4);
    const Body* worst = 0;
    int16_t worst_depth = 0;
    EACH_BODY(body, world.system) {
        if (body->kind == STARGATE || magnitude(body->at.x - here.x) > LOOK_AHEAD) continue;
        Vector offset = minus(body->at, here);
        int16_t nearest = span_of(offset);
        if (nearest > LOOK_AHEAD) continue;
        int16_t steps = 0;
        for (int16_t span; steps < 4 && (span = span_of(offset = minus(offset, step))) < nearest; ++steps)
            nearest = span;
        const int16_t depth = danger_span(body->kind) - nearest;
        if (depth <= 0 || depth + 60 * (4 - steps) <= worst_depth) continue;
        worst_depth = depth + 60 * (4 - steps);
        worst = body;
    }
    if (!worst) return false;
    const int16_t towards = bearing_of(minus(worst->at, here)), drift = turn_between(towards, bearing_of(speed));
    // Speed is kept and turned aside, which is cheaper than stopping.
    const int16_t push = magnitude(drift) > 80 || length_of(speed) < 400 ? 180 : drift < 0 ? -125 : 125;
    *wanted = plus(speed, polar(ESCAPE_SPEED, towards + push));
    return true;
}

// The fastest from which the ship can still turn round and stop.
static int16_t safe_speed(int16_t distance, int16_t top_speed) {
    const int16_t ticks = 180 / our_race()->turn + 6 + distance / 16;
    return least(scaled(least(distance, 1000), 256, least(ticks, 70)), top_speed);
}

static void fly_at(Vector wanted) {
    escape_hazard(&wanted);
    match_velocity(wanted);
}

void approach(Vector offset, int16_t top_speed) {
    fly_at(polar(safe_speed(length_of(offset), top_speed), bearing_of(offset)));
}

const Body* nearest_gate(void) {
    const StarSystem* system = &star_systems[world.system];
    const Body* best = system->bodies;
    for (const Body* gate = best + 1; gate < system->bodies + system->gate_count; ++gate) {
        if (length_of(offset_of_pixel(gate->at)) < length_of(offset_of_pixel(best->at))) best = gate;
    }
    return best;
}

// A gate leads to the lowest-numbered system near the ship's course, so others may mask part or all of the way to this
// one. Returns the middle of what is left, or NO_LANE.
static int16_t lane(int16_t from, int16_t to) {
    const int16_t direct = course_between(from, to), tolerance = our_race()->gate_tolerance;
    int16_t left = tolerance, right = -tolerance;
    for (int16_t other = 1; other < to; ++other) {
        if (other == from) continue;
        const int16_t apart = turn_between(direct, course_between(from, other));
        if (apart >= 0) left = least(left, apart - tolerance - 1);
        if (apart < 0) right = most(right, apart + tolerance + 1);
        if (left - right < NARROWEST_LANE) return NO_LANE;
    }
    return normal_angle(direct + (left + right) / 2);
}

// A masked system is reached by way of one from which it is not. When stars bar the run-up, another
// gate is tried, or any other system as a step on the way.
static void plan_leg(int16_t system) {
    const int16_t journey = (world.system << 4 | system) << 2 | world.ship.craft.race;
    if (journey == pilot.journey) {
        // The time only runs once the gate has been reached.
        if (length_of(offset_of_pixel(pilot.gate->at)) < 2 * LOOK_AHEAD / 3) ++pilot.leg_ticks;
        if (pilot.leg_ticks < LONGEST_LEG) return;
        const StarSystem* here = &star_systems[world.system];
        pilot.gate = &here->bodies[random_below(here->gate_count)];
        if (pilot.gate == nearest_gate()) system = 1 + (world.system + random_below(SYSTEM_COUNT - 1)) % SYSTEM_COUNT;
    } else {
        pilot.gate = nearest_gate();
    }
    pilot.journey = journey;
    pilot.leg_ticks = 0;
    pilot.on_final_run = false;
    for (int16_t legs = 0; (pilot.course = lane(world.system, system)) == NO_LANE; ++legs) {
        int16_t by_way_of = 1;
        while (legs < 3 && by_way_of < SYSTEM_COUNT && (by_way_of == system || lane(by_way_of, system) == NO_LANE))
            ++by_way_of;
        system = by_way_of == world.system ? 2 : by_way_of;
    }
    pilot.leg_ends_at = system;
}

// The ship backs off to the gate's near side, far enough to reach warp speed before it is out of the far side.
void travel_to(int16_t system) {
    const Race* race = our_race();
    plan_leg(system);
    const Vector gate = offset_of_pixel(pilot.gate->at);
    const int16_t course = pilot.course;
    const int16_t distance = length_of(gate), off_course = turn_between(course, bearing_of(gate));
    const int16_t ahead = times_cosine(distance, off_course),
                  aside = magnitude(times_cosine(distance, off_course - 90));
    const int16_t run_up = 22000 / race->thrust;
    const bool fuelled = world.ship.energy > jump_cost(pilot.leg_ends_at) + RESERVE && works(WARP_DRIVE);
    if (!pilot.on_final_run) {
        pilot.on_final_run = fuelled && aside < race->gate_reach / 2 && distance < 2 * race->gate_reach &&
                             ahead > run_up - race->gate_reach / 2;
    } else if (!fuelled || (distance > race->gate_reach && (ahead < 0 || aside > race->gate_reach))) {
        pilot.on_final_run = false;
    }
    if (!pilot.on_final_run) {
        approach(minus(gate, polar(run_up, course)), CRUISE);
        return;
    }
    // Warp speed is only taken up once the course is true.
    const bool true_course = magnitude(turn_between(course, bearing_of(velocity()))) <= NARROWEST_LANE / 2;
    const Vector direction = polar(1000, course);
    const int16_t speed = true_course ? WARP_SPEED + 500 : WARP_SPEED - 300;
    fly_at(polar(scaled(speed, 1000, length_of(direction)), course));
}
