#include <alto/display.h>
#include <alto/text.h>
#include <internal/console.h>
#include <internal/format.h>
#include <stdio.h>
#include <string.h>

enum { COLUMNS = 72, ROWS = 56, TAB_STOP = 8 };
enum { LEFT = (SCREEN_WIDTH - COLUMNS * FONT_WIDTH) / 2, TOP = (SCREEN_HEIGHT - ROWS * FONT_HEIGHT) / 2 };

// Moving the screen takes a sixth of a second however far it goes, so it goes several rows.
enum { SCROLL_ROWS = 8 };

static Bitmap screen;  // A copy, which the program's clipping does not reach.
static int column, row;

static inline int left_of(int cell) { return LEFT + cell * FONT_WIDTH; }
static inline int top_of(int line) { return TOP + line * FONT_HEIGHT; }

static void new_line(void) {
    column = 0;
    if (++row < ROWS) return;
    row -= SCROLL_ROWS;
    enum { LINE = FONT_HEIGHT * BITMAP_WORDS(SCREEN_WIDTH) };
    unsigned* top = screen.bits + TOP * BITMAP_WORDS(SCREEN_WIDTH);
    memmove(top, top + SCROLL_ROWS * LINE, row * LINE);
    memset(top + row * LINE, 0, SCROLL_ROWS * LINE);
}

static void obey(char control) {
    switch (control) {
        case '\n': new_line(); break;
        case '\r': column = 0; break;
        case '\t': column = column == COLUMNS ? column : (column / TAB_STOP + 1) * TAB_STOP; break;
        case '\b':
            if (column > 0) fill_rectangle(&screen, left_of(--column), top_of(row), FONT_WIDTH, FONT_HEIGHT, INK_CLEAR);
            break;
        case '\f':
            bitmap_clear(&screen);
            column = row = 0;
            break;
    }
}

void __erase_character(void) {
    if (column == 0 && row > 0) {
        --row;
        column = COLUMNS;
    }
    obey('\b');
}

static inline int is_control(char character) { return (unsigned)character < ' '; }

static void write_console(const char* text, int count) {
    if (screen.bits == NULL) {
        screen = *screen_open();
        bitmap_unclip(&screen);
    }
    for (const char* end = text + count; text != end;) {
        if (is_control(*text)) {
            obey(*text++);
            continue;
        }
        if (column == COLUMNS) new_line();
        const int most = end - text < COLUMNS - column ? end - text : COLUMNS - column;
        int run = 1;
        while (run != most && !is_control(text[run])) ++run;
        draw_characters(&screen, left_of(column), top_of(row), text, run, INK_SET);
        column += run;
        text += run;
    }
}

int putchar(int character) {
    const char text = character;
    write_console(&text, 1);
    return character;
}

int fputs(const char* text, FILE* stream) {
    write_console(text, strlen(text));
    return 0;
}

int puts(const char* text) {
    fputs(text, stdout);
    return putchar('\n');
}

int vprintf(const char* format, va_list arguments) { return __format(write_console, format, arguments); }

int printf(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    return vprintf(format, arguments);
}

int fprintf(FILE* stream, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    return vprintf(format, arguments);
}
