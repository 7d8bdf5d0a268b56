#include "rules/races.h"

// clang-format off
const Race races[RACE_COUNT] = {
    //               turn thrust power hull   torpedoes    beam                    bases  gate     gravity
    {"Terran",  't', 20,  98,    80,   1200,  32, 4, 7031, 200, 6,  10, 57, 4, 15, 4,     229, 10, 19},
    {"Klingon", 'k', 40,  98,    80,   1000,  15, 2, 7031, 250, 2,  14, 42, 6, 0,  3,     412, 10, 28},
    {"Romulan", 'r', 10,  195,   120,  1400,  45, 8, 4688, 160, 10, 10, 75, 6, 50, 6,     458, 20, 28},
};
// clang-format on
