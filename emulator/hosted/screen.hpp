#pragma once

#include <span>

#include "emulator/machine/picture.hpp"

namespace alto::hosted {

// Draws at once what the display would make of all 65,536 words: its list of control blocks, and the cursor.
void draw_screen(std::span<const Word> memory, Picture& picture);

}  // namespace alto::hosted
