// Travel between star systems.
#include "rules/rules.h"

enum { MISS_COST = 500 };

static Vector across_map(int16_t from, int16_t to) { return minus(star_systems[to].on_map, star_systems[from].on_map); }
static int16_t jump_length(int16_t system) { return span_of(across_map(world.system, system)) * 13 >> 4; }

int16_t course_between(int16_t from, int16_t to) { return bearing_of(across_map(from, to)); }
int16_t jump_cost(int16_t system) { return 300 + jump_length(system) * 10; }

int16_t system_on_course(int16_t course) {
    static int16_t courses[SYSTEM_COUNT + 1], courses_from;
    if (courses_from != world.system) {
        courses_from = world.system;
        for (int16_t system = 1; system <= SYSTEM_COUNT; ++system)
            courses[system] = course_between(world.system, system);
    }
    const int16_t tolerance = our_race()->gate_tolerance;
    for (int16_t system = 1; system <= SYSTEM_COUNT; ++system) {
        const int16_t error = magnitude(course - courses[system]);
        if (system != world.system && (error <= tolerance || error >= 360 - tolerance)) return system;
    }
    return 0;
}

void enter_system(int16_t system) {
    if (system == world.system) return;
    world.system = system;
    world.contact_count = world.torpedo_count = 0;
    forget_others_bases();
    take_census();
}

static bool at_stargate(void) {
    const StarSystem* system = &star_systems[world.system];
    for (int16_t gate = 0; gate < system->gate_count; ++gate) {
        if (length_of(offset_of_pixel(system->bodies[gate].at)) < our_race()->gate_reach) return true;
    }
    return false;
}

void pass_stargates(void) {
    Ship* ship = &world.ship;
    Vector* velocity = &ship->craft.track.velocity;
    if (length_of(*velocity) < WARP_SPEED || !is_flying(&ship->craft) || !works(WARP_DRIVE) || !at_stargate()) return;
    const int16_t system = system_on_course(bearing_of(*velocity));
    *velocity = vector(velocity->x - velocity->x / 4, velocity->y - velocity->y / 4);
    ship->energy -= system == 0 ? MISS_COST : jump_cost(system);
    if (ship->energy <= 0) {
        ship->energy = 0;
        die(NO_HOST);
        notify("The stargate took the last of your energy");
    } else if (system == 0) {
        notify("No star lies on that course");
    } else {
        ship->craft.state = JUMPING;
        ship->craft.beam_ticks = ship->recall = 0;
        ship->countdown = jump_length(system) / 6;
        set_throttle(0, false);
        enter_system(system);
    }
}

void continue_jump(void) {
    if (--world.ship.countdown > 0) return;
    const StarSystem* system = &star_systems[world.system];
    arrive_near(&system->bodies[random_below(system->gate_count)]);
}
