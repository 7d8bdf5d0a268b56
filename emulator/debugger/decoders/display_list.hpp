#pragma once

#include <optional>
#include <vector>

#include "emulator/machine/machine.hpp"

// The display's control blocks, as the standard microcode reads them.
namespace alto::debugger {

inline constexpr Word display_list_head = 0420;

// One block, and the rows of the screen that it fills.
struct Band {
    Location block{};
    VideoMode mode;
    int margin_words = 0;
    int line_words = 0;
    Location bitmap{};
    int top = 0;
    int height = 0;  // As much as is on the screen.

    // Of one bit, across and down.
    int pixel_size() const { return mode.low_resolution ? 2 : 1; }
};

// From the top. It ends at the foot of the screen, so a list that loops is no trouble.
std::vector<Band> display_list(const Machine& machine);

struct PixelSource {
    Band band;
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
