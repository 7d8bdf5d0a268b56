// The autopilot hunts one tank at a time, and shoots at whatever it sees on the way. It presses keys, as a person does.
#pragma once

#include <alto/parameters.h>

enum { SIGHT = 11, USUAL_SKILL = 2, BEST_SKILL = 4 };

static const Key key_for[] = {KEYSET_3, KEYSET_2, KEYSET_4, KEYSET_1};

static unsigned quarry = DREGS_NOBODY;

static bool one_in(unsigned count) { return dregs_random(count) == 0; }

// The first thing in the way, or OPEN.
static unsigned look(unsigned cell, unsigned way) {
    const char* seen = Game_Ptr->cells + cell;
    const int stride = toward[way];
    for (unsigned left = SIGHT; left != 0; --left) {
        seen += stride;
        if (*seen != OPEN) return *seen;
    }
    return OPEN;
}

static bool is_enemy(unsigned content) {
    if (content < TANK || content == TANK + dregs_me) return false;
    const struct Tank* tank = Tank_Owned(content - TANK);
    return tank && tank->active && tank->shield == 0;
}

static unsigned way_to_quarry(unsigned cell) {
    if (one_in(16) || !Tank_Owned(quarry)) quarry = dregs_random(dregs_site_count + 1);
    const struct Tank* tank = Tank_Owned(quarry);
    if (!tank || quarry == dregs_me || tank->cell == NOWHERE) return dregs_random(NO_WAY);
    const int east = tank->cell % COLUMNS - cell % COLUMNS, south = tank->cell / COLUMNS - cell / COLUMNS;
    if (dregs_random(abs(east) + abs(south)) < (unsigned)abs(east)) return east > 0 ? EAST : WEST;
    return south > 0 ? SOUTH : NORTH;
}

static unsigned choose_way(unsigned cell, unsigned heading) {
    const unsigned skill = __parameters.skill == 0 ? USUAL_SKILL : __parameters.skill;
    for (unsigned turn = 0; turn < NO_WAY; ++turn) {
        const unsigned way = (heading + turn) % NO_WAY, seen = look(cell, way);
        if (seen == STAR || (is_enemy(seen) && (turn == 0 || dregs_random(BEST_SKILL) < skill))) return way;
    }
    const unsigned ahead = Game_Ptr->cells[cell + toward[heading]];
    if (ahead < STEEL && !one_in(ahead == OPEN ? 5 : 12)) return heading;
    const unsigned way = way_to_quarry(cell);
    return (unsigned)Game_Ptr->cells[cell + toward[way]] < STEEL ? way : dregs_random(NO_WAY);
}

// Keys take a quantum to act, so it chooses just before the tank reaches a cell.
static void pilot(const struct Tank* tank) {
    if (!tank->active || tank->tapped != NO_WAY || (tank->step == 0 ? !one_in(3) : tank->step != STEPS - 1)) return;
    const unsigned cell = tank->step == 0 ? tank->cell : tank->cell + toward[tank->heading];
    const unsigned way = choose_way(cell, tank->heading), ahead = Game_Ptr->cells[cell + toward[way]];
    for (unsigned other = NORTH; other < NO_WAY; ++other) dregs_hold(key_for[other], other == way);
    dregs_hold(KEYSET_5, ahead == BRICK || ahead == RUBBLE || is_enemy(look(cell, way)));
}
