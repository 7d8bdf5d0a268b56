#include "emulator/hosted/screen.hpp"

namespace alto::hosted {
namespace {

constexpr Word first_block = 0420;
constexpr Word cursor_x = 0426;
constexpr Word cursor_y = 0427;
constexpr Word cursor_rows = 0431;

}  // namespace

void draw_screen(std::span<const Word> memory, Picture& picture) {
    const auto at = [&](unsigned address) { return memory[word(address)]; };
    VideoMode mode;
    int y = 0;
    const auto finish_line = [&] {
        const Word row = word(y - at(cursor_y));
        picture.beam.cursor = {word(at(cursor_x) & 01777), row < 16 ? at(cursor_rows + row) : Word{}};
        picture.finish_line(y++, mode);
        picture.beam = {};
    };
    for (Word block = at(first_block); block != 0 && y < screen_height; block = at(block)) {
        const Word format = at(block + 1);
        const unsigned margin = bits<2, 7>(format);
        const unsigned width = bits<8, 15>(format);
        const int top = y;
        const int bottom = at(block + 3) == 0 ? screen_height : std::min(top + 2 * at(block + 3), screen_height);
        mode = {bit<0>(format), bit<1>(format)};
        while (y < bottom) {
            const unsigned row = at(block + 2) + (mode.low_resolution ? (y - top) / 2 : y - top) * width;
            for (unsigned index = 0; index < width && margin + index < words_per_line; ++index)
                picture.beam.words[margin + index] = at(row + index);
            finish_line();
        }
    }
    while (y < screen_height) finish_line();
}

}  // namespace alto::hosted
