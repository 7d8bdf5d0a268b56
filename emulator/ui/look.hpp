#pragma once

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string_view>

// The colours, typefaces and rectangles that every screen is made of.
namespace alto::ui {

namespace colour {
inline constexpr ImU32 backdrop = IM_COL32(24, 25, 28, 255);
inline constexpr ImU32 well = IM_COL32(34, 36, 40, 255);
inline constexpr ImU32 panel = IM_COL32(46, 48, 54, 255);
inline constexpr ImU32 button = IM_COL32(72, 76, 85, 255);
inline constexpr ImU32 lit_button = IM_COL32(92, 98, 110, 255);
inline constexpr ImU32 text = IM_COL32(236, 236, 232, 255);
inline constexpr ImU32 quiet = IM_COL32(164, 168, 176, 255);
inline constexpr ImU32 accent = IM_COL32(58, 110, 178, 255);
inline constexpr ImU32 highlight = IM_COL32(255, 196, 84, 255);
inline constexpr ImU32 lit_highlight = IM_COL32(255, 216, 138, 255);
inline constexpr ImU32 alarm = IM_COL32(140, 44, 40, 255);

// For what should look printed, such as a placard.
inline constexpr ImU32 paper = IM_COL32(242, 237, 226, 255);
inline constexpr ImU32 ink = IM_COL32(32, 30, 28, 255);
inline constexpr ImU32 faded_ink = IM_COL32(102, 96, 88, 255);
}  // namespace colour

// Inter in two weights, Charis in two, and DejaVu Sans Mono.
enum class Face : std::uint8_t { text, strong, story, title, fixed };

std::string_view font_file(Face face);

// In the display's pixels. Cutting gives whole pixels, and never more than there is.
struct Box {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    ImVec2 corner() const { return {x, y}; }
    ImVec2 end() const { return {x + width, y + height}; }
    ImVec2 size() const { return {width, height}; }

    Box inset(float margin) const { return centred(width - 2 * std::round(margin), height - 2 * std::round(margin)); }
    Box centred(float new_width, float new_height) const {
        new_width = std::max(std::round(new_width), 0.0F);
        new_height = std::max(std::round(new_height), 0.0F);
        return {x + std::floor((width - new_width) / 2), y + std::floor((height - new_height) / 2), new_width,
                new_height};
    }

    // Each returns a strip, and leaves the rest.
    Box cut_top(float length) {
        length = take(height, length);
        y += length;
        return {x, y - length, width, length};
    }
    Box cut_bottom(float length) {
        length = take(height, length);
        return {x, y + height, width, length};
    }
    Box cut_left(float length) {
        length = take(width, length);
        x += length;
        return {x - length, y, length, height};
    }
    Box cut_right(float length) {
        length = take(width, length);
        return {x + width, y, length, height};
    }

private:
    static float take(float& from, float length) {
        length = std::max(std::min(std::round(length), from), 0.0F);
        from -= length;
        return length;
    }
};

}  // namespace alto::ui
