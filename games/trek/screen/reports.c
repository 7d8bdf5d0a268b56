// The parts of the screen that are text. Each line is drawn again only when what it says has changed.
#include "input/input.h"
#include "screen/screen.h"

enum {
    MESSAGE_WIDTH = (LINE_LENGTH + 1) * SMALL_FONT_WIDTH,
    LOG_TOP = RADIO_TOP,
    PROMPT_TOP = LOG_TOP + LOG_LINES * LINE_PITCH
};

static const char* const part_names[PART_COUNT] = {
    "Warp drive", "Impulse",    "Steering",  "Shields", "Power plant", "Phasers",     "Torpedoes",
    "Radio",      "Short scan", "Long scan", "Map",     "Speed gauge", "Energy gauge"};

void draw_stardate(void) {
    static unsigned date, place;
    if (changed(&date, world.ticks)) {
        add_number(100 + world.ticks / 10000, 3, ' ');
        add_text(".");
        add_number(world.ticks % 10000, 4, '0');
        put_line(COLUMN_X + 9 * SMALL_FONT_WIDTH, 4, 8 * SMALL_FONT_WIDTH);
    }
    if (!changed(&place, world.system * RACE_COUNT + world.ship.craft.race)) return;
    put_text(COLUMN_X, 4, "Stardate");
    add_text(our_race()->name);
    add_text(" in ");
    add_text(star_systems[world.system].name);
    put_line(COLUMN_X, 14, COLUMN_WIDTH);
}

// Parts mend by 2 in a tick of 0.6 seconds. Longer waits are rounded up, to spare redrawing them.
static unsigned seconds_to_mend(unsigned damage) {
    const unsigned seconds = (damage * 3 + 9) / 10;
    return seconds < 10 ? seconds : (seconds + 4) / 5 * 5;
}

void draw_damage_report(void) {
    static unsigned lines[REPORT_LINES];
    int part = 0, budget = 3;
    for (int line = 0; line < REPORT_LINES && budget != 0; ++line, ++part) {
        while (part < PART_COUNT && works(part)) ++part;
        const unsigned seconds = part < PART_COUNT ? seconds_to_mend(world.ship.broken[part]) : 0;
        if (!changed(&lines[line], seconds == 0 ? 0 : seconds * 16 + part)) continue;
        if (seconds != 0) {
            add_text(part_names[part]);
            pad_to(15);
            add_number(seconds, 3, ' ');
            add_text(" s");
        } else if (line == 0) {
            add_text("All systems working");
        }
        put_line(COLUMN_X, REPORT_TOP + line * LINE_PITCH, COLUMN_WIDTH);
        --budget;
    }
}

static void put_stock(int line, const char* name, unsigned count) {
    static unsigned shown[3];
    if (!changed(&shown[line], count)) return;
    add_text(name);
    pad_to(17);
    add_number(count, 3, ' ');
    put_line(COLUMN_X, STOCKS_TOP + line * (LINE_PITCH + 1), COLUMN_WIDTH);
}

void draw_stocks(void) {
    put_stock(0, "Torpedoes", world.ship.torpedoes);
    put_stock(1, "Bases aboard", world.ship.bases);
    put_stock(2, "Systems held", systems_held());
}

// The best of those who come after `above`, in order of kills and then of host.
static const Player* next_best(const Player* above) {
    const Player *best = 0, *us = ourselves();
    EACH_PLAYER(player) {
        if (player->presence == 0 && player != us) continue;
        if (above && (player->kills > above->kills || (player->kills == above->kills && player <= above))) continue;
        if (!best || player->kills > best->kills) best = player;
    }
    return best;
}

// One line in each call. The last is ours if we are not among the leaders.
void draw_scores(void) {
    static unsigned shown[SCORE_LINES];
    static const Player* player;
    static int line;
    static bool listed;
    if (line == 0 || player) player = next_best(line == 0 ? 0 : player);
    if (line == 0) listed = false;
    if (line == SCORE_LINES - 1 && !listed) player = ourselves();
    listed |= player == ourselves();
    const unsigned host = player ? player - world.players : NO_HOST;
    if (changed(&shown[line], player ? host + (player->kills << 8) + player->name[0] + player->name[1] +
                                           player->name[2] + player->name[3]
                                     : 0)) {
        if (player) {
            add_text(host == world.host ? ">" : " ");
            add_name(host);
            pad_to(9);
            add_number(player->kills, 3, ' ');
            add_text(player->kills == 1 ? " kill" : " kills");
        }
        put_line(SCORES_X, RADIO_TOP + line * LINE_PITCH, WIDTH - SCORES_X);
    }
    if (++line == SCORE_LINES) line = 0;
}

void draw_messages(void) {
    static unsigned logged, prompt;
    if (changed(&prompt, typing.changes)) {
        add_text(typing.prompt);
        add_text(typing.text);
        if (typing.purpose == TYPING_MESSAGE || typing.purpose == TYPING_NAME) add_text("_");
        put_line(0, PROMPT_TOP, MESSAGE_WIDTH);
    }
    if (logged == world.lines_logged) return;
    if (world.lines_logged - logged > LOG_LINES) logged = world.lines_logged - LOG_LINES;
    draw_part(&screen, 0, LOG_TOP, MESSAGE_WIDTH, (LOG_LINES - 1) * LINE_PITCH, INK_COPY, &screen, 0,
              LOG_TOP + LINE_PITCH);
    add_text(world.log[logged++ % LOG_LINES]);
    put_line(0, PROMPT_TOP - LINE_PITCH, MESSAGE_WIDTH);
}
