// Arithmetic for a machine with no floating point.
#pragma once

long multiply(int a, int b);               // The whole product.
int multiply_divide(int a, int b, int c);  // a * b / c through 32 bits, towards zero. The result must fit.
unsigned square_root(unsigned long x);     // Rounded down.
unsigned distance(int dx, int dy);         // Rounded down.

// A whole turn is 65536, so angles wrap by themselves, and (int)(a - b) is the shorter way round.
typedef unsigned Angle;
#define DEGREES(degrees) ((Angle)((degrees)*65536L / 360))

// From -2 to 2, where UNIT is 1.
typedef int Fraction;
enum { UNIT = 16384 };

Fraction sine(Angle angle);  // Both are within 2 / UNIT.
Fraction cosine(Angle angle);
int scale(int value, Fraction by);  // Rounded: scale(radius, cosine(angle)).
Angle angle_of(int x, int y);       // From +x towards +y, within 0.02 degrees. 0 for (0, 0).

// 16 bits on each side of the point. Add, subtract and compare them as they are.
typedef long Fixed;
#define FIXED(whole) ((Fixed)(whole)*65536L)
static inline int fixed_floor(Fixed x) { return (int)(x >> 16); }
static inline int fixed_round(Fixed x) { return (int)((x + 0x8000L) >> 16); }
Fixed fixed_multiply(Fixed a, Fixed b);  // Both round towards zero, and the result must fit.
Fixed fixed_divide(Fixed a, Fixed b);
