#pragma once

#include <map>

#include "emulator/ui/look.hpp"
#include "emulator/ui/window.hpp"

namespace alto::ui {

// Boxes with round corners. These are quarters of a texture, as SDL's software renderer cannot smooth an edge.
class Rounding {
public:
    explicit Rounding(const Window& window) : window_(window) {}

    // In the current ImGui window. A radius of half the box makes a disc.
    void fill(Box box, ImU32 colour, float radius);

private:
    SDL_Texture* disc(int radius);

    const Window& window_;
    std::map<int, Owned<SDL_Texture>> discs_;
};

}  // namespace alto::ui
