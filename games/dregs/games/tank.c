// Tank's rules, which are all shared code.

static const int toward[] = {-COLUMNS, 1, COLUMNS, -1};

static void touch(unsigned cell);

static inline bool is_playing(void) { return Game_Ptr->playing; }
static inline bool is_passable(unsigned cell) { return (unsigned)Game_Ptr->cells[cell] <= STAR; }

static void set_cell(unsigned cell, unsigned content) {
    Game_Ptr->cells[cell] = content;
    touch(cell);
}

// The maze is a lattice of posts, with walls between some of them.

enum { LATTICE = 5, FIRST_POST_COLUMN = 3, FIRST_POST_ROW = 4, ROWS_AT_ONCE = 2 };

static unsigned choose_wall(bool may_be_steel) {
    const unsigned choice = dregs_random(8);
    return choice > 3 ? OPEN : choice == 0 && may_be_steel ? STEEL : BRICK;
}

// Steel never reaches the edge, where it could shut off a corner.
static unsigned content_for(unsigned row, unsigned column) {
    if (row == 0 || row == ROWS - 1 || column == 0 || column == COLUMNS - 1) return STEEL;
    const unsigned across = (column + LATTICE - FIRST_POST_COLUMN) % LATTICE;
    const unsigned down = (row + LATTICE - FIRST_POST_ROW) % LATTICE;
    const char* here = Game_Ptr->cells + row * COLUMNS + column;
    if (across == 0 && down == 0) return STEEL;
    if (down == 0 && (across == 1 || column == 1)) return choose_wall(column > 1 && column < COLUMNS - LATTICE);
    if (across == 0 && (down == 1 || row == 1)) return choose_wall(row > 1 && row < ROWS - LATTICE);
    return down == 0 ? here[-1] : across == 0 ? here[-COLUMNS] : OPEN;
}

// All at once would take several quanta.
static void build_rows(void) {
    for (unsigned count = 0; count < ROWS_AT_ONCE && Game_Ptr->rows_built != ROWS; ++count) {
        const unsigned row = Game_Ptr->rows_built++;
        for (unsigned column = 0; column < COLUMNS; ++column)
            set_cell(row * COLUMNS + column, content_for(row, column));
    }
    Game_Ptr->playing = Game_Ptr->rows_built == ROWS;
}

static void drop_star(void) {
    const unsigned cell = dregs_random(CELLS);
    if (Game_Ptr->stars == MOST_STARS || Game_Ptr->cells[cell] != OPEN) return;
    ++Game_Ptr->stars;
    set_cell(cell, STAR);
}

static void score(unsigned place) {
    if (!is_playing() || !award(place, 1, GOAL)) return;
    Game_Ptr->playing = false;
    Game_Ptr->celebration = CELEBRATION;
    for (struct Tank* tank = Tank_First(); tank; tank = Tank_Next(tank)) tank->active = false;
}

// Tanks

static unsigned way_of(Key key) {
    if (key == KEY_W || key == KEYSET_3) return NORTH;
    if (key == KEY_D || key == KEYSET_2) return EAST;
    return key == KEY_S || key == KEYSET_4 ? SOUTH : WEST;
}

static void steer(struct Tank* tank, unsigned way, bool down) {
    static const unsigned bits[] = {1, 2, 4, 8};
    static const unsigned first_of[] = {NO_WAY, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0};
    if (down) {
        tank->held |= bits[way];
        tank->steering = tank->tapped = way;
    } else {
        tank->held &= ~bits[way];
        if (tank->steering == way) tank->steering = first_of[tank->held];
    }
}

static void place_tank(struct Tank* tank) {
    const unsigned cell = dregs_random(CELLS);
    if (Game_Ptr->cells[cell] != OPEN) return;
    Game_Ptr->cells[cell] = TANK + dregs_actor;
    tank->cell = cell;
    tank->heading = cell < CELLS / 2 ? SOUTH : NORTH;
    tank->shield = NEW_SHIELD;
    tank->tapped = NO_WAY;
    tank->trigger &= HELD;
    tank->active = true;
}

// It keeps whichever of its two cells it is mostly in.
static void halt(struct Tank* tank) {
    if (tank->step == 0) return;
    const unsigned next = tank->cell + toward[tank->heading];
    if (tank->step >= STEPS / 2) {
        set_cell(tank->cell, OPEN);
        tank->cell = next;
    } else {
        set_cell(next, OPEN);
    }
    tank->step = 0;
}

static void remove_tank(struct Tank* tank) {
    if (tank->cell == NOWHERE) return;
    halt(tank);
    set_cell(tank->cell, OPEN);
    tank->cell = NOWHERE;
    tank->burning = 0;
}

static void recover(struct Tank* tank) {
    if (tank->burning != 0) {
        if (--tank->burning == 0) remove_tank(tank);
    } else if (is_playing()) {
        place_tank(tank);
    }
}

// A tap only turns a tank, unless it faces that way already.
static void set_off(struct Tank* tank) {
    const unsigned way = tank->tapped != NO_WAY ? tank->tapped : tank->steering;
    if (way == NO_WAY) return;
    tank->tapped = NO_WAY;
    const unsigned next = tank->cell + toward[way];
    if (way != tank->heading) {
        tank->heading = way;
    } else if (is_passable(next)) {
        if (Game_Ptr->cells[next] == STAR) {
            --Game_Ptr->stars;
            tank->shield = STAR_SHIELD;
            score(dregs_actor);
        }
        Game_Ptr->cells[next] = TANK + dregs_actor;
        tank->step = 1;
    }
}

static inline void drive(struct Tank* tank) {
    if (tank->step == 0) {
        set_off(tank);
    } else if (++tank->step == STEPS) {
        halt(tank);
    }
}

// A shot waits for a turn that was asked for first.
static inline void work_gun(struct Tank* tank) {
    static struct Missile missile;
    if (tank->reloading != 0) {
        --tank->reloading;
    } else if (tank->trigger != 0 && (tank->tapped == NO_WAY || tank->tapped == tank->heading)) {
        missile.cell = tank->step == 0 ? tank->cell : tank->cell + toward[tank->heading];
        missile.heading = tank->heading;
        Missile_Create(&missile);
        tank->reloading = RELOADING;
        tank->trigger &= HELD;
    }
}

static void hit_tank(unsigned owner) {
    struct Tank* tank = Tank_Owned(owner);
    if (!tank || !tank->active || tank->shield != 0) return;
    halt(tank);
    tank->burning = BURNING;
    tank->active = false;
    if (!dregs_sites[dregs_me].computer) {
        if (owner == dregs_me) dregs_announce("%s hit you", dregs_sites[dregs_actor].name);
        if (dregs_actor == dregs_me) dregs_announce("You hit %s", dregs_sites[owner].name);
    }
    score(dregs_actor);
}

// Whether the actor's missile ends in this cell.
static inline bool strikes(unsigned cell) {
    const unsigned content = Game_Ptr->cells[cell];
    if (content <= STAR || content == TANK + dregs_actor) return false;
    if (content >= TANK) hit_tank(content - TANK);
    if (content < STEEL) set_cell(cell, content == BRICK ? RUBBLE : OPEN);
    return true;
}

static void begin_round(void) {
    for (struct Tank* tank = Tank_First(); tank; tank = Tank_Next(tank)) remove_tank(tank);
    Game_Ptr->rows_built = Game_Ptr->stars = 0;
    clear_scores();
}

#include "tank_picture.c"
#include "tank_pilot.c"
