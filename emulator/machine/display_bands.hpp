#pragma once

#include <functional>
#include <vector>

#include "emulator/machine/memory.hpp"
#include "emulator/machine/picture.hpp"

namespace alto {

// One of the display's control blocks, and the rows of the screen that it fills.
struct DisplayBand {
    Location block{};
    VideoMode mode;
    int margin_words = 0;
    int line_words = 0;
    Location bitmap{};
    int top = 0;
    int height = 0;  // As much as is on the screen.

    // Of one bit, across and down.
    int pixel_size() const { return mode.low_resolution ? 2 : 1; }

    // The first word of the bitmap that shows in row `y` of the screen.
    Word row_address(int y) const { return word(address_of(bitmap) + (y - top) / pixel_size() * line_words); }
};

// The list as the standard microcode reads it, from the top. It ends at the foot of the screen, so a loop is no
// trouble.
std::vector<DisplayBand> display_bands(const std::function<Word(Location)>& peek, unsigned block_bank = 0,
                                       unsigned bitmap_bank = 0);

}  // namespace alto
