#include "emulator/machine/display_bands.hpp"

#include <algorithm>

#include "emulator/machine/reserved_words.hpp"

namespace alto {

std::vector<DisplayBand> display_bands(const std::function<Word(Location)>& peek, unsigned block_bank,
                                       unsigned bitmap_bank) {
    const auto at = [&](int address) { return peek(location(word(address), block_bank)); };

    std::vector<DisplayBand> bands;
    int top = 0;
    for (Word block = at(reserved::display_list); block != 0 && top < screen_height; block = at(block)) {
        const Word format = at(block + 1);
        const int lines_in_a_field = word(at(block + 3) - 1) + 1;  // 0 counts down as 65,536.
        bands.push_back({.block = location(block, block_bank),
                         .mode = {.low_resolution = bit<0>(format), .inverse = bit<1>(format)},
                         .margin_words = static_cast<int>(bits<2, 7>(format)),
                         .line_words = static_cast<int>(bits<8, 15>(format)),
                         .bitmap = location(at(block + 2), bitmap_bank),
                         .top = top,
                         .height = std::min(2 * lines_in_a_field, screen_height - top)});
        top += bands.back().height;
    }
    return bands;
}

}  // namespace alto
