// The help page, in place of the short scan.
#include "screen/screen.h"

extern const unsigned help_text[];

enum { TEXT_LEFT = 44, TAB_COLUMN = 17, PITCH = 12, RACES_Y = SCAN_BOTTOM - 98, RACE_PITCH = 140 };

static const char* const race_notes[RACE_COUNT][2] = {
    {"ESC T  Terran", "Sees furthest"},
    {"ESC K  Klingon", "Nimble, long beam"},
    {"ESC R  Romulan", "Fast, tough, cloaked"},
};

// Returns the next line.
static const unsigned* put_packed_line(const unsigned* packed, int y) {
    const int length = *packed >> 8;
    for (int place = 1; place <= length; ++place) {
        const char letter[2] = {place & 1 ? packed[place >> 1] & 0xFF : packed[place >> 1] >> 8};
        if (*letter == '~') pad_to(TAB_COLUMN);
        if (*letter != '~') add_text(letter);
    }
    put_gathered(TEXT_LEFT, y);
    return packed + length / 2 + 1;
}

void draw_help(void) {
    invert_sprite(&scan_area, title_art, MIDDLE_X, SCAN_TOP + 34);
    int y = SCAN_TOP + 68;
    for (const unsigned* line = help_text; *line != 0; y += PITCH) line = put_packed_line(line, y);
    for (int race = 0; race < RACE_COUNT; ++race) {
        const int x = MIDDLE_X + (race - 1) * RACE_PITCH;
        invert_sprite(&scan_area, &hull_art[race * HULL_DIRECTIONS + HULL_DIRECTIONS / 4], x, RACES_Y);
        put_centred(x, RACES_Y + 22, race_notes[race][0]);
        put_centred(x, RACES_Y + 22 + PITCH, race_notes[race][1]);
    }
    put_centred(MIDDLE_X, SCAN_BOTTOM - 22, "After Eugene Ball's Trek of 1979, with which it can play");
}
