#pragma once

#include <stdarg.h>

// Hands the formatted text to `write` in pieces, and returns its length.
int __format(void (*write)(const char* text, int count), const char* format, va_list arguments);
