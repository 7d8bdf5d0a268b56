#pragma once

#include <alto/bitmap.h>
#include <internal/machine.h>
#include <stdbool.h>

static inline bool is_drawable(const Bitmap* bitmap, int x, int y) {
    return x >= bitmap->left && x < bitmap->right && y >= bitmap->top && y < bitmap->bottom;
}

static inline unsigned* word_of_pixel(const Bitmap* bitmap, unsigned x, unsigned y) {
    return bitmap->bits + (x >> 4) + y * bitmap->words;
}
