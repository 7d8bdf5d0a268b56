#include "emulator/ui/kiosk/view/parts.hpp"

namespace alto::kiosk {
namespace {

constexpr TextStyle kicker{.face = Face::strong, .size = 20, .colour = colour::rust};
constexpr float row_height = 74;
constexpr float cap_height = 62;
constexpr float cap_gap = 8;

std::string cap_label(const Config& config, const std::string& cap) {
    static const std::map<std::string, std::string> arrows{{"left", "←"}, {"right", "→"}, {"up", "↑"}, {"down", "↓"}};
    if (arrows.contains(cap)) return arrows.at(cap);
    if (config.words.contains("key_" + cap)) return config.word("key_" + cap);
    std::string label = cap;
    label.front() = static_cast<char>(std::toupper(label.front()));
    return label;
}

float cap_width(const Config& config, const std::string& cap) {
    return config.words.contains("key_" + cap) ? 2 * cap_height + cap_gap : cap_height;
}

float caps_width(const Config& config, const Control& control) {
    float width = 0;
    for (const std::string& cap : control.caps) width += cap_width(config, cap) + cap_gap;
    return width;
}

// The Alto's had three bars, one above another.
void draw_mouse(const Painter& painter, Box box) {
    Box body = box.centred(0.72F * box.height, box.height);
    painter.fill(body, colour::key_top, 14);
    body = body.inset(9);
    for (int bar = 0; bar < 3; ++bar) {
        painter.fill(body.cut_top(6), colour::paper, 3);
        body.cut_top(4);
    }
}

void draw_cap(const Painter& painter, const Config& config, const Caps& caps, const std::string& cap, Box box) {
    if (cap == "mouse") return draw_mouse(painter, box);
    painter.on_press(
        box.inset(-cap_gap / 2), [=] { caps.press(cap, true); }, [=] { caps.press(cap, false); });
    const bool down = caps.is_down(cap);
    if (down) box.cut_top(4);
    painter.fill(box, colour::ink, 11);
    box.cut_bottom(down ? 2 : 6);
    painter.fill(box, down ? colour::highlight : colour::key_top, 11);
    const float size = cap_width(config, cap) > cap_height ? 22 : 28;
    painter.label(cap_label(config, cap), {Face::strong, size, down ? colour::ink : colour::paper, Align::centre},
                  box.inset(5));
}

}  // namespace

void draw_story(const Painter& painter, const Kiosk& kiosk, Box box) {
    const Placard& placard = kiosk.stage().exhibit().placard;
    painter.write_down(kiosk.config().word("heading"), kicker, box, 30, 0);
    painter.write_down(placard.title, {Face::title, 92, colour::ink}, box, 126, 0);
    painter.write_down(placard.dateline, {Face::text, 21, colour::faded_ink}, box, 60, 0);
    box.cut_top(20);
    painter.fill(box.cut_top(4).cut_left(72), colour::rust);
    box.cut_top(22);
    painter.write(placard.story, {Face::story, 27, colour::ink}, box);
}

void draw_controls(const Painter& painter, const Kiosk& kiosk, const Caps& caps, Box box, int columns) {
    const Config& config = kiosk.config();
    const std::vector<Control>& controls = kiosk.stage().exhibit().placard.controls;
    if (controls.empty()) return;
    const int rows = (static_cast<int>(controls.size()) + columns - 1) / columns;
    const float height = std::min(row_height, std::floor((box.height - 44) / static_cast<float>(rows)));
    painter.write(config.word("how_to_play"), kicker, box.cut_top(44));

    const float width = std::floor(box.width / static_cast<float>(columns));
    for (int number = 0; const Control& control : controls) {
        const auto [column, line] = std::div(number++, rows);
        Box row{box.x + static_cast<float>(column) * width, box.y + static_cast<float>(line) * height, width, height};
        row.cut_bottom(row_height - cap_height);
        Box keys = row.cut_left(std::clamp(caps_width(config, control), 2 * (cap_height + cap_gap), 0.6F * width));
        const float squeeze = std::min(keys.width / caps_width(config, control), 1.0F);
        for (const std::string& cap : control.caps) {
            draw_cap(painter, config, caps, cap, keys.cut_left(squeeze * cap_width(config, cap)));
            keys.cut_left(squeeze * cap_gap);
        }
        row.cut_left(14);
        row.cut_right(16);
        painter.label(control.text, {Face::text, 25, colour::ink}, row);
    }
}

}  // namespace alto::kiosk
