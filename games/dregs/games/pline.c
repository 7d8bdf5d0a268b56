// The lines being typed, and the log of those that were said. All of this is shared code.

enum { PERSON_RESERVE = 12 };  // Seconds.

static Line* new_line(void) {
    Line* line = Game_Ptr->log + Game_Ptr->oldest;
    if (++Game_Ptr->oldest == LOG_LINES) Game_Ptr->oldest = 0;
    ++Game_Ptr->lines;
    return memset(line, 0, sizeof *line);
}

static void notice(const struct Talker* talker, const char* what) {
    Line* line = new_line();
    snprintf(line->text, sizeof line->text, "%s %s", dregs_sites[dregs_owner(talker)].name, what);
}

static void shorten(struct Talker* talker, unsigned length) {
    memset(talker->text + length, 0, talker->length - length);
    talker->length = length;
    ++talker->edits;
}

// Neither a person nor the autopilot inherits the other's half-typed line.
static void follow_pilot(struct Talker* talker) {
    const bool computer = dregs_sites[dregs_owner(talker)].computer;
    if (talker->computer == computer) return;
    talker->computer = computer;
    talker->plan.exchange = talker->next_plan.exchange = 0;
    shorten(talker, 0);
}

// Moves the first `length` characters to the log.
static void say(struct Talker* talker, unsigned length) {
    DregsSite* site = dregs_sites + dregs_owner(talker);
    Line* line = new_line();
    line->host = site->host;
    strncpy(line->name, site->name, NAME_COLUMNS - 2);
    memcpy(line->text, talker->text, length);
    memmove(talker->text, talker->text + length, talker->length - length);
    shorten(talker, talker->length - length);
    if (site->score < 9999) ++site->score;
}

static unsigned start_of_last_word(const struct Talker* talker) {
    unsigned at = talker->length;
    while (at != 0 && talker->text[at - 1] == ' ') --at;
    while (at != 0 && talker->text[at - 1] != ' ') --at;
    return at;
}

// A full line is said, and a word that does not fit goes on to the next.
static void type(struct Talker* talker, char character) {
    follow_pilot(talker);
    if (!talker->computer) Game_Ptr->reserve = PERSON_RESERVE;
    if (talker->length == LONGEST) {
        const unsigned start = character == ' ' || talker->text[LONGEST - 1] == ' ' ? 0 : start_of_last_word(talker);
        say(talker, start == 0 ? LONGEST : start);
    }
    if (character == ' ' && talker->length == 0) return;
    talker->text[talker->length++] = character;
    ++talker->edits;
}

#include "pline_pilot.c"
#include "pline_screen.c"
