#pragma once

#include <cstddef>

// Where pictures go. Everything is in the host's own pixels.
namespace alto::ui {

struct Size {
    int width = 0;
    int height = 0;

    bool operator==(const Size&) const = default;
};

// The largest picture for the room. A whole scale is preferred if it loses little, or if `whole_scales` says so.
Size fit_picture(Size room, bool whole_scales);

struct Tiling {
    int columns = 1;
    int rows = 1;
    Size picture;
    Size cell;  // A picture and its trim.

    Size size() const { return {columns * cell.width, rows * cell.height}; }
};

// The grid that shows `count` pictures largest, when each needs `trim` more for its caption and border.
Tiling tile_pictures(std::size_t count, Size room, Size trim, bool whole_scales);

}  // namespace alto::ui
