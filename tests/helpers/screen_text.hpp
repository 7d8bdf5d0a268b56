#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "support/word.hpp"
#include "tests/helpers/image.hpp"

namespace alto::test {

// Whether the screen has exactly this line of text, black on white, in an .al font whose glyphs are at most 16 wide.
inline bool shows_text(const Image& screen, std::string_view text, const std::vector<Word>& font) {
    std::set<std::pair<int, int>> ink;
    int width = 0;
    for (const char letter : text) {
        const std::size_t glyph = 2 + letter + font.at(2 + letter);
        const int top = font.at(glyph + 1) >> 8;
        const int height = font.at(glyph + 1) & 0377;
        for (int dot = 0; dot < 16 * height; ++dot) {
            if (bit<0>(word(font.at(glyph - height + dot / 16) << dot % 16)))
                ink.emplace(width + dot % 16, top + dot / 16);
        }
        width += font.at(glyph) / 2;
    }

    const int baseline = font.at(1) >> 8 & 0177;
    const auto matches_at = [&](int x, int y) {
        for (const auto& [right, down] : ink) {
            if (!screen.black(x + right, y + down)) return false;
        }
        for (int dot = 0; dot < width * baseline; ++dot) {
            if (screen.black(x + dot % width, y + dot / width) != ink.contains({dot % width, dot / width}))
                return false;
        }
        return true;
    };
    for (int y = 0; y < screen.height - 2 * font.at(0); ++y) {
        for (int x = 0; x < screen.width - width; ++x) {
            if (matches_at(x, y)) return true;
        }
    }
    return false;
}

}  // namespace alto::test
