#pragma once

#include <functional>
#include <vector>

#include "emulator/ui/gui.hpp"

namespace alto::kiosk {

using ui::Align;
using ui::Box;
using ui::Face;
using ui::TextStyle;

namespace colour {
using namespace ui::colour;
inline constexpr ImU32 wall = IM_COL32(17, 26, 36, 255);
inline constexpr ImU32 shelf = IM_COL32(27, 39, 52, 255);
inline constexpr ImU32 groove = IM_COL32(45, 61, 78, 255);
inline constexpr ImU32 mist = IM_COL32(160, 177, 194, 255);
inline constexpr ImU32 signal = IM_COL32(112, 190, 204, 255);
inline constexpr ImU32 rust = IM_COL32(168, 66, 34, 255);
inline constexpr ImU32 casing = IM_COL32(214, 205, 185, 255);
inline constexpr ImU32 pale_casing = IM_COL32(231, 224, 208, 255);
inline constexpr ImU32 casing_edge = IM_COL32(168, 158, 137, 255);
inline constexpr ImU32 key_top = IM_COL32(62, 59, 56, 255);
}  // namespace colour

// Somewhere to click or touch, in the display's pixels.
struct Hotspot {
    Box box;
    std::function<void()> press;
    std::function<void()> release;
};

bool contains(Box box, ImVec2 point);

// Draws one frame. Its lengths are those of a display of 1920 by 1080, either way up, and are scaled to the real one.
class Painter {
public:
    Painter(ui::Gui& gui, std::vector<Hotspot>& hotspots);

    // At least as large as that display.
    Box page() const { return page_; }
    Box in_pixels(Box box) const;

    void fill(Box box, ImU32 colour, float radius = 0) const;

    // These make the text smaller if it would not fit. The first returns its height; the second centres it in height.
    float write(std::string_view text, TextStyle style, Box box) const;
    void label(std::string_view text, TextStyle style, Box box) const;

    // From the top of the column, which loses that much and the gap.
    void write_down(std::string_view text, const TextStyle& style, Box& column, float most_height, float gap) const;

    float width_of(std::string_view text, TextStyle style) const;

    // Later ones lie over earlier ones.
    void on_press(Box box, std::function<void()> press, std::function<void()> release = {}) const;

private:
    TextStyle fitted(std::string_view text, TextStyle style, Box pixels) const;

    ui::Gui& gui_;
    std::vector<Hotspot>& hotspots_;
    float scale_ = 1;
    Box page_;
};

}  // namespace alto::kiosk
