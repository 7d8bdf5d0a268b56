// The fixed objects: fifteen star systems, and the bodies in each.
#pragma once

#include "rules/geometry.h"

enum { SYSTEM_COUNT = 15, MOST_BODIES = 22 };
enum { FIRST_STAR = 7, FIRST_PLANET = 14, ASTEROIDS = 19, STARGATE = 20 };

typedef struct {
    int16_t kind;
    Vector at;  // In pixels.
} Body;

typedef struct {
    const char* name;
    Vector on_map;
    const Body* bodies;  // Stargates first.
    int16_t body_count;
    int16_t gate_count;
} StarSystem;

// They are numbered from 1.
extern const StarSystem star_systems[SYSTEM_COUNT + 1];
