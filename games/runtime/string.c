// memcpy and memset are single instructions, in machine.asm.
#include <string.h>

void* memmove(void* to, const void* from, size_t size) {
    char* target = to;
    const char* source = from;
    if ((size_t)(target - source) >= size) return memcpy(to, from, size);  // It copies upwards.
    while (size-- != 0) target[size] = source[size];
    return to;
}

static inline int order(unsigned a, unsigned b) { return a < b ? -1 : a != b; }

int memcmp(const void* a, const void* b, size_t size) {
    for (const char *left = a, *right = b; size != 0; --size, ++left, ++right) {
        if (*left != *right) return order(*left, *right);
    }
    return 0;
}

void* memchr(const void* start, int value, size_t size) {
    for (const char* at = start; size != 0; --size, ++at) {
        if (*at == value) return (void*)at;
    }
    return NULL;
}

size_t strlen(const char* text) {
    const char* end = text;
    while (*end != 0) ++end;
    return end - text;
}

char* strcpy(char* to, const char* from) { return memcpy(to, from, strlen(from) + 1); }

char* strncpy(char* to, const char* from, size_t size) {
    size_t length = 0;
    while (length != size && from[length] != 0) ++length;
    memset(to + length, 0, size - length);
    return memcpy(to, from, length);
}

char* strcat(char* to, const char* from) {
    strcpy(to + strlen(to), from);
    return to;
}

char* strncat(char* to, const char* from, size_t size) {
    char* end = to + strlen(to);
    for (; size != 0 && *from != 0; --size) *end++ = *from++;
    *end = 0;
    return to;
}

int strncmp(const char* a, const char* b, size_t size) {
    for (; size != 0; --size, ++a, ++b) {
        if (*a != *b || *a == 0) return order(*a, *b);
    }
    return 0;
}

int strcmp(const char* a, const char* b) { return strncmp(a, b, -1); }

char* strchr(const char* text, int character) {
    for (; *text != character; ++text) {
        if (*text == 0) return NULL;
    }
    return (char*)text;
}

char* strrchr(const char* text, int character) {
    for (const char* at = text + strlen(text);; --at) {
        if (*at == character) return (char*)at;
        if (at == text) return NULL;
    }
}

char* strstr(const char* text, const char* part) {
    for (const size_t length = strlen(part); strncmp(text, part, length) != 0; ++text) {
        if (*text == 0) return NULL;
    }
    return (char*)text;
}

size_t strspn(const char* text, const char* wanted) {
    size_t length = 0;
    while (text[length] != 0 && strchr(wanted, text[length]) != NULL) ++length;
    return length;
}

size_t strcspn(const char* text, const char* stops) {
    size_t length = 0;
    while (strchr(stops, text[length]) == NULL) ++length;
    return length;
}

char* strpbrk(const char* text, const char* stops) {
    text += strcspn(text, stops);
    return *text == 0 ? NULL : (char*)text;
}

char* strtok(char* text, const char* separators) {
    static char* rest = "";
    if (text == NULL) text = rest;
    text += strspn(text, separators);
    rest = text + strcspn(text, separators);
    if (*rest != 0) *rest++ = 0;
    return *text == 0 ? NULL : text;
}
