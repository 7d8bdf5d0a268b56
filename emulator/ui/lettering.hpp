#pragma once

#include <functional>
#include <memory>

#include "emulator/ui/look.hpp"
#include "emulator/ui/window.hpp"

namespace alto::ui {

enum class Align : std::uint8_t { left, centre, right };

struct TextStyle {
    Face face = Face::text;
    float size = 16;  // The em, in pixels.
    ImU32 colour = colour::text;
    Align align = Align::left;
    int most_lines = 200;  // The last ends in an ellipsis if there is more.

    float line_height() const { return std::round(1.36F * size); }
};

// Sets UTF-8 text at any size, kerned and with its accents in place, which ImGui's own fonts cannot. Text is wrapped
// at spaces and line feeds. Only what is shown is rasterised, and it is kept for as long as it is in use.
class Lettering {
public:
    // It calls `changed` when it has made a texture.
    Lettering(const Window& window, std::function<void()> changed);
    ~Lettering();
    Lettering(const Lettering&) = delete;
    Lettering& operator=(const Lettering&) = delete;

    ImVec2 measure(std::string_view text, const TextStyle& style, float width = 8192);

    // These draw in the current ImGui window. From the top of the box, whose height is no limit; returns the text's.
    float draw(std::string_view text, const TextStyle& style, Box box);

    // Half way down the box.
    void draw_in_middle(std::string_view text, const TextStyle& style, Box box);

    // Call it between frames.
    void forget_unused();

private:
    class Cache;
    std::unique_ptr<Cache> cache_;
};

// Whether some face has all the letters of this UTF-8 text. It needs no window.
bool can_draw(std::string_view text);

}  // namespace alto::ui
