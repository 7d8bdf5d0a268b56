#include <alto/clock.h>
#include <alto/display.h>
#include <internal/machine.h>
#include <string.h>

#define cursor_x WORD_AT(0426)
#define cursor_y WORD_AT(0427)
#define cursor_rows ((unsigned*)0431)

static unsigned changed_in_field;
static bool changed;

// After the change, so that one made as a field starts waits for the next.
static void note_change(void) {
    changed_in_field = field_count();
    changed = true;
}

void display_wait(void) {
    heartbeat();
    if (changed && field_count() == changed_in_field) wait_until(changed_in_field + 1);
    changed = false;
}

void band_set(Band* band, const Bitmap* bitmap, int left, unsigned style) {
    band->format = style | (unsigned)left >> 4 << 8 | bitmap->words;
    band->bits = bitmap->bits;
    band->lines = style & BAND_DOUBLE ? bitmap->height : bitmap->height >> 1;
}

void band_blank(Band* band, int height, unsigned style) {
    band->format = style;
    band->lines = height >> 1;
}

void band_flip(Band* band, const Bitmap* bitmap) {
    band->bits = bitmap->bits;
    note_change();
}

void display_show(Band* bands, int count) {
    Band* below = NULL;
    for (Band* band = bands + count; band-- != bands;) {
        band->next = below;
        if (band->lines != 0) below = band;  // To the microcode, 0 lines would be 65536.
    }
    FIRST_BAND = below;
    note_change();
}

Bitmap* screen_open(void) {
    BITMAP(screen, SCREEN_WIDTH, SCREEN_HEIGHT);
    static Band band;
    if (FIRST_BAND != &band) {
        band_set(&band, &screen, 0, 0);
        display_show(&band, 1);
    }
    return &screen;
}

const unsigned cursor_arrow[16] = {0x8000, 0xC000, 0xE000, 0xF000, 0xF800, 0xFC00, 0xFE00, 0xFF00,
                                   0xFF80, 0xF800, 0xD800, 0x8C00, 0x0C00, 0x0600, 0x0600, 0x0000};
const unsigned cursor_cross[16] = {0x0100, 0x0100, 0x0100, 0x0100, 0x0100, 0x0000, 0x0000, 0xF93E,
                                   0x0000, 0x0000, 0x0100, 0x0100, 0x0100, 0x0100, 0x0100, 0x0000};

void cursor_shape(const unsigned rows[16]) { memcpy(cursor_rows, rows, 16); }

void cursor_hide(void) { memset(cursor_rows, 0, 16); }

void cursor_move(int x, int y) {
    cursor_x = x < 0 ? 0 : x;  // The hardware cannot start it left of the screen.
    cursor_y = y;
}
