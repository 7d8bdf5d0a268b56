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
