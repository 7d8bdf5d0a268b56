// Joining, dying, being reborn, leaving and winning.
#include "rules/rules.h"

enum { FIRST_ENERGY = 8000, TRUCE_TICKS = 25, DEATH_TICKS = 12, EXPLOSION_ENDS = DEATH_TICKS - 3, VICTORY_TICKS = 16 };

// Ships arrive on a ring beside a gate, within the rules' 275 pixels of it on each axis.
enum { RING_OFFSET = 120, RING_RADIUS = 150, ELBOW_ROOM = 130, STAR_BERTH = 200, IN_THE_MIDDLE = -1 };

// Machines that start together cannot hear each other yet, so each CROWD of host numbers has a system of its own.
enum { FIRST_HOST = 042, FIRST_HOME = 3 };

static int16_t host_order(void) { return (world.host - FIRST_HOST) & 0xFF; }

static int16_t clearance_from_bodies(Vector at) {
    int16_t clearance = INT16_MAX;
    EACH_BODY(body, world.system) {
        if (body->kind == STARGATE) continue;
        clearance = least(clearance, span_of(minus(body->at, at)) - (body->kind < FIRST_PLANET ? STAR_BERTH : 0));
    }
    return clearance;
}

static int16_t clearance_from_ships(Vector at) {
    int16_t clearance = INT16_MAX;
    EACH_CONTACT(contact) clearance = least(clearance, span_of(minus(pixels_at(&contact->craft.track.from), at)));
    return clearance;
}

// Of eight points on a circle, the first with enough room, or else the one with most.
static Vector roomiest(Vector middle, int16_t radius, int16_t first_angle, int16_t enough) {
    Vector best = middle;
    int16_t best_room = INT16_MIN;
    for (int16_t point = 0; point < 8 && best_room < enough; ++point) {
        const Vector at = plus(middle, polar(radius, first_angle + point * 45));
        int16_t room = clearance_from_bodies(at);
        if (radius == RING_RADIUS) room = least(room, clearance_from_ships(at));
        if (room <= best_room) continue;
        best = at;
        best_room = room;
    }
    return best;
}

static void take_place(const Body* gate, int16_t angle) {
    Ship* ship = &world.ship;
    const Vector middle = roomiest(gate->at, RING_OFFSET, 0, 4 * ELBOW_ROOM);
    const bool central = angle == IN_THE_MIDDLE && clearance_from_ships(middle) > RING_RADIUS / 2;
    const Vector at = central ? middle : roomiest(middle, RING_RADIUS, angle, ELBOW_ROOM);
    place_at(&world.here, at);
    ship->craft.track.from = world.here;
    ship->craft.track.since = world.now;
    if (ship->craft.state != JUMPING) ship->craft.heading = ship->wanted_heading = bearing_of(minus(middle, at));
    ship->craft.state = NORMAL;
}

void arrive_near(const Body* gate) { take_place(gate, random_below(360)); }

// The one nearest to the action.
static const Body* busiest_gate(void) {
    const StarSystem* system = &star_systems[world.system];
    const Body* best = system->bodies;
    for (const Body* gate = best + 1; gate < system->bodies + system->gate_count; ++gate) {
        if (clearance_from_ships(gate->at) < clearance_from_ships(best->at)) best = gate;
    }
    return best;
}

static void launch_ship(int16_t angle) {
    static const Ship blank;
    Ship* ship = &world.ship;
    *ship = blank;
    ship->craft.race = world.next_race;
    ship->energy = FIRST_ENERGY;
    ship->torpedoes = our_race()->torpedoes;
    ship->bases = our_race()->bases;
    ship->truce = TRUCE_TICKS;
    repair_fully();
    take_place(busiest_gate(), angle);
    ship->aim = ship->craft.heading;
}

// Company is sought, and crowds are avoided.
int16_t first_system(void) {
    const int16_t home = (FIRST_HOME - 1 + host_order() / CROWD) % SYSTEM_COUNT + 1;
    take_census();
    const Census* census = &world.census;
    if (census->ships[home] != 0 || census->total >= CROWD) return home;
    for (int16_t system = 1; system <= SYSTEM_COUNT; ++system) {
        if (census->ships[system] != 0) return system;
    }
    return home;
}

void join_game(void) {
    const int16_t order = host_order();
    // Each seat is three sevenths of a turn on from the last. Later groups for the same system sit in the gaps.
    const int16_t angle = order % CROWD * 154 + order / (CROWD * SYSTEM_COUNT) * 26;
    launch_ship(angle == 0 ? IN_THE_MIDDLE : angle % 360);
}

static void stop_ship(int16_t state, uint16_t killer) {
    Ship* ship = &world.ship;
    ship->craft.state = state;
    ship->craft.exploded_at = world.now;
    ship->craft.beam_ticks = ship->recall = 0;
    ship->craft.track.from = world.here;
    ship->craft.track.velocity = ship->thrust = vector(0, 0);
    ship->killer = killer;
    ship->countdown = DEATH_TICKS;
    set_throttle(0, false);
}

void die(uint16_t killer) {
    stop_ship(EXPLODING, killer);
    ++world.deaths;
    report_death(world.host, killer);
}

void quit_game(void) {
    if (world.ship.craft.state != EXPLODING) stop_ship(GONE, NO_HOST);
    world.has_quit = true;
}

void rejoin_game(void) {
    world.has_quit = false;
    if (world.ship.countdown == 0) join_game();
}

void continue_death(void) {
    Ship* ship = &world.ship;
    if (ship->countdown == 0) return;
    if (--ship->countdown == EXPLOSION_ENDS) {
        ship->craft.state = GONE;
        abandon_bases(ship->killer);
    }
    if (ship->countdown != 0 || world.has_quit) return;
    if (star_systems[world.system].gate_count == 1) enter_system(1 + random_below(SYSTEM_COUNT));
    launch_ship(random_below(360));
}

void declare_winner(uint16_t host) {
    if (world.victory != 0) return;
    world.victory = VICTORY_TICKS;
    world.winner = host;
    if (host == world.host) {
        repair_fully();
        say("I hold a base in every system. The galaxy is mine!");
    }
    log_event("% has won. A new game is about to begin", host, NO_HOST);
}

void continue_victory(void) {
    if (--world.victory != 0) return;
    abandon_bases(NO_HOST);
    for (int16_t host = 0; host < HOST_COUNT; ++host) world.players[host].kills = 0;
    world.deaths = 0;
    if (!world.has_quit) launch_ship(random_below(360));
}
