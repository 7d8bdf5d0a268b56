// What the three kinds of ship are good at.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { TERRAN, KLINGON, ROMULAN, RACE_COUNT };

typedef struct {
    const char* name;
    char letter;
    int16_t turn;       // Degrees a tick.
    int16_t thrust;     // Velocity gained a tick.
    int16_t power;      // Hundredths of energy gained a tick.
    int16_t hull;       // Damage survived.
    int16_t torpedoes;  // Carried.
    int16_t reload;     // Ticks.
    int16_t torpedo_speed;
    int16_t beam_range;  // As range_of measures.
    int16_t beam_ticks;
    int16_t beam_power;
    int16_t beam_angle;      // Half the cone at point-blank range,
    int16_t beam_narrowing;  // and the range over which it loses a degree.
    int16_t beam_spread;     // How wide the original draws it.
    int16_t bases;           // Carried.
    int16_t gate_reach;      // Pixels.
    int16_t gate_tolerance;  // Degrees.
    int16_t gravity_scale;   // 256ths of a step in a gravity well, for each pixel.
} Race;

extern const Race races[RACE_COUNT];
