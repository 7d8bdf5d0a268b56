// What computer players are called, and what they say.
#include "pilot/pilot.h"
#include "rules/rules.h"

enum { NAME_COUNT = 16, VARIANTS = 3, SHORTEST_QUIET = 40 };

static const char* const names[NAME_COUNT] = {"Ibex", "Moth", "Onyx", "Vex",  "Lynx", "Rook", "Zorn", "Wasp",
                                              "Kite", "Dusk", "Fang", "Halo", "Jinx", "Nyx",  "Echo", "Pike"};

// By occasion.
static const char* const remarks[][VARIANTS] = {
    {"I see you, %", "Hold still, %", "Truce, %? Come closer"},
    {"Help, my weapons are out!", "I will be back, %", "Just a scratch"},
    {"Nice try, %", "Who is next?", "Sorry, %. Not very"},
    {"Lucky shot, %", "That was my best ship", "Avenge me!"},
    {"Too quiet here. Warping out", "Off to find a fight", "Catch me if you can"},
};

const char* computer_name(uint16_t host) { return names[host % NAME_COUNT]; }

// The more players there are, the less each says.
void remark(int16_t occasion, uint16_t about) {
    if (pilot.quiet_ticks != 0 || !works(RADIO) || random_below(world.census.total + 1) > 2) return;
    char text[LINE_LENGTH + 1];
    fill_in(text, remarks[occasion][random_below(VARIANTS)], about, about);
    say(text);
    pilot.quiet_ticks = SHORTEST_QUIET + world.census.total * 4;
}
