// Other players' packets. Nothing in one is trusted, and as little as possible is decoded.
#include "network/format.h"
#include "network/network.h"
#include "rules/rules.h"

// The original does not say how far into its tick it is. Its news is this old, on average, when first heard.
enum { USUAL_AGE = 5, FASTEST_HEARD = 16000 };

static uint16_t sender;
static uint16_t valid_at;  // When the packet's positions were true.
static Contact* contact;   // The sender's ship, if it is in our system.

// 0 for the end word, and for whatever else cannot be read.
static int16_t record_length(const uint16_t* record, const uint16_t* end) {
    if (record >= end) return 0;
    const uint16_t type = record[0] & 0xFF;
    const int16_t room = end - record;
    int16_t length = 0;
    if (type == TORPEDO_RECORD) {
        length = TORPEDO_WORDS;
    } else if ((uint16_t)(type - SHIP_RECORD) < RACE_COUNT) {
        length = SHIP_WORDS;
    } else if ((uint16_t)(type - BASE_RECORD) < RACE_COUNT) {
        length = BASE_WORDS;
    } else if (type == MESSAGE_RECORD && room > MESSAGE_TEXT) {
        length = MESSAGE_TEXT + (record[MESSAGE_TEXT] >> 9) + 1;
    }
    return length <= room ? length : 0;
}

static const uint16_t* find_additions(const uint16_t* record, const uint16_t* end) {
    for (int16_t length; (length = record_length(record, end)) != 0;) record += length;
    const int16_t room = end - record - 1;
    if (room < ADDED_WORDS || *record++ != END || record[ADDED_MARK] != ADDITIONS_MARK) return 0;
    return record[ADDED_LENGTH] >= ADDED_WORDS && record[ADDED_LENGTH] <= (uint16_t)room ? record : 0;
}

static void read_place(const uint16_t* words, Place* place) {
    place->x = read_number(words, PLACE_SCALE);
    place->y = read_number(words + NUMBER_WORDS, PLACE_SCALE);
}

static int16_t read_speed(const uint16_t* words) {
    const int32_t speed = read_number(words, VELOCITY_SCALE);
    return speed > FASTEST_HEARD ? FASTEST_HEARD : speed < -FASTEST_HEARD ? -FASTEST_HEARD : speed;
}

static void read_track(const uint16_t* record, Track* track) {
    read_place(record + POSITION, &track->from);
    track->velocity.x = read_speed(record + VELOCITY);
    track->velocity.y = read_speed(record + VELOCITY + NUMBER_WORDS);
    track->since = valid_at;
}

// When the table is full, the farthest ship makes way for a nearer one.
static Contact* add_contact(const uint16_t* record) {
    static const Contact stranger;
    Track track;
    read_track(record, &track);
    const Vector offset = offset_of_track(&track);
    const int16_t range = range_of(offset);
    Contact* added = world.contacts + world.contact_count;
    if (world.contact_count == MOST_CONTACTS) {
        added = world.contacts;
        EACH_CONTACT(other) {
            if (other->range > added->range) added = other;
        }
        if (added->range <= range) return 0;
    } else {
        ++world.contact_count;
    }
    *added = stranger;
    added->host = sender;
    added->craft.track = track;
    added->craft.health = FULL_HEALTH;
    added->offset = offset;
    added->range = range;
    return added;
}

static inline int16_t shield_level(uint16_t byte) { return byte < STRONGEST_SHIELD ? byte : STRONGEST_SHIELD; }

