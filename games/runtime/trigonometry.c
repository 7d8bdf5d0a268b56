#include <alto/fixed.h>
#include <internal/machine.h>

enum { QUARTER_TURN = 0x4000, HALF_TURN = 0x8000 };

// A quarter turn in 128 steps. The last is repeated, so that each has one after it.
static const unsigned sines[] = {
    0,     201,   402,   603,   804,   1005,  1205,  1406,  1606,  1806,  2006,  2205,  2404,  2603,  2801,
    2999,  3196,  3393,  3590,  3786,  3981,  4176,  4370,  4563,  4756,  4948,  5139,  5330,  5520,  5708,
    5897,  6084,  6270,  6455,  6639,  6823,  7005,  7186,  7366,  7545,  7723,  7900,  8076,  8250,  8423,
    8595,  8765,  8935,  9102,  9269,  9434,  9598,  9760,  9921,  10080, 10238, 10394, 10549, 10702, 10853,
    11003, 11151, 11297, 11442, 11585, 11727, 11866, 12004, 12140, 12274, 12406, 12537, 12665, 12792, 12916,
    13039, 13160, 13279, 13395, 13510, 13623, 13733, 13842, 13949, 14053, 14155, 14256, 14354, 14449, 14543,
    14635, 14724, 14811, 14896, 14978, 15059, 15137, 15213, 15286, 15357, 15426, 15493, 15557, 15619, 15679,
    15736, 15791, 15843, 15893, 15941, 15986, 16029, 16069, 16107, 16143, 16176, 16207, 16235, 16261, 16284,
    16305, 16324, 16340, 16353, 16364, 16373, 16379, 16383, 16384, 16384};

// The angles whose tangents are 0 to 1, in 64 steps.
static const unsigned arctangents[] = {0,    163,  326,  489,  651,  813,  975,  1136, 1297, 1457, 1617, 1775, 1933,
                                       2090, 2246, 2401, 2555, 2708, 2860, 3010, 3159, 3307, 3453, 3599, 3742, 3884,
                                       4025, 4164, 4302, 4438, 4572, 4705, 4836, 4966, 5094, 5220, 5344, 5467, 5589,
                                       5708, 5826, 5943, 6058, 6171, 6282, 6392, 6500, 6607, 6712, 6815, 6917, 7018,
                                       7117, 7214, 7310, 7405, 7498, 7589, 7679, 7768, 7856, 7942, 8026, 8110, 8192};

Fraction sine(Angle angle) {
    unsigned folded = angle & (HALF_TURN - 1);
    if (folded > QUARTER_TURN) folded = HALF_TURN - folded;
    const unsigned* step = sines + (folded >> 7);
    const int size = step[0] + (((step[1] - step[0]) * (folded & 127) + 64) >> 7);
    return angle < HALF_TURN ? size : -size;
}

Fraction cosine(Angle angle) { return sine(angle + QUARTER_TURN); }

static Angle within_octant(unsigned shorter, unsigned longer) {
    if (shorter == longer) return longer == 0 ? 0 : QUARTER_TURN / 2;
    const unsigned tangent = short_quotient((unsigned long)shorter << 16, longer);
    const unsigned* step = arctangents + (tangent >> 10);
    return step[0] + (((step[1] - step[0]) * (tangent >> 2 & 255) + 128) >> 8);
}

Angle angle_of(int x, int y) {
    const unsigned across = magnitude(x), up = magnitude(y);
    Angle angle = up <= across ? within_octant(up, across) : QUARTER_TURN - within_octant(across, up);
    if (x < 0) angle = HALF_TURN - angle;
    return y < 0 ? -angle : angle;
}
