#pragma once

#include <stdarg.h>
#include <stdbool.h>

// Reads as scanf does from *text, and moves that on. At its end, `refill` may point it to more, and says if it has.
int __scan(const char** text, bool (*refill)(void), const char* format, va_list arguments);
