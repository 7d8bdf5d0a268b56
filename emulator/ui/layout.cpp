#include "emulator/ui/layout.hpp"

#include <algorithm>
#include <cmath>

#include "emulator/machine/picture.hpp"

namespace alto::ui {
namespace {

constexpr double worth_losing_for_crispness = 0.06;

}  // namespace

Size fit_picture(Size room, bool whole_scales) {
    double scale = std::min(room.width / double{screen_width}, room.height / double{screen_height});
    const double whole = std::floor(scale);
    if (whole >= 1 && (whole_scales || scale - whole < scale * worth_losing_for_crispness)) scale = whole;
    const auto scaled = [&](int length) { return std::max(1, static_cast<int>(std::lround(length * scale))); };
    return {scaled(screen_width), scaled(screen_height)};
}

Tiling tile_pictures(std::size_t count, Size room, Size trim, bool whole_scales) {
    const int tiles = static_cast<int>(count);
    Tiling best;
    for (int rows = 1; rows <= tiles; ++rows) {
        const int columns = (tiles + rows - 1) / rows;
        const Size picture =
            fit_picture({room.width / columns - trim.width, room.height / rows - trim.height}, whole_scales);
        if (picture.height <= best.picture.height) continue;
        best = {columns, rows, picture, {picture.width + trim.width, picture.height + trim.height}};
    }
    return best;
}

}  // namespace alto::ui
