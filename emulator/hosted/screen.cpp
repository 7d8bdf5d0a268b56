#include "emulator/hosted/screen.hpp"

#include "emulator/machine/display_bands.hpp"
#include "emulator/machine/reserved_words.hpp"

namespace alto::hosted {

void draw_screen(std::span<const Word> memory, Picture& picture) {
    const auto at = [&](int address) { return memory[word(address)]; };
    VideoMode mode;
    int y = 0;
    const auto finish_line = [&] {
        const Word row = word(y - at(reserved::cursor_y));
        picture.beam.cursor = {word(at(reserved::cursor_x) & 01777),
                               row < reserved::cursor_size ? at(reserved::cursor_bitmap + row) : Word{}};
        picture.finish_line(y++, mode);
        picture.beam = {};
    };
    for (const DisplayBand& band : display_bands([&](Location place) { return at(address_of(place)); })) {
        mode = band.mode;
        while (y < band.top + band.height) {
            const Word row = band.row_address(y);
            for (int index = 0; index < band.line_words && band.margin_words + index < words_per_line; ++index)
                picture.beam.words[band.margin_words + index] = at(row + index);
            finish_line();
        }
    }
    while (y < screen_height) finish_line();
}

}  // namespace alto::hosted