static void update_contact(const uint16_t* record, int16_t state) {
    Craft* craft = &contact->craft;
    contact->silence = 0;
    if (state == EXPLODING && craft->state != EXPLODING) craft->exploded_at = world.now;
    craft->state = state == EXPLODING || state == CLOAKED ? state : NORMAL;
    craft->race = (record[0] & 0xFF) - SHIP_RECORD;

    const uint16_t* place = record + POSITION;
    const uint16_t stamp = place[0] + place[1] + place[2] + ((place[3] + place[4] + place[5]) << 1) +
                           record[VELOCITY + 1] + record[VELOCITY + 4];
    if (stamp != contact->stamp || (uint16_t)(world.now - craft->track.since) > 2 * TICK) {
        contact->stamp = stamp;
        read_track(record, &craft->track);
    }
    if (state == EXPLODING) {
        craft->beam_ticks = 0;
        return;
    }
    craft->heading = record[DETAIL] < 360 ? record[DETAIL] : 0;
    craft->thrusting = (record[THRUST + 1] | record[THRUST + 4]) != 0;
    craft->shields[FRONT] = shield_level(record[SHIELD_PAIRS] >> 8);
    craft->shields[LEFT] = shield_level(record[SHIELD_PAIRS] & 0xFF);
    craft->shields[RIGHT] = shield_level(record[SHIELD_PAIRS + 1] >> 8);
    craft->shields[REAR] = shield_level(record[SHIELD_PAIRS + 1] & 0xFF);
    craft->beam_ticks = record[BEAM_STATE] & 15;
    if (craft->beam_ticks != 0) craft->beam_angle = bearing_of(vector(record[BEAM_VECTOR], record[BEAM_VECTOR + 1]));
}

static void show_blip(const uint16_t* record) {
    Blip* blip = world.blips;
    while (blip != world.blips + world.blip_count && blip->host != sender) ++blip;
    if (blip == world.blips + MOST_BLIPS) return;
    if (blip == world.blips + world.blip_count) ++world.blip_count;
    Place place;
    read_place(record + POSITION, &place);
    blip->host = sender;
    blip->race = (record[0] & 0xFF) - SHIP_RECORD;
    blip->at = pixels_at(&place);
}

static void read_ship(const uint16_t* record, int16_t system) {
    const int16_t state = record[0] >> 8;
    if (state == VICTORIOUS) declare_winner(sender);
    if (state == EXPLODING || state == GONE)
        report_death(sender, record[DETAIL] < HOST_COUNT ? record[DETAIL] : NO_HOST);
    if (system == world.watched && state == NORMAL) show_blip(record);
    if (system != world.system || state == GONE || state == JUMPING) {
        if (contact) drop_contact(contact);
        contact = 0;
        return;
    }
    if (!contact) contact = add_contact(record);
    if (contact) update_contact(record, state);
}

// A torpedo is sent about thirty times, and one copy is enough to fly it.
static void read_torpedo(const uint16_t* record) {
    const uint16_t id = record[ID], life = record[TORPEDO_TICKS];
    if (!contact || (uint16_t)(contact->newest_torpedo - id) < 32) return;
    contact->newest_torpedo = id;
    EACH_TORPEDO(known) {
        if (known->id == id && known->owner == sender) return;
    }
    Torpedo* torpedo = add_torpedo();
    read_track(record, &torpedo->track);
    torpedo->owner = sender;
    torpedo->id = id;
    torpedo->life = life < TORPEDO_LIFE ? life : TORPEDO_LIFE;
    torpedo->flags = record[DETAIL] == PLASMA_PICTURE ? IN_SIGHT | PLASMA : IN_SIGHT;
}

static Base* find_base(uint16_t owner, uint16_t id) {
    EACH_BASE(base) {
        if (base->id == id && base->owner == owner) return base;
    }
    return 0;
}

static void read_base(const uint16_t* record) {
    const uint16_t owner = record[OWNER] >> 8, state = record[0] >> 8;
    if (owner != world.host && (owner != sender || record[DETAIL] != (uint16_t)world.system)) return;
    Base* base = find_base(owner, record[ID]);
    if (owner == world.host) {
        if (base && state == EXPLODING) explode_base(base);
        return;
    }
    if (!base) {
        if (state == GONE || state == EXPLODING || !(base = add_base())) return;
        base->owner = owner;
        base->id = record[ID];
        base->race = (record[0] & 0xFF) - BASE_RECORD;
        read_place(record + BASE_POSITION, &base->place);
    }
    if (state == EXPLODING) {
        explode_base(base);
    } else if (state == GONE) {
        if (is_standing(base) && record[BASE_STOCK] == world.host) adopt_base(base);
        base->state = GONE;
    } else if (is_standing(base)) {
        base->ticks = 0;
    }
}

