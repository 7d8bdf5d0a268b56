// Fonts as CONVERT reads them, made by the preprocessor from pictures.
#pragma once

// pointers[c], added to its own address, leads to the word after the rows of character c. That holds its width. The
// next has the number of blank rows above it in the high byte, and of rows in the low.
typedef struct {
    int pitch, height;
    const unsigned* pointers;
} Font;

extern const Font __standard_font, __small_font;

enum { FONT_POINTERS = 128, FONT_GLYPHS = 96 };

// `NAMES_7(_, 0, 0x4000), NAMES_7(X, 0x8000, 0x4000)` declares every row of seven pixels, such as _XX__X_.
#define NAMES_1(name, value, bit) name = (value)
#define NAMES_2(name, value, bit) NAMES_1(name##_, value, bit / 2), NAMES_1(name##X, value + bit, bit / 2)
#define NAMES_3(name, value, bit) NAMES_2(name##_, value, bit / 2), NAMES_2(name##X, value + bit, bit / 2)
#define NAMES_4(name, value, bit) NAMES_3(name##_, value, bit / 2), NAMES_3(name##X, value + bit, bit / 2)
#define NAMES_5(name, value, bit) NAMES_4(name##_, value, bit / 2), NAMES_4(name##X, value + bit, bit / 2)
#define NAMES_6(name, value, bit) NAMES_5(name##_, value, bit / 2), NAMES_5(name##X, value + bit, bit / 2)
#define NAMES_7(name, value, bit) NAMES_6(name##_, value, bit / 2), NAMES_6(name##X, value + bit, bit / 2)

// Control characters share the last glyph, the box.
#define POINTER(rows, c) (FONT_POINTERS - (c) + ((c) < ' ' ? FONT_GLYPHS - 1 : (c) - ' ') * ((rows) + 2) + (rows))
#define POINTERS_4(rows, c) POINTER(rows, c), POINTER(rows, c + 1), POINTER(rows, c + 2), POINTER(rows, c + 3)
#define POINTERS_16(rows, c) \
    POINTERS_4(rows, c), POINTERS_4(rows, c + 4), POINTERS_4(rows, c + 8), POINTERS_4(rows, c + 12)
#define POINTERS_64(rows, c) \
    POINTERS_16(rows, c), POINTERS_16(rows, c + 16), POINTERS_16(rows, c + 32), POINTERS_16(rows, c + 48)
#define POINTERS(rows) POINTERS_64(rows, 0), POINTERS_64(rows, 64)

// Takes rows that cross eight pictures, and gives each picture's own to the font's GLYPH.
#define EIGHT(...)                                                                             \
    COLUMN(PICK_0, __VA_ARGS__), COLUMN(PICK_1, __VA_ARGS__), COLUMN(PICK_2, __VA_ARGS__),     \
        COLUMN(PICK_3, __VA_ARGS__), COLUMN(PICK_4, __VA_ARGS__), COLUMN(PICK_5, __VA_ARGS__), \
        COLUMN(PICK_6, __VA_ARGS__), COLUMN(PICK_7, __VA_ARGS__)
#define PICK_0(a, b, c, d, e, f, g, h) a
#define PICK_1(a, b, c, d, e, f, g, h) b
#define PICK_2(a, b, c, d, e, f, g, h) c
#define PICK_3(a, b, c, d, e, f, g, h) d
#define PICK_4(a, b, c, d, e, f, g, h) e
#define PICK_5(a, b, c, d, e, f, g, h) f
#define PICK_6(a, b, c, d, e, f, g, h) g
#define PICK_7(a, b, c, d, e, f, g, h) h
