#include "emulator/debugger/decoders/display_list.hpp"

namespace alto::debugger {

std::vector<DisplayBand> display_list(const Machine& machine) {
    return display_bands([&](Location place) { return machine.peek(place); },
                         machine.memory_registers.normal_bank(Task::display_horizontal),
                         machine.memory_registers.normal_bank(Task::display_word));
}

std::optional<PixelSource> pixel_at(const Machine& machine, int x, int y) {
    if (x < 0 || x >= screen_width || y < 0) return std::nullopt;
    for (const DisplayBand& band : display_list(machine)) {
        if (y >= band.top + band.height) continue;
        const int across = x / band.pixel_size();
        const int column = across / 16 - band.margin_words;
        if (column < 0 || column >= band.line_words) return PixelSource{band};
        return PixelSource{band, location(word(band.row_address(y) + column), bank_of(band.bitmap)), across % 16};
    }
    return std::nullopt;
}

std::optional<ScreenArea> area_showing(const Machine& machine, Location place) {
    if (place != location(address_of(place), machine.memory_registers.normal_bank(Task::display_word)))
        return std::nullopt;
    for (const DisplayBand& band : display_list(machine)) {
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
