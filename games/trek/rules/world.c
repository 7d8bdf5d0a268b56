// The passing of time.
#include "rules/rules.h"

World world;

// A machine that has fallen further behind than this lets the time go.
enum { LONGEST_STEP = TICK };

void begin_world(uint16_t host, uint16_t seed, int16_t race, uint16_t now) {
    world.host = world.lowest_host = world.highest_host = host;
    world.random = seed * 257U + host * 40503U;
    world.now = world.tick_began = now;
    world.next_id = 2 + host * 16;  // Apart, since the original tells messages apart by their serial numbers alone.
    world.next_race = world.ship.craft.race = race;
    world.ship.craft.state = GONE;
    world.notice = "";
}

int16_t random_below(int16_t limit) {
    world.random = world.random * 25173U + 13849U + world.host * 614U;  // Each host has its own sequence.
    return (uint32_t)(uint16_t)(world.random ^ world.random << 7) * (uint16_t)limit >> 16;
}

uint16_t new_id(void) {
    if (world.next_id == INT16_MAX) world.next_id = 2;
    return world.next_id++;
}

const Race* our_race(void) { return &races[world.ship.craft.race]; }
Player* ourselves(void) { return &world.players[world.host]; }

Vector offset_of_track(const Track* track) {
    Place place;
    follow(track, world.now, &place);
    return (Vector){pixel_of((uint32_t)place.x - world.here.x), pixel_of((uint32_t)place.y - world.here.y)};
}

Vector offset_of_pixel(Vector at) { return (Vector){at.x - pixel_of(world.here.x), at.y - pixel_of(world.here.y)}; }

static void cool_weapons(int16_t fields) {
    Ship* ship = &world.ship;
    ship->reload = most(ship->reload - fields, 0);
    if (ship->craft.beam_ticks == 0) return;
    const int16_t left = ship->beam_ends - world.now;
    ship->craft.beam_ticks = left > 0 ? (left + TICK - 1) / TICK : 0;
}

static void begin_tick(void) {
    Ship* ship = &world.ship;
    ++world.ticks;
    if (world.notice_ticks != 0 && --world.notice_ticks == 0) world.notice = "";
    if (world.message_ticks != 0) --world.message_ticks;
    if (world.victory != 0) {
        continue_victory();
    } else if (is_flying(&ship->craft)) {
        fly_ship();
        repair();
        use_energy();
        pass_stargates();
    } else if (ship->craft.state == JUMPING) {
        continue_jump();
    } else {
        continue_death();
    }
    meet_ships();
}

void finish_tick(void) {
    meet_torpedoes();
    tend_bases();
    age_players();
    take_census();
}

bool advance_to(uint16_t now) {
    Track* track = &world.ship.craft.track;
    const uint16_t elapsed = now - world.now;
    const int16_t fields = elapsed < LONGEST_STEP ? elapsed : LONGEST_STEP;
    world.tick_began += elapsed - fields;
    world.now = now;
    turn_ship(fields);
    cool_weapons(fields);
    const bool ticks = (uint16_t)(now - world.tick_began) >= TICK;
    if (ticks) {
        world.tick_began += TICK;
        follow(track, world.tick_began, &track->from);
        track->since = world.tick_began;
    }
    follow(track, now, &world.here);
    if (ticks) begin_tick();
    return ticks;
}
