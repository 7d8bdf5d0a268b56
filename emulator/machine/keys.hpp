#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace alto {

// Every switch that software can read: 16 * word + bit. Words 0 to 3 are the keyboard, and word 4 is UTILIN.
// clang-format off
enum class Key : std::uint8_t {
    d5, d4, d6, e, d7, d, u, v, d0, k, minus, p, slash, backslash, lf, bs,
    d3, d2, w, q, s, a, d9, i, x, o, l, comma, quote, right_bracket, blank_middle, blank_top,
    d1, esc, tab, f, ctrl, c, j, b, z, left_shift, period, semicolon, carriage_return, arrow, del, fl3,
    r, t, g, y, h, d8, n, m, lock, space, left_bracket, equals, right_shift, blank_bottom, fl4, fr5,
    keyset_1 = 72, keyset_2, keyset_3, keyset_4, keyset_5, mouse_left, mouse_right, mouse_middle,
};
// clang-format on

inline constexpr unsigned key_limit = 80;

constexpr bool is_mouse_button(Key key) { return key >= Key::mouse_left; }

// Names are those of ContrAlto's scripts, and `Left`, `Middle` and `Right` for the mouse. A bit with no switch has
// none.
std::string_view name_of(Key key);

// Ignores letter case.
std::optional<Key> key_named(std::string_view name);

struct Keystroke {
    Key key{};
    bool shifted = false;
};

// How to type an ASCII character. `_` and `^` are the Alto's left and up arrows.
std::optional<Keystroke> keystroke_for(char character);

}  // namespace alto
