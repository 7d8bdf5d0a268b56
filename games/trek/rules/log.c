// Words for the player: the status line, and the last few messages and events.
#include "rules/rules.h"

enum { NOTICE_TICKS = 6 };

void notify(const char* notice) {
    world.notice = notice;
    world.notice_ticks = NOTICE_TICKS;
}

void fill_in(char* line, const char* pattern, uint16_t first, uint16_t second) {
    const char* end = line + LINE_LENGTH;
    for (; *pattern != 0 && line != end; ++pattern) {
        if (*pattern != '%') {
            *line++ = *pattern;
            continue;
        }
        char name[NAME_LENGTH + 1];
        name_of(first, name);
        for (const char* letter = name; *letter != 0 && line != end;) *line++ = *letter++;
        first = second;
    }
    *line = 0;
}

char* new_log_line(void) { return world.log[world.lines_logged++ % LOG_LINES]; }

void log_event(const char* pattern, uint16_t first, uint16_t second) {
    fill_in(new_log_line(), pattern, first, second);
}
