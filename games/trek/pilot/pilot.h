// Computer players, and the help that a person gets from the same skills. They work the ship only through its controls.
#pragma once

#include "rules/world.h"

enum { NOVICE = 1, VETERAN, ACE };

typedef struct {
    int16_t skill;
    uint16_t quarry;  // A host.
    int16_t destination;
    int16_t journey, leg_ends_at, course;  // The next jump, and what it was planned for.
    const Body* gate;
    int16_t leg_ticks;
    bool on_final_run;
    int16_t orbit;                              // Which way it circles its quarry: 1 or -1.
    int16_t phaser_patience, torpedo_patience;  // Ticks before it fires again.
    int16_t boredom;
    bool fleeing;
    int16_t quiet_ticks;
    int16_t kills_seen, deaths_seen;
} Pilot;

extern Pilot pilot;

// pilot.c: once a tick
void fly_as_computer(void);

// navigation.c: each is called once a tick for as long as it is wanted
void match_velocity(Vector wanted);
// Sets `wanted` and returns true if the ship is, or soon will be, too deep in a gravity well.
bool escape_hazard(Vector* wanted);
void approach(Vector offset, int16_t top_speed);
void travel_to(int16_t system);
const Body* nearest_gate(void);

// tactics.c
Contact* nearest_enemy(void);
int16_t bearing_in(const Contact* contact, int16_t ticks);
int16_t torpedo_bearing(const Contact* contact);
void manage_shields(int16_t strongest);

// chatter.c
const char* computer_name(uint16_t host);
enum { ON_HUNTING, ON_FLEEING, ON_KILLING, ON_DYING, ON_LEAVING };
void remark(int16_t occasion, uint16_t about);
