#pragma once

#include <optional>
#include <vector>

#include "emulator/machine/display_bands.hpp"
#include "emulator/machine/machine.hpp"

// The display's control blocks, as the standard microcode reads them.
namespace alto::debugger {

std::vector<DisplayBand> display_list(const Machine& machine);

struct PixelSource {
    DisplayBand band;
    std::optional<Location> word;  // Nothing in a margin.
    int bit = 0;                   // 0 is the leftmost.
};

// Nothing off the screen, or below the last band.
std::optional<PixelSource> pixel_at(const Machine& machine, int x, int y);

struct ScreenArea {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    bool operator==(const ScreenArea&) const = default;
};

// The first place where a word shows, if it does.
std::optional<ScreenArea> area_showing(const Machine& machine, Location place);

}  // namespace alto::debugger
