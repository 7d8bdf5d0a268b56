// A cell is one word wide, so everything is drawn by storing 16 words, and only when it has changed. BITBLT would take
// several times as long, which 32 tanks cannot afford.
#pragma once

#include <string.h>

enum { CELL = 16, MOST_TOUCHED = 160 };
enum { OUTLINE, SOLID, FAINT, STYLES };

typedef unsigned Tile[CELL];

BITMAP(maze, COLUMNS* CELL, ROWS* CELL);

// clang-format off
static const Tile ground[] = {
    [STAR] = {0x0000, 0x0100, 0x0100, 0x0380, 0x0380, 0x7FFC, 0x3FF8, 0x1FF0,
              0x0FE0, 0x0FE0, 0x1FF0, 0x1EF0, 0x3838, 0x2008, 0x0000, 0x0000},
    [RUBBLE] = {0x7C1E, 0x4000, 0x0040, 0x0000, 0xE3C7, 0x0404, 0x0400, 0x0000,
                0x1E78, 0x0040, 0x4040, 0x4000, 0xF08F, 0x0004, 0x0400, 0x0000},
    [BRICK] = {0xFFFF, 0x4040, 0x4040, 0x4040, 0xFFFF, 0x0404, 0x0404, 0x0404,
               0xFFFF, 0x4040, 0x4040, 0x4040, 0xFFFF, 0x0404, 0x0404, 0x0404},
    [STEEL] = {0xFFFF, 0x8001, 0xAAAB, 0x9557, 0xAAAB, 0x9557, 0xAAAB, 0x9557,
               0xAAAB, 0x9557, 0xAAAB, 0x9557, 0xAAAB, 0x9557, 0xBFFF, 0xFFFF}};

static const Tile northward[] = {
    [OUTLINE] = {0x0180, 0x0180, 0x0180, 0x718E, 0x518A, 0x7FFE, 0x518A, 0x73CE,
                 0x542A, 0x742E, 0x542A, 0x73CE, 0x500A, 0x7FFE, 0x700E, 0x0000},
    [SOLID] = {0x0180, 0x0180, 0x0180, 0x718E, 0x718E, 0x7DBE, 0x7DBE, 0x7BDE,
               0x77EE, 0x77EE, 0x77EE, 0x7BDE, 0x7C3E, 0x7FFE, 0x700E, 0x0000}};

static const Tile northward_missile = {0x0000, 0x0180, 0x03C0, 0x03C0, 0x03C0, 0x03C0, 0x03C0, 0x07E0,
                                       0x0660, 0x0000, 0x0100, 0x0080, 0x0000, 0x0100, 0x0000, 0x0000};

static const Tile flames[] = {
    {0x0000, 0x0000, 0x0000, 0x0400, 0x0010, 0x0080, 0x1004, 0x0240,
     0x0000, 0x05A0, 0x0BD0, 0x27E4, 0x1DB8, 0x6FF6, 0x0000, 0x0000},
    {0x8221, 0x2004, 0x0490, 0x5002, 0x0240, 0x8811, 0x2004, 0x0180,
     0x4182, 0x1008, 0x8421, 0x0100, 0x4812, 0x0240, 0x2004, 0x8891},
    {0x8101, 0x4382, 0x33CC, 0x3FFC, 0x1C38, 0x1818, 0x33CE, 0xF3CF,
     0x73CE, 0x33CC, 0x1818, 0x1C38, 0x3FFC, 0x31CC, 0x4182, 0x8081}};

static const Tile marker = {0x0000, 0x0000, 0x0000, 0x07E0, 0x07E0, 0x07E0, 0x07E0, 0x07E0,
                            0x7FFE, 0x3FFC, 0x1FF8, 0x0FF0, 0x07E0, 0x03C0, 0x0180, 0x0000};
// clang-format on

static Tile missiles[NO_WAY];
static Tile tanks[STYLES][NO_WAY][STEPS][2];  // In the cell that it leaves, and the one that it enters.

static unsigned touched[MOST_TOUCHED], touched_count;
static bool too_much_touched;

// What each tank last showed.
static struct Drawn {
    unsigned cell;
    const unsigned* tiles;
} drawn[DREGS_SITES];

static void turn_clockwise(Tile to, const Tile from) {
    for (unsigned row = 0, bit = 0x8000; row < CELL; ++row, bit >>= 1) {
        unsigned word = 0;
        for (unsigned column = CELL; column-- != 0;) word = word << 1 | ((from[column] & bit) != 0);
        to[row] = word;
    }
}

static void slide(Tile pair[2], const Tile tile, unsigned way, unsigned pixels) {
    for (unsigned row = 0; row < CELL; ++row) {
        if (way == EAST || way == WEST) {
            pair[0][row] = way == EAST ? tile[row] >> pixels : tile[row] << pixels;
            pair[1][row] = way == EAST ? tile[row] << (CELL - pixels) : tile[row] >> (CELL - pixels);
        } else {
            const unsigned to = way == SOUTH ? row + pixels : row - pixels;
            pair[to >= CELL][to % CELL] = tile[row];
        }
    }
}

