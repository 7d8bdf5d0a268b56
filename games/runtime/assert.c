#include <alto/display.h>
#include <alto/text.h>
#include <assert.h>
#include <internal/machine.h>
#include <stdlib.h>
#include <string.h>

enum { MARGIN = 2, LONGEST_FILE_NAME = 48 };

// The notice has a band of its own, since a program may have no room for the console.
void __assertion_failed(const char* file, unsigned line, const char* condition) {
    BITMAP(notice, SCREEN_WIDTH, 2 * (FONT_HEIGHT + MARGIN));
    static Band band;
    const size_t length = strlen(file);
    if (length > LONGEST_FILE_NAME) file += length - LONGEST_FILE_NAME;
    draw_printf(&notice, FONT_WIDTH, MARGIN, "%s:%u: assertion failed:", file, line);
    draw_text(&notice, FONT_WIDTH, MARGIN + FONT_HEIGHT, condition, INK_SET);
    band_set(&band, &notice, 0, BAND_INVERSE);
    band.next = FIRST_BAND;
    FIRST_BAND = &band;
    abort();
}
