// Our whole state, as a packet.
#include "network/format.h"
#include "network/network.h"
#include "rules/rules.h"

// What may still have to follow the torpedoes and bases: the longest message, our additions and two end words.
enum { TAIL_WORDS = MESSAGE_TEXT + (LINE_LENGTH + 1) / 2 + ADDED_WORDS + 2 };

static uint16_t* next;
static const uint16_t* records_end;

// Returns null if there is no room.
static uint16_t* begin_record(int16_t words, uint16_t first_word, uint16_t owner, uint16_t id) {
    uint16_t* record = next;
    if (records_end - record < words) return 0;
    next += words;
    record[0] = first_word;
    record[OWNER] = owner << 8;
    record[ID] = id;
    return record;
}

static void write_place(uint16_t* words, const Place* place) {
    write_number(words, place->x, PLACE_SCALE);
    write_number(words + NUMBER_WORDS, place->y, PLACE_SCALE);
}

static void write_velocity(uint16_t* words, Vector velocity) {
    write_number(words, velocity.x, VELOCITY_SCALE);
    write_number(words + NUMBER_WORDS, velocity.y, VELOCITY_SCALE);
}

static void write_motion(uint16_t* record, Vector thrust, const Track* track) {
    Place place;
    follow(track, world.tick_began, &place);
    write_velocity(record + THRUST, thrust);
    write_velocity(record + VELOCITY, track->velocity);
    write_place(record + POSITION, &place);
}

static void write_initials(uint16_t* words) {
    char name[NAME_LENGTH + 1];
    name_of(world.host, name);
    uint16_t initials[3] = {' ', ' ', ' '};
    for (int16_t place = 0; place < 3 && name[place] != 0; ++place) initials[place] = name[place];
    words[0] = our_race()->letter << 8 | initials[0];
    words[1] = initials[1] << 8 | initials[2];
}

static void write_beam(uint16_t* record, const Craft* craft) {
    record[BEAM_VECTOR] = record[BEAM_VECTOR + 1] = record[BEAM_STATE] = 0;
    if (craft->beam_ticks == 0) return;
    const Vector beam = polar(our_race()->beam_range, craft->beam_angle);
    record[BEAM_VECTOR] = beam.x;
    record[BEAM_VECTOR + 1] = beam.y;
    const uint16_t spread = our_race()->beam_spread;
    record[BEAM_STATE] = (magnitude(beam.x) > magnitude(beam.y) ? spread << 4 : spread << 10) | craft->beam_ticks;
}

static void write_ship(void) {
    const Craft* craft = &world.ship.craft;
    uint16_t* record = begin_record(SHIP_WORDS, craft->state << 8 | (SHIP_RECORD + craft->race), world.host, SHIP_ID);
    record[DETAIL] = craft->state == EXPLODING || craft->state == GONE ? world.ship.killer : craft->heading;
    // The throttle's setting is sent before the tick has acted on it, so that others see the flame at once.
    Vector thrust = world.ship.thrust;
    if (craft->thrusting != ((thrust.x | thrust.y) != 0)) thrust = polar(2 * craft->thrusting, craft->heading);
    write_motion(record, thrust, &craft->track);
    record[SHIELD_PAIRS] = craft->shields[FRONT] << 8 | craft->shields[LEFT];
    record[SHIELD_PAIRS + 1] = craft->shields[RIGHT] << 8 | craft->shields[REAR];
    write_initials(record + INITIALS);
    write_beam(record, craft);
}

// The first word's state keeps the original from counting a hit twice, and so changes after launch as its own does.
static void write_torpedo(const Torpedo* torpedo) {
    const uint16_t state = (int16_t)(world.now - torpedo->track.since) < TICK ? TOUCHING : NORMAL;
    uint16_t* record = begin_record(TORPEDO_WORDS, state << 8 | TORPEDO_RECORD, world.host, torpedo->id);
    if (!record) return;
    record[DETAIL] = torpedo->flags & PLASMA ? PLASMA_PICTURE : torpedo->flags / TORPEDO_OCTANT;
    write_motion(record, vector(0, 0), &torpedo->track);
    record[TORPEDO_TICKS] = torpedo->life;
}

