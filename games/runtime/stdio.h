// The console is the whole screen (see screen_open), which appears at the first output and scrolls when it is full.
//
// Formats: the flags `-+ 0#`, a width and a precision (or `*`), the sizes `l`, `h`, `hh`, `z` and `t`, and
// `d i u o x X c s p %`. Anything else is printed as it stands.
#pragma once

#include <stdarg.h>
#include <stddef.h>

#define EOF (-1)

int putchar(int character);  // Knows \n, \r, \t, \b (which erases) and \f (which clears the screen).
int puts(const char* text);
int printf(const char* format, ...);
int vprintf(const char* format, va_list arguments);
int getchar(void);  // Waits for a character, and does not show it.

// These bring in no screen and no font.
int sprintf(char* buffer, const char* format, ...);
int snprintf(char* buffer, size_t size, const char* format, ...);
int vsnprintf(char* buffer, size_t size, const char* format, va_list arguments);
