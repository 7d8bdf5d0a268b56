// Who is playing, where they are, and how they are doing.
#include "rules/rules.h"

// A busy machine only samples the packets from other systems, so it is slow to forget their senders.
enum { MEMORY_TICKS = 40, MOURNING_TICKS = 17 };

void set_name(const char* name) {
    uint16_t* packed = ourselves()->name;
    for (int16_t pair = 0; pair < NAME_LENGTH / 2; ++pair) {
        const uint16_t first = *name != 0 ? *name++ : 0, second = *name != 0 ? *name++ : 0;
        packed[pair] = first << 8 | second;
    }
}

void name_of(uint16_t host, char name[NAME_LENGTH + 1]) {
    const uint16_t* packed = world.players[host].name;
    for (int16_t place = 0; place < NAME_LENGTH; ++place) {
        const uint16_t letter = (place & 1 ? *packed++ : *packed >> 8) & 0xFF;
        if (letter == 0 && place != 0) break;
        *name++ = letter >= ' ' && letter <= '~' ? letter : '?';
    }
    *name = 0;
}

Player* hear_from(uint16_t host) {
    static const Player stranger;
    Player* player = &world.players[host];
    if (player->presence == 0) {
        *player = stranger;
        if (host < world.lowest_host) world.lowest_host = host;
        if (host > world.highest_host) world.highest_host = host;
    }
    player->presence = MEMORY_TICKS;
    return player;
}

Contact* contact_of(uint16_t host) {
    EACH_CONTACT(contact) {
        if (contact->host == host) return contact;
    }
    return 0;
}

void drop_contact(Contact* contact) { *contact = world.contacts[--world.contact_count]; }

// A death is in every packet for seconds on end, and counts once.
void report_death(uint16_t victim, uint16_t killer) {
    Player* player = &world.players[victim];
    if (player->mourning != 0 && victim != world.host) return;
    player->mourning = MOURNING_TICKS;
    const bool known = killer == world.host || world.players[killer].presence != 0;
    if (killer == world.host || (known && (world.players[killer].flags & FROM_1979))) ++world.players[killer].kills;
    if (killer == world.host) notify("A kill!");
    if (player->system != world.system && victim != world.host && world.census.total >= CROWD) return;
    log_event(known ? "% was destroyed by %" : "% is no more", victim, killer);
}

void age_players(void) {
    if (world.ship.truce != 0) --world.ship.truce;
    EACH_PLAYER(player) {
        if (player->presence == 0) continue;
        --player->presence;
        if (player->mourning != 0) --player->mourning;
    }
}

// People come before computers, and then low host numbers before high.
static bool outranks(const Player* player, const Player* us) {
    const uint16_t theirs = player->flags & COMPUTER, ours = us->flags & COMPUTER;
    return theirs != ours ? theirs < ours : player < us;
}

void take_census(void) {
    static const Census empty;
    Census* census = &world.census;
    const Player* us = ourselves();
    *census = empty;
    EACH_PLAYER(player) {
        if (player->presence == 0) continue;
        ++census->total;
        ++census->ships[player->system];
        if (!(player->flags & COMPUTER)) census->person_at = player->system;
        if (!(player->flags & FROM_1979)) continue;
        ++census->originals;
        census->originals_here += player->system == world.system;
    }
    if (census->originals == 0) return;
    EACH_PLAYER(player) {
        if (player->presence == 0 || (player->flags & FROM_1979) || !outranks(player, us)) continue;
        ++census->rank;
        census->rank_here += player->system == world.system;
    }
}
