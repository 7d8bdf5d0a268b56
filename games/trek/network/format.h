// The layout of a packet. Up to the end word it is Trek 2.1's, which reads no further.
//
//   header, ship, torpedoes and bases by rising ID, perhaps a message, END
//   our additions, more bases, END
#pragma once

#include <stdint.h>

// The original takes packets of the first two types. The third is for ships that its table has no room for.
enum { GAME_TYPE = 0x1000, OTHER_GAME_TYPE = 0x9000, PRIVATE_TYPE = 0x1001, UNIVERSE_KEY = 0x6215 };
enum { HEADER_WORDS = 4, END = 0, SHIP_ID = 1 };

// The low byte of a record's first word. Ships and bases add their race.
enum { SHIP_RECORD = 1, TORPEDO_RECORD = 4, BASE_RECORD = 0x40, MESSAGE_RECORD = 0x64 };

// Where things are in a record. Pairs of numbers take six words.
enum { DETAIL = 1, OWNER = 2, ID = 3, THRUST = 4, VELOCITY = 10, POSITION = 16 };
enum { SHIELD_PAIRS = 22, INITIALS = 24, BEAM_VECTOR = 26, BEAM_STATE = 28, SHIP_WORDS = 29 };
enum { TORPEDO_TICKS = 22, TORPEDO_WORDS = 23, PLASMA_PICTURE = 8, TORPEDO_NEWS_TICKS = 10 };
enum { BASE_STOCK = 4, BASE_POSITION = 5, BASE_WORDS = 11, BASE_BUILDS = 0x8000 };
enum { MESSAGE_SERIAL = 1, MESSAGE_TEXT = 2 };

// Our additions. A later version may make them longer, and says so in ADDED_LENGTH.
enum { ADDED_MARK, ADDED_LENGTH, ADDED_AGE, ADDED_FLAGS, ADDED_KILLS, ADDED_HEALTH, ADDED_HITS, ADDED_NAME };
enum { ADDED_WORDS = ADDED_NAME + 4, ADDITIONS_MARK = 0xA170 };

// A number is three words: sign and exponent, then a 32-bit mantissa. `scale` is the power of two that a unit of the
// integer stands for. What is too large to read becomes the largest integer of its sign.
enum { PLACE_SCALE = 0, VELOCITY_SCALE = 8, NUMBER_WORDS = 3 };
void write_number(uint16_t* words, int32_t value, int16_t scale);
int32_t read_number(const uint16_t* words, int16_t scale);
