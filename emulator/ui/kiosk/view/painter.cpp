#include "emulator/ui/kiosk/view/painter.hpp"

#include "emulator/ui/widgets.hpp"

namespace alto::kiosk {
namespace {

constexpr float long_side = 1920;
constexpr float short_side = 1080;
constexpr float smallest_text = 7;

}  // namespace

bool contains(Box box, ImVec2 point) {
    return point.x >= box.x && point.y >= box.y && point.x < box.end().x && point.y < box.end().y;
}

Painter::Painter(ui::Gui& gui, std::vector<Hotspot>& hotspots) : gui_(gui), hotspots_(hotspots) {
    const ImVec2 size = ui::to_vector(gui.window().size());
    scale_ = std::min(std::max(size.x, size.y) / long_side, std::min(size.x, size.y) / short_side);
    page_ = {0, 0, size.x / scale_, size.y / scale_};
}

Box Painter::in_pixels(Box box) const {
    const float x = std::round(box.x * scale_);
    const float y = std::round(box.y * scale_);
    return {x, y, std::max(std::round(box.end().x * scale_) - x, 1.0F),
            std::max(std::round(box.end().y * scale_) - y, 1.0F)};
}

void Painter::fill(Box box, ImU32 colour, float radius) const {
    if (radius == 0) return ui::fill_box(in_pixels(box), colour);
    gui_.rounding().fill(in_pixels(box), colour, radius * scale_);
}

// A word is broken only as a last resort, so the longest must fit too.
TextStyle Painter::fitted(std::string_view text, TextStyle style, Box pixels) const {
    std::string_view longest;
    for (std::size_t start = 0; start < text.size();) {
        const std::string_view part = text.substr(start, text.find_first_of(" \n", start) - start);
        if (part.size() > longest.size()) longest = part;
        start += part.size() + 1;
    }
    ui::Lettering& lettering = gui_.lettering();
    for (style.size *= scale_; style.size > smallest_text; style.size = std::floor(0.96F * style.size)) {
        if (lettering.measure(text, style, pixels.width).y <= pixels.height &&
            lettering.measure(longest, style).x <= pixels.width) {
            break;
        }
    }
    return style;
}

float Painter::write(std::string_view text, TextStyle style, Box box) const {
    box = in_pixels(box);
    return gui_.lettering().draw(text, fitted(text, style, box), box) / scale_;
}

void Painter::label(std::string_view text, TextStyle style, Box box) const {
    box = in_pixels(box);
    gui_.lettering().draw_in_middle(text, fitted(text, style, box), box);
}

void Painter::write_down(std::string_view text, const TextStyle& style, Box& column, float most_height,
                         float gap) const {
    if (!text.empty()) column.cut_top(write(text, style, {column.x, column.y, column.width, most_height}) + gap);
}

float Painter::width_of(std::string_view text, TextStyle style) const {
    style.size *= scale_;
    return gui_.lettering().measure(text, style).x / scale_;
}

void Painter::on_press(Box box, std::function<void()> press, std::function<void()> release) const {
    hotspots_.push_back({in_pixels(box), std::move(press), std::move(release)});
}

}  // namespace alto::kiosk
