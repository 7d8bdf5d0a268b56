#include "emulator/debugger/decoders/display_list.hpp"

#include <algorithm>

namespace alto::debugger {

std::vector<Band> display_list(const Machine& machine) {
    const unsigned block_bank = machine.memory_registers.normal_bank(Task::display_horizontal);
    const unsigned bitmap_bank = machine.memory_registers.normal_bank(Task::display_word);
    const auto peek = [&](int address) { return machine.peek(location(word(address), block_bank)); };

    std::vector<Band> bands;
    int top = 0;
    for (Word block = peek(display_list_head); block != 0 && top < screen_height; block = peek(block)) {
        const Word format = peek(block + 1);
        const int lines_in_a_field = word(peek(block + 3) - 1) + 1;  // 0 counts down as 65,536.
        bands.push_back({.block = location(block, block_bank),
                         .mode = {.low_resolution = bit<0>(format), .inverse = bit<1>(format)},
                         .margin_words = static_cast<int>(bits<2, 7>(format)),
                         .line_words = static_cast<int>(bits<8, 15>(format)),
                         .bitmap = location(peek(block + 2), bitmap_bank),
                         .top = top,
                         .height = std::min(2 * lines_in_a_field, screen_height - top)});
        top += bands.back().height;
    }
    return bands;
}

std::optional<PixelSource> pixel_at(const Machine& machine, int x, int y) {
    if (x < 0 || x >= screen_width || y < 0) return std::nullopt;
    for (const Band& band : display_list(machine)) {
        if (y >= band.top + band.height) continue;
        const int across = x / band.pixel_size();
        const int column = across / 16 - band.margin_words;
        if (column < 0 || column >= band.line_words) return PixelSource{band};
        const int line = (y - band.top) / band.pixel_size();
        const Word address = word(address_of(band.bitmap) + line * band.line_words + column);
        return PixelSource{band, location(address, machine.memory_registers.normal_bank(Task::display_word)),
                           across % 16};
    }
    return std::nullopt;
}

std::optional<ScreenArea> area_showing(const Machine& machine, Location place) {
    if (place != location(address_of(place), machine.memory_registers.normal_bank(Task::display_word)))
        return std::nullopt;
    for (const Band& band : display_list(machine)) {
        if (band.line_words == 0) continue;
        const int offset = word(address_of(place) - address_of(band.bitmap));
        const int size = band.pixel_size();
        const int x = (band.margin_words + offset % band.line_words) * 16 * size;
        const int down = offset / band.line_words * size;
        if (down < band.height && x < screen_width) return ScreenArea{x, band.top + down, 16 * size, size};
    }
    return std::nullopt;
}

}  // namespace alto::debugger
