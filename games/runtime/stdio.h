// The console is the whole screen (see screen_open), which appears at the first output and scrolls when it is full.
//
// Formats: the flags `-+ 0#`, a width and a precision (or `*`), the sizes `l`, `h`, `hh`, `z` and `t`, and
// `d i u o x X c s p %`. Anything else is printed as it stands.
#pragma once

#include <stdarg.h>
#include <stddef.h>

#define EOF (-1)

// There are no files: every stream is the keyboard and the console.
typedef struct __Stream FILE;
#define stdin ((FILE*)1)
#define stdout ((FILE*)2)
#define stderr ((FILE*)3)

int putchar(int character);  // Knows \n, \r, \t, \b (which erases) and \f (which clears the screen).
int puts(const char* text);
int printf(const char* format, ...);
int vprintf(const char* format, va_list arguments);

// These two read whole lines of up to 200 characters, which are shown as they are typed. BS rubs out, and CTRL-D on
// an empty line is the end of the input. Formats: `*`, a width, printf's sizes, and `d i u o x X c s [ %`.
int scanf(const char* format, ...);
char* fgets(char* buffer, int size, FILE* stream);

// Takes what those have left of a line. Otherwise waits for one character, with no RETURN, and does not show it.
int getchar(void);

int fprintf(FILE* stream, const char* format, ...);
int fputs(const char* text, FILE* stream);
int fflush(FILE* stream);  // Output never waits. For stdin, it drops the rest of the line.
static inline int vfprintf(FILE* stream, const char* format, va_list arguments) { return vprintf(format, arguments); }
static inline int fputc(int character, FILE* stream) { return putchar(character); }
static inline int fgetc(FILE* stream) { return getchar(); }
#define putc(character, stream) fputc(character, stream)
#define getc(stream) fgetc(stream)

// These bring in no screen and no font.
int sprintf(char* buffer, const char* format, ...);
int snprintf(char* buffer, size_t size, const char* format, ...);
int vsnprintf(char* buffer, size_t size, const char* format, va_list arguments);
int sscanf(const char* text, const char* format, ...);
