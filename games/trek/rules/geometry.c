#include "rules/geometry.h"

static const uint16_t sines[91] = {
    0,     1144,  2287,  3430,  4572,  5712,  6850,  7987,  9121,  10252, 11380, 12505, 13626, 14742, 15855, 16962,
    18064, 19161, 20252, 21336, 22415, 23486, 24550, 25607, 26656, 27697, 28729, 29753, 30767, 31772, 32768, 33754,
    34729, 35693, 36647, 37590, 38521, 39441, 40348, 41243, 42126, 42995, 43852, 44695, 45525, 46341, 47143, 47930,
    48703, 49461, 50203, 50931, 51643, 52339, 53020, 53684, 54332, 54963, 55578, 56175, 56756, 57319, 57865, 58393,
    58903, 59396, 59870, 60326, 60764, 61183, 61584, 61966, 62328, 62672, 62997, 63303, 63589, 63856, 64104, 64332,
    64540, 64729, 64898, 65048, 65177, 65287, 65376, 65446, 65496, 65526, 65535};

// The angle whose tangent is the index / 63.
static const int16_t arctangents[64] = {0,  1,  2,  3,  4,  5,  5,  6,  7,  8,  9,  10, 11, 12, 13, 13,
                                        14, 15, 16, 17, 18, 18, 19, 20, 21, 22, 22, 23, 24, 25, 25, 26,
                                        27, 28, 28, 29, 30, 30, 31, 32, 32, 33, 34, 34, 35, 36, 36, 37,
                                        37, 38, 38, 39, 40, 40, 41, 41, 42, 42, 43, 43, 44, 44, 45, 45};

enum { LONGEST_PART = 15000 };

Vector vector(int16_t x, int16_t y) { return (Vector){x, y}; }
Vector plus(Vector a, Vector b) { return (Vector){a.x + b.x, a.y + b.y}; }
Vector minus(Vector a, Vector b) { return (Vector){a.x - b.x, a.y - b.y}; }
Vector pixels_at(const Place* place) { return (Vector){pixel_of(place->x), pixel_of(place->y)}; }

void place_at(Place* place, Vector pixels) {
    place->x = units_of(pixels.x);
    place->y = units_of(pixels.y);
}

int16_t scaled(int16_t value, int16_t numerator, int16_t denominator) {
    const int16_t size = (uint32_t)(uint16_t)magnitude(value) * (uint16_t)numerator / (uint16_t)denominator;
    return value < 0 ? -size : size;
}

static inline uint16_t part(int16_t value) {
    const uint16_t size = magnitude(value);
    return size < LONGEST_PART ? size : LONGEST_PART;
}

int16_t span_of(Vector v) { return part(v.x) + part(v.y); }

int16_t length_of(Vector v) {
    const uint16_t x = part(v.x), y = part(v.y);
    return x > y ? x + (y >> 1) : y + (x >> 1);
}

// 13/16 x 65,536 / 60,000 of the span.
int16_t range_of(Vector offset) {
    const uint16_t span = span_of(offset);
    return span - (span >> 3) + (span >> 7);
}

// 13/16 x 256 / 15,000 of the span.
int16_t impact_of(Vector velocity) { return (uint16_t)span_of(velocity) / 72U; }

int16_t normal_angle(int16_t degrees) {
    while (degrees < 0) degrees += 360;
    while (degrees >= 360) degrees -= 360;
    return degrees;
}

int16_t turn_between(int16_t from, int16_t to) {
    const int16_t turn = normal_angle(to - from);
    return turn > 180 ? turn - 360 : turn;
}

int16_t bearing_of(Vector v) {
    uint16_t x = magnitude(v.x), y = magnitude(v.y);
    if ((x | y) == 0) return 0;
    if ((x | y) >= 1024) {
        x >>= 5;
        y >>= 5;
    }
    int16_t angle = x >= y ? arctangents[(uint16_t)((y << 6) - y) / x] : 90 - arctangents[(uint16_t)((x << 6) - x) / y];
    if (v.x < 0) angle = 180 - angle;
    return v.y < 0 && angle != 0 ? 360 - angle : angle;
}

int16_t times_cosine(int16_t length, int16_t degrees) {
    int16_t angle = normal_angle(degrees);
    if (angle > 180) angle = 360 - angle;
    const int16_t size = ((uint32_t)(uint16_t)length * sines[magnitude(90 - angle)] + 0x8000U) >> 16;
    return angle > 90 ? -size : size;
}

Vector polar(int16_t length, int16_t degrees) {
    return (Vector){times_cosine(length, degrees), times_cosine(length, degrees - 90)};
}

// The sum wraps, as space does, 2,000 million units from a system's middle.
static inline int32_t advanced(int32_t from, int16_t speed, uint16_t steps) {
    if (speed < 0) return (uint32_t)from - (uint32_t)(uint16_t)-speed * steps;
    return (uint32_t)from + (uint32_t)(uint16_t)speed * steps;
}

void follow(const Track* track, uint16_t time, Place* place) {
    const int16_t age = time - track->since;
    const uint16_t fields = age < 0 ? 0 : age;
    const uint16_t steps = (fields << 3) - fields + (fields >> 3);  // 256 to a tick.
    place->x = advanced(track->from.x, track->velocity.x, steps);
    place->y = advanced(track->from.y, track->velocity.y, steps);
}
