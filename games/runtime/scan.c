// Reading numbers and words from text.
#include <ctype.h>
#include <internal/scan.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NO_DIGIT = 36, LONGEST_NUMBER = 40 };

typedef struct {
    unsigned long magnitude;
    bool is_negative, is_too_large;
} Number;

static unsigned digit_value(char c) { return isdigit(c) ? c - '0' : isalpha(c) ? tolower(c) - 'a' + 10 : NO_DIGIT; }

static Number read_number(const char* text, char** end, unsigned base) {
    const char* at = text;
    while (isspace(*at)) ++at;
    Number number = {.is_negative = *at == '-'};
    if (*at == '-' || *at == '+') ++at;
    if ((base == 0 || base == 16) && at[0] == '0' && tolower(at[1]) == 'x' && isxdigit(at[2])) {
        at += 2;
        base = 16;
    }
    if (base == 0) base = *at == '0' ? 8 : 10;
    for (unsigned digit; (digit = digit_value(*at)) < base; text = ++at) {
        const unsigned long low = (number.magnitude & 0xFFFF) * base + digit;
        const unsigned long high = (number.magnitude >> 16) * base + (low >> 16);
        number.is_too_large |= high > 0xFFFF;
        number.magnitude = high << 16 | (unsigned)low;
    }
    if (end != NULL) *end = (char*)text;
    return number;
}

unsigned long strtoul(const char* text, char** end, int base) {
    const Number number = read_number(text, end, base);
    return number.is_too_large ? ULONG_MAX : number.is_negative ? -number.magnitude : number.magnitude;
}

long strtol(const char* text, char** end, int base) {
    const Number number = read_number(text, end, base);
    if (number.is_too_large || number.magnitude > LONG_MAX) return number.is_negative ? LONG_MIN : LONG_MAX;
    return number.is_negative ? -number.magnitude : number.magnitude;
}

long atol(const char* text) { return strtol(text, NULL, 10); }

int atoi(const char* text) { return atol(text); }

static const char** source;
static bool (*refill_source)(void);

// The conversion in hand.
static struct {
    void* target;  // NULL if nothing is to be stored.
    unsigned width;
    bool is_long;
    const char *kind, *last;  // Its letter, twice; or the brackets round its set.
} spec;

// 0 at the end of the input.
static char peek(void) {
    if (**source == 0 && refill_source != NULL && !refill_source()) refill_source = NULL;
    return **source;
}

static void skip_spaces(void) {
    while (isspace(peek())) ++*source;
}

static bool scan_number(int base) {
    char digits[LONGEST_NUMBER + 1] = "";
    strncat(digits, *source, spec.width < LONGEST_NUMBER ? spec.width : LONGEST_NUMBER);
    char* end;
    const unsigned long value = strtoul(digits, &end, base);
    if (end == digits) return false;
    *source += end - digits;
    if (spec.target != NULL && spec.is_long) *(long*)spec.target = value;
    if (spec.target != NULL && !spec.is_long) *(int*)spec.target = value;
    return true;
}

static bool is_wanted(char c) {
    if (*spec.kind != '[') return *spec.kind == 'c' || !isspace(c);
    const bool excludes = spec.kind[1] == '^';
    for (const char* at = spec.kind + 1 + excludes; at != spec.last; ++at) {
        const char low = *at;
        if (at[1] == '-' && spec.last - at > 2) at += 2;
        if (c >= low && c <= *at) return !excludes;
    }
    return excludes;
}

static bool scan_characters(void) {
    char* const target = spec.target;
    unsigned count = 0;
    for (; count != spec.width && peek() != 0 && is_wanted(**source); ++count, ++*source) {
        if (target != NULL) target[count] = **source;
    }
    if (count != 0 && target != NULL && *spec.kind != 'c') target[count] = 0;
    return count != 0;
}

// From after the `%`. Returns false if the format ends first.
static bool read_spec(const char* format, va_list* arguments) {
    spec.target = *format == '*' ? NULL : va_arg(*arguments, void*);
    if (*format == '*') ++format;
    for (spec.width = 0; isdigit(*format); ++format) spec.width = spec.width * 10 + (*format - '0');
    spec.is_long = *format == 'l';
    spec.kind = spec.last = format + strspn(format, "lhzt");
    if (spec.width == 0) spec.width = *spec.kind == 'c' ? 1 : UINT_MAX;
    if (*spec.kind != '[') return *spec.kind != 0;
    const char* const first = spec.kind + (spec.kind[1] == '^' ? 2 : 1);  // Which may itself be a bracket.
    spec.last = *first == 0 ? NULL : strchr(first + 1, ']');
    return spec.last != NULL;
}

static bool convert(void) {
    if (*spec.kind != 'c' && *spec.kind != '[') skip_spaces();
    switch (*spec.kind) {
        case 'd':
        case 'u': return scan_number(10);
        case 'i': return scan_number(0);
        case 'o': return scan_number(8);
        case 'x':
        case 'X': return scan_number(16);
        case 'c':
        case 's':
        case '[': return scan_characters();
        default: return false;
    }
}

int __scan(const char** text, bool (*refill)(void), const char* format, va_list arguments) {
    source = text;
    refill_source = refill;
    int stored = 0;
    for (; *format != 0; ++format) {
        if (isspace(*format)) {
            skip_spaces();
        } else if (*format == '%' && format[1] != '%') {
            if (!read_spec(format + 1, &arguments) || !convert()) break;
            stored += spec.target != NULL;
            format = spec.last;
        } else {
            if (*format == '%') skip_spaces(), ++format;
            if (peek() != *format) break;
            ++*source;
        }
    }
    return stored == 0 && *format != 0 && **source == 0 ? EOF : stored;
}

int sscanf(const char* text, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    return __scan(&text, NULL, format, arguments);
}
