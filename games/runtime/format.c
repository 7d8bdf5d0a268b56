#include <internal/format.h>
#include <internal/machine.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { MOST_DIGITS = 11, NO_PRECISION = -1 };

// The conversion in hand.
static struct {
    bool left, zeros, alternate, is_long;
    char sign;
    int width, precision;
} spec;

static void (*sink)(const char* text, int count);
static va_list next_argument;
static int written;

static void put(const char* text, int count) {
    if (count == 0) return;
    written += count;
    sink(text, count);
}

static void pad(const char* character, int count) {
    for (; count > 0; --count) put(character, 1);
}

static void put_field(const char* prefix, int prefix_length, int zeros, const char* text, int length) {
    const int spare = spec.width - prefix_length - zeros - length;
    if (!spec.left) pad(" ", spare);
    put(prefix, prefix_length);
    pad("0", zeros);
    put(text, length);
    if (spec.left) pad(" ", spare);
}

// Writes backwards from `end`, and returns the first digit. Zero has none.
static char* digits_of(unsigned long value, unsigned base, const char* names, char* end) {
    unsigned high = value >> 16, low = value;
    while (high != 0) {
        const unsigned long step = __divide_step((unsigned long)(high % base) << 16 | low, base);
        *--end = names[step >> 16];
        high /= base;
        low = step;
    }
    while (low >= base) {
        const unsigned long step = __divide_step(low, base);
        *--end = names[step >> 16];
        low = step;
    }
    if (low != 0) *--end = names[low];
    return end;
}

static void put_number(char kind) {
    static char buffer[MOST_DIGITS], prefix[2];
    const bool is_signed = kind == 'd' || kind == 'i';
    unsigned long value = spec.is_long ? va_arg(next_argument, long)
                          : is_signed  ? (long)va_arg(next_argument, int)
                                       : (long)va_arg(next_argument, unsigned);
    int prefix_length = 0;
    if (is_signed) {
        prefix[0] = spec.sign;
        if ((long)value < 0) {
            prefix[0] = '-';
            value = -value;
        }
        prefix_length = prefix[0] != 0;
    }
    const unsigned base = is_signed || kind == 'u' ? 10 : kind == 'x' || kind == 'X' ? 16 : 8;
    if (base == 16 && spec.alternate && value != 0) {
        prefix[prefix_length++] = '0';
        prefix[prefix_length++] = kind;
    }
    char* const end = buffer + MOST_DIGITS;
    const char* digits = digits_of(value, base, kind == 'X' ? "0123456789ABCDEF" : "0123456789abcdef", end);
    const int length = end - digits;
    int least = spec.precision;
    if (least == NO_PRECISION)
        least = spec.zeros && !spec.left && spec.width > prefix_length ? spec.width - prefix_length : 1;
    if (base == 8 && (spec.alternate || kind == 'p') && least <= length) least = length + 1;
    put_field(prefix, prefix_length, least > length ? least - length : 0, digits, length);
}

static void put_string(const char* text) {
    if (text == NULL) text = "(null)";
    int length = 0;
    while (length != spec.precision && text[length] != 0) ++length;
    put_field(NULL, 0, 0, text, length);
}

static const char* read_count(const char* format, int* count) {
    if (*format == '*') {
        *count = va_arg(next_argument, int);
        return format + 1;
    }
    int value = 0;
    while (*format >= '0' && *format <= '9') value = value * 10 + (*format++ - '0');
    *count = value;
    return format;
}

// From after the `%` to the letter.
static const char* read_spec(const char* format) {
    spec.left = spec.zeros = spec.alternate = false;
    spec.sign = spec.width = 0;
    spec.precision = NO_PRECISION;
    if (*format <= '9') {
        for (;; ++format) {
            if (*format == '0') {
                spec.zeros = true;
            } else if (*format == '-') {
                spec.left = true;
            } else if (*format == '#') {
                spec.alternate = true;
            } else if (*format != '+' && *format != ' ') {
                break;
            } else if (spec.sign != '+') {
                spec.sign = *format;
            }
        }
        format = read_count(format, &spec.width);
        if (spec.width < 0) {
            spec.left = true;
            spec.width = -spec.width;
        }
        if (*format == '.') format = read_count(format + 1, &spec.precision);
        if (spec.precision < 0) spec.precision = NO_PRECISION;
    }
    spec.is_long = *format == 'l';
    if (spec.is_long) return format + 1;
    while (*format == 'h' || *format == 'z' || *format == 't') ++format;
    return format;
}

int __format(void (*write)(const char* text, int count), const char* format, va_list arguments) {
    sink = write;
    next_argument = arguments;
    written = 0;
    for (const char* plain = format;;) {
        while (*format != 0 && *format != '%') ++format;
        put(plain, format - plain);
        if (*format == 0) return written;
        plain = format;
        format = read_spec(format + 1);
        switch (*format) {
            case 'd':
            case 'i':
            case 'u':
            case 'o':
            case 'x':
            case 'X':
            case 'p': put_number(*format); break;
            case 's': put_string(va_arg(next_argument, const char*)); break;
            case 'c': put_field(NULL, 0, 0, &va_arg(next_argument, char), 1); break;
            case '%': put(format, 1); break;
            default: continue;
        }
        plain = ++format;
    }
}

static char* buffer_end;
static size_t buffer_room;

static void store(const char* text, int count) {
    const size_t fits = count < buffer_room ? count : buffer_room;
    memcpy(buffer_end, text, fits);
    buffer_end += fits;
    buffer_room -= fits;
}

int vsnprintf(char* buffer, size_t size, const char* format, va_list arguments) {
    buffer_end = buffer;
    buffer_room = size == 0 ? 0 : size - 1;
    const int length = __format(store, format, arguments);
    if (size != 0) *buffer_end = 0;
    return length;
}

int snprintf(char* buffer, size_t size, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    return vsnprintf(buffer, size, format, arguments);
}

int sprintf(char* buffer, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    return vsnprintf(buffer, -1, format, arguments);
}
