#pragma once

#include <string>
#include <vector>

#include "emulator/lab/plan.hpp"

namespace alto::lab {

struct Box {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    bool holds(int at_x, int at_y) const { return at_x >= x && at_x < x + width && at_y >= y && at_y < y + height; }
};

// A scripted run of some software: a folder with `case.txt` and `input.script`. Its packs are in the nearest folder
// named `packs` beside or above it. Benchmarks time such cases, and tests compare their last screens.
struct Case {
    std::string name;
    MachinePlan machine;
    int tolerance = 0;  // Pixels that may differ from the expected screen, outside the ignored boxes.
    std::vector<Box> ignored;
};

// The cases in `folder` or directly under it, by name. Throws Error if there are none.
std::vector<Case> read_cases(const Path& folder);

}  // namespace alto::lab
