// Standard input: single keys, and lines that are shown as they are typed.
#include <alto/clock.h>
#include <alto/input.h>
#include <ctype.h>
#include <internal/console.h>
#include <internal/scan.h>
#include <stdio.h>

enum { LONGEST_LINE = 200, END_OF_INPUT = 'D' & 037, DELETE = 0177 };

static const char* unread = "";  // What is left of the last line.

static int wait_for_character(void) {
    int character;
    while ((character = key_typed()) == 0) heartbeat();
    return character;
}

int getchar(void) { return *unread != 0 ? *unread++ : wait_for_character(); }

static bool read_line(void) {
    static char line[LONGEST_LINE + sizeof "\n"];
    for (int length = 0;;) {
        putchar('_');
        const int typed = wait_for_character();
        __erase_character();
        if (typed == END_OF_INPUT && length == 0) return false;
        if (typed == '\n') {
            line[length] = putchar(typed);
            line[length + 1] = 0;
            unread = line;
            return true;
        }
        if ((typed == '\b' || typed == DELETE) && length != 0) {
            --length;
            __erase_character();
        } else if (isprint(typed) && length != LONGEST_LINE) {
            line[length++] = putchar(typed);
        }
    }
}

char* fgets(char* buffer, int size, FILE* stream) {
    if (size <= 0 || (*unread == 0 && !read_line())) return NULL;
    char* end = buffer;
    while (--size != 0 && *unread != 0) *end++ = *unread++;
    *end = 0;
    return buffer;
}

int scanf(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    return __scan(&unread, read_line, format, arguments);
}

int fflush(FILE* stream) {
    if (stream == stdin) unread = "";
    return 0;
}
