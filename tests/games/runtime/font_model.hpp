#pragma once

#include <array>
#include <sstream>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace alto::runtime {

// A font as the pictures in its source show it.
class FontModel {
public:
    FontModel(const Path& file, int cell_width) : pitch(cell_width) {
        const std::string source = read_file(Path(SOURCE_FOLDER) / "games/runtime" / file, 1 << 20);
        std::istringstream tokens(source.substr(source.find("EIGHT(")));
        int first = -8;
        int column = 0;
        for (std::string token; tokens >> token && token != "};"; column = (column + 1) % 8) {
            if (token.starts_with("EIGHT")) first += 8;
            std::erase_if(token, [](char letter) { return letter != '_' && letter != 'X'; });
            glyphs_.at(first + column).push_back(token);
        }
    }

    void draw(int x, int y, std::string_view text, const auto& plot) const {
        for (const char letter : text) {
            const auto& rows = glyphs_.at(letter < ' ' ? glyphs_.size() - 1 : letter - ' ');
            for (int row = 0; row < std::ssize(rows); ++row) {
                for (int column = 0; column < std::ssize(rows[row]); ++column) {
                    if (rows[row][column] == 'X') plot(x + column, y + row);
                }
            }
            x += pitch;
        }
    }

    int pitch;

private:
    std::array<std::vector<std::string>, 96> glyphs_;
};

}  // namespace alto::runtime