static void write_base(const Base* base, int16_t state) {
    uint16_t* record = begin_record(BASE_WORDS, state << 8 | (BASE_RECORD + base->race), base->owner, base->id);
    if (!record) return;
    record[DETAIL] = base->system;
    record[BASE_STOCK] =
        state == EXPLODING || state == GONE ? base->attacker : (uint16_t)base->stock | (base->builds ? BASE_BUILDS : 0);
    write_place(record + BASE_POSITION, &base->place);
}

static bool is_first_in_system(const Base* base) {
    for (const Base* other = world.bases; other != base; ++other) {
        if (other->owner == world.host && other->system == base->system) return false;
    }
    return true;
}

static bool is_public(const Base* base) {
    return world.census.originals == 0 || (bases_shown_to_originals() && is_first_in_system(base));
}

// Writes our public bases from `base` on, up to an ID, and returns the first that is left.
static const Base* write_bases_below(const Base* base, uint16_t id) {
    for (const Base* end = world.bases + world.base_count; base != end; ++base) {
        if (base->owner != world.host || !is_public(base)) continue;
        if (base->id > id) break;
        write_base(base, base->state);
    }
    return base;
}

static void write_torpedoes_and_bases(void) {
    const Base* base = world.bases;
    EACH_TORPEDO(torpedo) {
        if (torpedo->owner != world.host) continue;
        if ((uint16_t)(world.now - torpedo->track.since) >= TORPEDO_NEWS_TICKS * TICK) continue;
        base = write_bases_below(base, torpedo->id);
        write_torpedo(torpedo);
    }
    write_bases_below(base, UINT16_MAX);
}

// Each such record takes a place in the table of every original but the owner, so only originals get them in the open.
static void write_demolitions(bool for_originals) {
    EACH_BASE(base) {
        if (base->owner == world.host || base->attacker != world.host || !is_standing(base)) continue;
        if (((world.players[base->owner].flags & FROM_1979) != 0) == for_originals) write_base(base, EXPLODING);
    }
}

static void write_message(void) {
    int16_t length = 0;
    while (world.message[length] != 0) ++length;
    *next++ = MESSAGE_RECORD;
    *next++ = world.message_serial;
    *next++ = length << 8 | world.message[0];
    for (int16_t place = 1; place < length; place += 2) *next++ = world.message[place] << 8 | world.message[place + 1];
}

static void write_additions(void) {
    const Player* us = ourselves();
    next[ADDED_MARK] = ADDITIONS_MARK;
    next[ADDED_LENGTH] = ADDED_WORDS;
    next[ADDED_AGE] = world.now - world.tick_began;
    next[ADDED_FLAGS] = us->flags | (world.ship.truce != 0 ? UNDER_TRUCE : 0) |
                        (world.victory > 4 && world.winner == world.host ? HAS_WON : 0);
    next[ADDED_KILLS] = us->kills;
    next[ADDED_HEALTH] = world.ship.craft.health;
    next[ADDED_HITS] = world.ship.craft.hits;
    for (int16_t pair = 0; pair < NAME_LENGTH / 2; ++pair) next[ADDED_NAME + pair] = us->name[pair];
    next += ADDED_WORDS;
}

int16_t compose_packet(uint16_t packet[LONGEST_PACKET]) {
    if (world.ship.craft.state == GONE && world.ship.countdown == 0) return 0;
    packet[0] = (uint16_t)SHARED_ADDRESS << 8 | world.host;
    packet[1] = shown_to_originals() ? GAME_TYPE : PRIVATE_TYPE;
    packet[2] = UNIVERSE_KEY;
    packet[SYSTEM_WORD] = world.system;
    next = packet + HEADER_WORDS;
    records_end = packet + LONGEST_PACKET - TAIL_WORDS;
    write_ship();
    write_torpedoes_and_bases();
    write_demolitions(true);
    if (world.message_ticks != 0) write_message();
    *next++ = END;

    write_additions();
    records_end = packet + LONGEST_PACKET - 1;
    write_demolitions(false);
    EACH_BASE(base) {
        if (base->owner == world.host && !is_public(base)) write_base(base, base->state);
    }
    *next++ = END;
    return next - packet;
}
