#pragma once

#include <vector>

#include "emulator/ui/host_mouse.hpp"
#include "emulator/ui/screen_texture.hpp"

namespace alto::ui {

// Shows the chosen machine, or all of them side by side, and gives the mouse to the chosen one.
class ScreenWall {
public:
    ScreenWall(Gui& gui, Console& console, HostMouse& mouse) : gui_(gui), console_(console), mouse_(mouse) {}

    bool tiled = true;
    bool whole_scales = false;

    // How much of `room` it would like.
    Size best_size(Size room) const;

    // Fills what is left of the current ImGui window.
    void draw();

    // Brings the pictures up to date, for the next draw. Of very many it does a few, in turn.
    void refresh();

private:
    std::size_t count() const { return tiled ? console_.seats().size() : 1; }
    Size trim() const;
    void draw_tile(std::size_t machine, ImVec2 cell);

    Gui& gui_;
    Console& console_;
    HostMouse& mouse_;
    Tiling tiling_;
    std::vector<ScreenTexture> textures_;
    std::size_t next_to_refresh_ = 0;
};

}  // namespace alto::ui
