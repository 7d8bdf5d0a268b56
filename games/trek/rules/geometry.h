// Trek's measures of space and time. x runs right and y up; angles are whole degrees, anticlockwise from x.
//
//   Place      the original's units, in 32 bits
//   pixel      65,536 units, so that a place's high word is its pixel
//   velocity   256 units a tick
//   time       display fields, which wrap; a tick of the rules is 36 of them
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { TICK = 36 };

typedef struct {
    int16_t x, y;
} Vector;

typedef struct {
    int32_t x, y;
} Place;

// Something in straight flight. It can be followed for 120 ticks with no upkeep.
typedef struct {
    Place from;
    Vector velocity;
    uint16_t since;
} Track;

static inline int16_t magnitude(int16_t value) { return value < 0 ? -value : value; }
static inline int16_t least(int16_t a, int16_t b) { return a < b ? a : b; }
static inline int16_t most(int16_t a, int16_t b) { return a > b ? a : b; }
static inline int16_t pixel_of(int32_t units) { return (int16_t)(units >> 16); }
static inline int32_t units_of(int16_t pixels) { return (int32_t)((uint32_t)(uint16_t)pixels << 16); }

Vector vector(int16_t x, int16_t y);
Vector plus(Vector a, Vector b);
Vector minus(Vector a, Vector b);
Vector pixels_at(const Place* place);
void place_at(Place* place, Vector pixels);

// value x numerator / denominator, whose product may need 32 bits. The last two are not negative.
int16_t scaled(int16_t value, int16_t numerator, int16_t denominator);

// |x| + |y|, up to 30,000.
int16_t span_of(Vector v);
// The larger part plus half the smaller, which is how the rules measure a ship's speed.
int16_t length_of(Vector v);
// The rules' distance d for an offset in pixels, and their relative speed u for a velocity.
int16_t range_of(Vector offset);
int16_t impact_of(Vector velocity);

// To 0..359, from within two turns of that.
int16_t normal_angle(int16_t degrees);
// The shorter way round, from -179 to 180.
int16_t turn_between(int16_t from, int16_t to);
int16_t bearing_of(Vector v);
int16_t times_cosine(int16_t length, int16_t degrees);
Vector polar(int16_t length, int16_t degrees);

void follow(const Track* track, uint16_t time, Place* place);