static void read_message(const uint16_t* record) {
    Player* player = &world.players[sender];
    if (record[MESSAGE_SERIAL] == player->message_serial || !works(RADIO)) return;
    player->message_serial = record[MESSAGE_SERIAL];
    const uint16_t* text = record + MESSAGE_TEXT;
    const int16_t length = least(*text >> 8, LINE_LENGTH);
    char* line = new_log_line();
    for (int16_t place = 1; place <= length; ++place) {
        const uint16_t letter = place & 1 ? *text++ & 0xFF : *text >> 8;
        *line++ = letter >= ' ' && letter <= '~' ? letter : ' ';
    }
    *line = 0;
}

static void read_records(const uint16_t* record, const uint16_t* end) {
    for (int16_t length; (length = record_length(record, end)) != 0; record += length) {
        const uint16_t type = record[0] & 0xFF;
        if (type == MESSAGE_RECORD) {
            read_message(record);
        } else if (type == TORPEDO_RECORD) {
            read_torpedo(record);
        } else if (type >= BASE_RECORD) {
            read_base(record);
        }
    }
}

static void read_additions(const uint16_t* added, Player* player) {
    valid_at = world.now - (added[ADDED_AGE] < 2 * TICK ? added[ADDED_AGE] : 0);
    player->flags = added[ADDED_FLAGS] & (COMPUTER | UNDER_TRUCE);
    player->kills = added[ADDED_KILLS] & INT16_MAX;
    player->name[0] = added[ADDED_NAME];
    player->name[1] = added[ADDED_NAME + 1];
    player->name[2] = added[ADDED_NAME + 2];
    player->name[3] = added[ADDED_NAME + 3];
    if (added[ADDED_FLAGS] & HAS_WON) declare_winner(sender);
}

// Its three initials are followed by '79.
static void read_initials(const uint16_t* ship, Player* player) {
    valid_at = world.now - USUAL_AGE;
    player->flags = FROM_1979;
    player->name[0] = ship[INITIALS] << 8 | ship[INITIALS + 1] >> 8;
    player->name[1] = ship[INITIALS + 1] << 8 | '\'';
    player->name[2] = '7' << 8 | '9';
    player->name[3] = 0;
}

static bool is_game_packet(const uint16_t* packet, int16_t length) {
    if (length < HEADER_WORDS + SHIP_WORDS || length > LONGEST_PACKET || packet[2] != UNIVERSE_KEY) return false;
    if (packet[1] != GAME_TYPE && packet[1] != PRIVATE_TYPE && packet[1] != OTHER_GAME_TYPE) return false;
    return (uint16_t)(packet[SYSTEM_WORD] - 1) < SYSTEM_COUNT &&
           (uint16_t)((packet[HEADER_WORDS] & 0xFF) - SHIP_RECORD) < RACE_COUNT;
}

void receive_packet(const uint16_t* packet, int16_t length) {
    if (!is_game_packet(packet, length)) return;
    sender = packet[0] & 0xFF;
    if (sender == NO_HOST || sender == world.host) return;
    const uint16_t *ship = packet + HEADER_WORDS, *records = ship + SHIP_WORDS, *end = packet + length;
    const uint16_t* added = find_additions(records, end);
    const int16_t system = packet[SYSTEM_WORD];

    Player* player = hear_from(sender);
    const int16_t last_system = player->system;
    player->system = system;
    if (added) {
        read_additions(added, player);
    } else {
        read_initials(ship, player);
        if (system != last_system) take_census();  // Room must be made for it at once.
    }

    contact = system == world.system || last_system == world.system ? contact_of(sender) : 0;
    read_ship(ship, system);
    if (contact && records != end && *records == END) contact->newest_torpedo = 0;  // Its IDs may start again.
    read_records(records, end);
    if (!added) return;
    read_records(added + added[ADDED_LENGTH], end);
    if (!contact) return;
    contact->craft.health = added[ADDED_HEALTH] < FULL_HEALTH ? added[ADDED_HEALTH] : FULL_HEALTH;
    contact->craft.hits = added[ADDED_HITS];
}
