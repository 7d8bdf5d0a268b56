#include "emulator/machine/keys.hpp"

#include <array>

#include "support/text.hpp"

namespace alto {
namespace {

struct KeyCap {
    std::string_view name;
    char plain = 0;
    char shifted = 0;
};

// In the order of Key. FL3, FL4 and FR5 are on the Alto II's larger keyboard only.
// clang-format off
constexpr std::array<KeyCap, key_limit> key_caps{{
    {"D5", '5', '%'}, {"D4", '4', '$'}, {"D6", '6', '~'}, {"E", 'e', 'E'},
    {"D7", '7', '&'}, {"D", 'd', 'D'}, {"U", 'u', 'U'}, {"V", 'v', 'V'},
    {"D0", '0', ')'}, {"K", 'k', 'K'}, {"Minus", '-'}, {"P", 'p', 'P'},
    {"FSlash", '/', '?'}, {"BSlash", '\\', '|'}, {"LF"}, {"BS"},

    {"D3", '3', '#'}, {"D2", '2', '@'}, {"W", 'w', 'W'}, {"Q", 'q', 'Q'},
    {"S", 's', 'S'}, {"A", 'a', 'A'}, {"D9", '9', '('}, {"I", 'i', 'I'},
    {"X", 'x', 'X'}, {"O", 'o', 'O'}, {"L", 'l', 'L'}, {"Comma", ',', '<'},
    {"Quote", '\'', '"'}, {"RBracket", ']', '}'}, {"BlankMiddle"}, {"BlankTop"},

    {"D1", '1', '!'}, {"ESC"}, {"TAB", '\t'}, {"F", 'f', 'F'},
    {"CTRL"}, {"C", 'c', 'C'}, {"J", 'j', 'J'}, {"B", 'b', 'B'},
    {"Z", 'z', 'Z'}, {"LShift"}, {"Period", '.', '>'}, {"Semicolon", ';', ':'},
    {"Return", '\n'}, {"Arrow", '_', '^'}, {"DEL"}, {"FL3"},

    {"R", 'r', 'R'}, {"T", 't', 'T'}, {"G", 'g', 'G'}, {"Y", 'y', 'Y'},
    {"H", 'h', 'H'}, {"D8", '8', '*'}, {"N", 'n', 'N'}, {"M", 'm', 'M'},
    {"Lock"}, {"Space", ' '}, {"LBracket", '[', '{'}, {"Plus", '=', '+'},
    {"RShift"}, {"BlankBottom"}, {"FL4"}, {"FR5"},

    {}, {}, {}, {}, {}, {}, {}, {},
    {"Keyset1"}, {"Keyset2"}, {"Keyset3"}, {"Keyset4"}, {"Keyset5"}, {"Left"}, {"Right"}, {"Middle"},
}};
// clang-format on

}  // namespace

std::string_view name_of(Key key) { return key_caps.at(static_cast<unsigned>(key)).name; }

std::optional<Key> key_named(std::string_view name) {
    for (unsigned code = 0; code < key_limit && !name.empty(); ++code) {
        if (equal_ignoring_case(name, key_caps[code].name)) return static_cast<Key>(code);
    }
    return std::nullopt;
}

std::optional<Keystroke> keystroke_for(char character) {
    for (unsigned code = 0; code < key_limit && character != 0; ++code) {
        const KeyCap& cap = key_caps[code];
        if (character == cap.plain || character == cap.shifted) {
            return Keystroke{static_cast<Key>(code), character == cap.shifted};
        }
    }
    return std::nullopt;
}

}  // namespace alto
