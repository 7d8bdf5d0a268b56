// All that one machine knows of the game. It owns its ship, torpedoes and bases; the rest is hearsay.
#pragma once

#include "rules/geometry.h"
#include "rules/races.h"
#include "rules/universe.h"

enum { MOST_CONTACTS = 32, MOST_TORPEDOES = 80, MOST_BASES = 40, MOST_OWN_BASES = 18, MOST_BLIPS = 12 };
enum { HOST_COUNT = 256, NAME_LENGTH = 8, LINE_LENGTH = 59, LOG_LINES = 4 };

// The states of ships and bases, with the numbers that they have in packets.
enum { NORMAL, JUMPING, EXPLODING, GONE, TOUCHING, CLOAKED, VICTORIOUS, CAPTURED };

enum { FRONT, LEFT, REAR, RIGHT, SIDE_COUNT, STRONGEST_SHIELD = 4 };

// The parts of a ship that can break.
enum {
    WARP_DRIVE,
    IMPULSE,
    STEERING,
    SHIELDS,
    POWER_PLANT,
    PHASERS,
    TUBES,
    RADIO,
    SHORT_SCAN,
    LONG_SCAN,
    MAP,
    VELOCITY_GAUGE,
    ENERGY_GAUGE,
    PART_COUNT
};

enum { FULL_ENERGY = 10000, FULL_THROTTLE = 100, WARP_SPEED = 3047, FULL_HEALTH = 32 };

// A ship as others see it.
typedef struct {
    Track track;
    int16_t race;
    int16_t state;
    int16_t heading;
    int16_t shields[SIDE_COUNT];
    int16_t beam_ticks;  // 0 unless the phasers are firing.
    int16_t beam_angle;
    int16_t health;  // Up to FULL_HEALTH.
    uint16_t hits;   // Counts those taken.
    bool thrusting;
    uint16_t exploded_at;
} Craft;

typedef struct {
    Craft craft;
    int16_t wanted_heading;
    int16_t turn_credit;
    int16_t aim;
    int16_t throttle;
    bool throttle_fades;
    int16_t warp_drag;  // Ticks for which thrust has been fighting the warp barrier.
    Vector thrust;
    Vector pull;
    int16_t energy;  // Hundredths.
    int16_t damage;
    int16_t broken[PART_COUNT];
    int16_t torpedoes;
    int16_t bases;
    uint16_t beam_ends;
    int16_t reload;     // Fields.
    int16_t countdown;  // Ticks left of a jump, or of being dead.
    int16_t recall;     // Ticks until a jump to one of our bases,
    int16_t recall_to;  // in this system.
    int16_t truce;      // Ticks for which computer players leave a new ship alone.
    uint16_t killer;
    bool docked;
} Ship;

// Another ship in our system.
typedef struct {
    Craft craft;
    uint16_t host;
    int16_t silence;  // Ticks since it was heard.
    uint16_t stamp;   // Changes when its position does, which spares decoding the same one three times.
    uint16_t newest_torpedo;
    bool touching;
    Vector offset;  // From us, at the last tick.
    int16_t range;
    void* view;  // For the screen's own use.
} Contact;

typedef struct {
    Track track;
    uint16_t owner, id;
    int16_t life;   // Ticks.
    int16_t sleep;  // Ticks before it could reach anything.
    uint16_t flags;
} Torpedo;

enum { PLASMA = 1, TORPEDO_TOUCHING = 2, IN_SIGHT = 4, NEARBY = 8, TORPEDO_OCTANT = 16 };

// One of ours, anywhere, or another player's in our system.
typedef struct {
    Place place;
    uint16_t owner, id;
    int16_t race;
    int16_t system;
    int16_t state;
    int16_t stock;
    bool builds;
    int16_t damage;
    int16_t ticks;  // Since it was heard of; or for one of ours, since it exploded.
    uint16_t attacker;
    bool touching;
    uint16_t exploded_at;
} Base;

enum { FROM_1979 = 1, COMPUTER = 2, UNDER_TRUCE = 4, HAS_WON = 8 };

// Anyone on the cable, in any system.
typedef struct {
    int16_t presence;  // Ticks until they are forgotten; 0 for nobody.
    int16_t system;
    uint16_t flags;
    int16_t kills;
    int16_t mourning;  // Ticks for which news of their death is old news.
    uint16_t message_serial;
    uint16_t name[NAME_LENGTH / 2];  // Two characters a word.
} Player;

// Who is where, counted once a tick.
typedef struct {
    int16_t total;
    int16_t ships[SYSTEM_COUNT + 1];  // Not counting ours.
    int16_t person_at;                // A system with a person in it, or 0.
    int16_t originals, originals_here;
    int16_t rank, rank_here;  // How many have a better claim than we to room in the original's table.
} Census;

// A ship on a base's long scan.
typedef struct {
    uint16_t host;
    int16_t race;
    Vector at;
} Blip;

typedef struct {
    uint16_t now, tick_began;
    uint16_t ticks;
    uint16_t random;
    uint16_t host;
    uint16_t next_id;
    int16_t system;
    Place here;  // Our ship, now.
    Ship ship;
    int16_t next_race;
    int16_t deaths;
    bool has_quit;
    int16_t victory;  // Ticks left of the pause after a win,
    uint16_t winner;  // by this host.

    int16_t watched;  // The system whose base is scanning for us, or 0,
    int16_t watch_ticks;
    int16_t blip_count;
    Blip blips[MOST_BLIPS];

    const char* notice;  // For the status line.
    int16_t notice_ticks;
    uint16_t lines_logged;
    char log[LOG_LINES][LINE_LENGTH + 1];
    char message[LINE_LENGTH + 1];  // Ours, while it is being sent.
    uint16_t message_serial;
    int16_t message_ticks;

    Census census;
    int16_t contact_count, torpedo_count, base_count;
    uint16_t lowest_host, highest_host;
    Contact contacts[MOST_CONTACTS];
    Torpedo torpedoes[MOST_TORPEDOES];  // Oldest first, as are
    Base bases[MOST_BASES];             // the bases.
    Player players[HOST_COUNT];         // By host, with us among them.
} World;

extern World world;

#define EACH_CONTACT(each) \
    for (Contact* each = world.contacts, *end_ = each + world.contact_count; each != end_; ++each)
#define EACH_TORPEDO(each) \
    for (Torpedo* each = world.torpedoes, *end_ = each + world.torpedo_count; each != end_; ++each)
#define EACH_BASE(each) for (Base* each = world.bases, *end_ = each + world.base_count; each != end_; ++each)
#define EACH_PLAYER(each)                                                                                  \
    for (Player* each = world.players + world.lowest_host, *end_ = world.players + world.highest_host + 1; \
         each != end_; ++each)
#define EACH_BODY(each, system)                                                                                        \
    for (const Body *each = star_systems[system].bodies, *end_ = each + star_systems[system].body_count; each != end_; \
         ++each)

static inline bool is_flying(const Craft* craft) { return craft->state == NORMAL || craft->state == CLOAKED; }
static inline bool is_standing(const Base* base) { return base->state == NORMAL || base->state == CAPTURED; }
static inline bool works(int16_t part) { return world.ship.broken[part] == 0; }