static void open_picture(const char* help) {
    memcpy(tanks[OUTLINE][NORTH], northward[OUTLINE], CELL);
    memcpy(tanks[SOLID][NORTH], northward[SOLID], CELL);
    for (unsigned row = 0; row < CELL; ++row) tanks[FAINT][NORTH][0][0][row] = northward[SOLID][row] & gray[row % 4];
    memcpy(missiles[NORTH], northward_missile, CELL);
    for (unsigned way = NORTH; way < NO_WAY; ++way) {
        if (way != NORTH) turn_clockwise(missiles[way], missiles[way - 1]);
        for (unsigned style = 0; style < STYLES; ++style) {
            Tile(*steps)[2] = tanks[style][way];
            if (way != NORTH) turn_clockwise(steps[0][0], tanks[style][way - 1][0][0]);
            for (unsigned step = 1; step < STEPS; ++step) slide(steps[step], steps[0][0], way, step * CELL / STEPS);
        }
    }
    dregs_open_screen(&maze, 0, help);
}

static inline unsigned* top_of(unsigned cell) { return maze_bits + (cell & -COLUMNS) * CELL + cell % COLUMNS; }

#define PUT_ROW(row) to[(row)*COLUMNS] = tile[row]
#define PUT_FOUR(row) PUT_ROW(row), PUT_ROW(row + 1), PUT_ROW(row + 2), PUT_ROW(row + 3)

static void put_tile(unsigned* to, const Tile tile) { PUT_FOUR(0), PUT_FOUR(4), PUT_FOUR(8), PUT_FOUR(12); }

static void touch(unsigned cell) {
    if (touched_count == MOST_TOUCHED) {
        too_much_touched = true;
    } else {
        touched[touched_count++] = cell;
    }
}

static inline void draw_ground(unsigned cell) {
    const unsigned content = Game_Ptr->cells[cell];
    if (content < TANK) put_tile(top_of(cell), ground[content]);
}

static void draw_maze(void) {
    if (dregs_redraw || too_much_touched) {
        bitmap_clear(&maze);
        memset(drawn, 0, sizeof drawn);
        for (unsigned cell = 0; cell < CELLS; ++cell) {
            if (Game_Ptr->cells[cell] != OPEN) draw_ground(cell);
        }
    } else {
        for (const unsigned* cell = touched + touched_count; cell-- != touched;) draw_ground(*cell);
    }
    touched_count = 0;
    too_much_touched = false;
}

// An arrow points out the player's tank when it is new, or newly taken over.
static void mark_own_tank(const struct Tank* tank) {
    static unsigned unfamiliar;
    if (dregs_sites[dregs_me].computer) unfamiliar = NEW_SHIELD;
    if (unfamiliar != 0) --unfamiliar;
    if (tank->cell == NOWHERE || (tank->shield == 0 && unfamiliar == 0)) {
        cursor_hide();
        return;
    }
    int x = tank->cell % COLUMNS * CELL, y = tank->cell / COLUMNS * CELL - CELL;
    const int slid = tank->step * (CELL / STEPS);
    if (tank->heading == EAST || tank->heading == WEST) {
        x += tank->heading == EAST ? slid : -slid;
    } else {
        y += tank->heading == SOUTH ? slid : -slid;
    }
    dregs_move_cursor(x, y);
    cursor_shape(marker);
}

// Another's shield makes it faint, and the player's own makes it flicker.
static inline unsigned style_of(const struct Tank* tank) {
    if (dregs_actor != dregs_me) return tank->shield == 0 ? OUTLINE : FAINT;
    mark_own_tank(tank);
    return (tank->shield & 2) == 0 ? SOLID : FAINT;
}

static inline void draw_tank(const struct Tank* tank) {
    static const int words_toward[] = {-COLUMNS * CELL, 1, COLUMNS * CELL, -1};
    static const unsigned char flame_at[BURNING + 1] = {[8] = 1, 2, 1, 2, 1, 2, 2};
    const unsigned frame = (style_of(tank) * NO_WAY + tank->heading) * STEPS + tank->step;
    const unsigned* tiles = tank->burning == 0 ? (unsigned*)tanks + frame * 2 * CELL : flames[flame_at[tank->burning]];
    struct Drawn* last = drawn + dregs_actor;
    if (last->tiles == tiles && last->cell == tank->cell) return;
    last->tiles = tiles;
    last->cell = tank->cell;
    if (tank->cell == NOWHERE) return;
    unsigned* top = top_of(tank->cell);
    put_tile(top, tiles);
    if (tank->step != 0) put_tile(top + words_toward[tank->heading], tiles + CELL);
}

static void draw_missile(const struct Missile* missile) {
    if (Game_Ptr->cells[missile->cell] != OPEN) return;
    put_tile(top_of(missile->cell), missiles[missile->heading]);
    touch(missile->cell);
}
