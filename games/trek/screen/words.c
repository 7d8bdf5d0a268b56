// Text that is replaced without blinking: it is drawn out of sight, then copied over the old.
#include <string.h>

#include "screen/screen.h"

enum { LONGEST_LINE = 68, WIDEST_STRIP = 368 };

static char line[LONGEST_LINE + 1];
static int length;

void add_text(const char* text) {
    while (*text != 0 && length != LONGEST_LINE) line[length++] = *text++;
}

void add_number(unsigned number, int width, char padding) {
    static char digits[6];
    char* first = digits + 5;
    do {
        *--first = '0' + number % 10;
        number /= 10;
    } while (number != 0);
    while (digits + 5 - first < width) *--first = padding;
    add_text(first);
}

void add_name(unsigned host) {
    char name[NAME_LENGTH + 1];
    name_of(host, name);
    add_text(name);
}

void pad_to(int column) {
    while (length < column) line[length++] = ' ';
}

static const char* take_line(void) {
    line[length] = 0;
    length = 0;
    return line;
}

static void draw_gathered(const Bitmap* to) {
    bitmap_clear(to);
    draw_small_text(to, 0, 0, take_line(), INK_SET);
}

void put_gathered(int x, int y) { put_text(x, y, take_line()); }

void put_line(int x, int y, int width) {
    unsigned bits[WIDEST_STRIP / 16 * SMALL_FONT_HEIGHT];
    const Bitmap strip = BITMAP_OVER(bits, (width + 15) >> 4, width, SMALL_FONT_HEIGHT);
    draw_gathered(&strip);
    draw_part(&screen, x, y, width, SMALL_FONT_HEIGHT, INK_COPY, &strip, 0, 0);
}

void put_text(int x, int y, const char* text) { draw_small_text(&screen, x, y, text, INK_SET); }
void put_centred(int x, int y, const char* text) { put_text(x - strlen(text) * (SMALL_FONT_WIDTH / 2), y, text); }

void line_to_sprite(Sprite* sprite, unsigned* bits, int words) {
    words = least(words, (length * SMALL_FONT_WIDTH + 15) >> 4);
    const Bitmap canvas = BITMAP_OVER(bits, words, words * 16, SMALL_FONT_HEIGHT);
    *sprite = (Sprite){bits, words, SMALL_FONT_HEIGHT - 1, -length * (SMALL_FONT_WIDTH / 2), 0};
    draw_gathered(&canvas);
}

bool changed(unsigned* remembered, unsigned value) {
    if (*remembered == ~value) return false;
    *remembered = ~value;
    return true;
}
