#pragma once

#include <optional>

#include "emulator/ui/gui.hpp"
#include "emulator/ui/scaler.hpp"

namespace alto::ui {

// One machine's picture, ready for ImGui to draw pixel for pixel.
class ScreenTexture {
public:
    // A new size makes a new texture, so no frame that draws the old size may be presented afterwards.
    void update(Gui& gui, const Picture& picture, Size size);

    // Draws it as it was last updated, if that was at this size. `corner` must be a whole pixel.
    void draw(ImVec2 corner, Size size) const;

private:
    std::optional<Scaler> scaler_;
    Owned<SDL_Texture> texture_;
};

}  // namespace alto::ui
