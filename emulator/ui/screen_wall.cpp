#include "emulator/ui/screen_wall.hpp"

#include <cmath>

namespace alto::ui {
namespace {

constexpr std::chrono::milliseconds refresh_allowance{4};

}  // namespace

// A caption above, and a border on the other three sides.
Size ScreenWall::trim() const {
    const int line = gui_.line_height();
    return count() == 1 ? Size{} : Size{line / 8 * 2, line + line / 8 * 2};
}

Size ScreenWall::best_size(Size room) const { return tile_pictures(count(), room, trim(), true).size(); }

void ScreenWall::draw() {
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    tiling_ = tile_pictures(count(), {static_cast<int>(room.x), static_cast<int>(room.y)}, trim(), whole_scales);
    textures_.resize(count());

    const ImVec2 whole = to_vector(tiling_.size());
    for (int tile = 0; tile < static_cast<int>(count()); ++tile) {
        const ImVec2 offset =
            to_vector({tile % tiling_.columns * tiling_.cell.width, tile / tiling_.columns * tiling_.cell.height});
        draw_tile(tiled ? tile : console_.chosen(), {std::floor(origin.x + (room.x - whole.x) / 2) + offset.x,
                                                     std::floor(origin.y + (room.y - whole.y) / 2) + offset.y});
    }
}

void ScreenWall::draw_tile(std::size_t machine, ImVec2 cell) {
    const bool chosen = machine == console_.chosen();
    const ImVec2 border = to_vector({trim().width / 2, trim().height - trim().width / 2});
    const ImVec2 corner{cell.x + border.x, cell.y + border.y};
    const ImVec2 cell_end{cell.x + to_vector(tiling_.cell).x, cell.y + to_vector(tiling_.cell).y};
    const bool hovered = ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(cell, cell_end);

    if (count() > 1) {
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        if (chosen || hovered)
            canvas.AddRectFilled(cell, cell_end, chosen ? colour::accent : ImGui::GetColorU32(ImGuiCol_Button));
        std::string caption = host_number(console_.seats()[machine]);
        if (cell_end.x - cell.x > em(18)) caption = "Alto " + caption + (chosen ? "" : "  –  click to use it");
        canvas.AddText({corner.x + em(0.125), cell.y + em(0.0625)},
                       ImGui::GetColorU32(chosen ? ImGuiCol_Text : ImGuiCol_TextDisabled), caption.c_str());
    }
    textures_[tiled ? machine : 0].draw(corner, tiling_.picture);

    if (chosen) mouse_.follow(corner, tiling_.picture, hovered && ImGui::GetMousePos().y >= corner.y);
    if (!chosen && hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) console_.choose(machine);
}

void ScreenWall::refresh() {
    if (textures_.size() != count()) return;
    const auto update = [&](std::size_t machine) {
        textures_[tiled ? machine : 0].update(gui_, console_.seats()[machine].picture(), tiling_.picture);
    };
    update(console_.chosen());
    const HostClock::time_point deadline = HostClock::now() + refresh_allowance;
    for (std::size_t done = 0; tiled && done < count() && HostClock::now() < deadline; ++done) {
        next_to_refresh_ = (next_to_refresh_ + 1) % count();
        update(next_to_refresh_);
    }
}

}  // namespace alto::ui
