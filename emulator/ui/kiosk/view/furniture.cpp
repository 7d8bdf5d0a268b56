#include "emulator/ui/kiosk/view/parts.hpp"

namespace alto::kiosk {
namespace {

constexpr float bezel = 26;
constexpr float chin_height = 92;

}  // namespace

Layout::Layout(Box page, bool has_tabs) : staff_door{0, 0, 160, 160} {
    const bool portrait = page.height > page.width;
    if (portrait) {
        tabs = page.cut_bottom(has_tabs ? 128 : 0);
        controls_paper = page.cut_bottom(256);
        story_paper = page.cut_top(page.height - 996);
        story = story_paper.centred(page.width - 112, story_paper.height - 80);
        controls = controls_paper.centred(page.width - 112, controls_paper.height - 48);
        control_columns = 2;
    } else {
        story_paper = page.cut_left(620);
        controls_paper = story_paper.cut_bottom(392);
        story = story_paper.inset(56);
        story.height += 40;
        controls = controls_paper.centred(story.width, controls_paper.height - 52);
        tabs = page.cut_bottom(has_tabs ? 104 : 0);
    }

    wall = page;

    // On a display of that very size the picture is shown pixel for pixel.
    const float margin = portrait ? 34 : 60;
    const float width = screen_width + 2 * bezel;
    Box middle = page.centred(std::min(page.width - 2 * margin, 1240.0F), screen_height + bezel + chin_height);
    monitor = middle.cut_left(width);
    tube = monitor;
    chin = tube.cut_bottom(chin_height).centred(screen_width, 60);
    tube = {tube.x + bezel, tube.y + bezel, screen_width, screen_height};
    middle.cut_left(margin);
    middle.cut_top(6);
    inside = middle;
}

void draw_casing(const Painter& painter, const Layout& layout) {
    Box casing = layout.monitor;
    painter.fill(casing, colour::casing_edge, 30);
    casing.cut_bottom(5);
    painter.fill(casing, colour::casing, 30);
    painter.fill(layout.tube.inset(-8), colour::ink, 12);
}

void draw_chin(const Painter& painter, Kiosk& kiosk, Box box) {
    const Config& config = kiosk.config();
    if (!kiosk.visiting()) {
        painter.fill(box, colour::rust, 30);
        return painter.label(config.word("invitation"), {Face::strong, 28, colour::paper, Align::centre},
                             box.centred(box.width - 40, box.height));
    }
    const Exhibit& exhibit = kiosk.stage().exhibit();
    std::vector<std::pair<std::string, std::function<void()>>> buttons;
    if (!exhibit.names.empty()) buttons.emplace_back("name", [&] { kiosk.open(List::names); });
    if (!exhibit.messages.empty()) buttons.emplace_back("say", [&] { kiosk.open(List::messages); });
    buttons.emplace_back("start_again", [&] { kiosk.show(kiosk.shown()); });
    const auto count = static_cast<float>(buttons.size());
    box = box.centred(std::min(box.width + 12, 260 * count), box.height);
    const float width = box.width / count;
    for (const auto& [word, action] : buttons) {
        const Box button = box.cut_left(width).centred(width - 12, box.height);
        painter.fill(button, colour::key_top, 30);
        painter.label(config.word(word), {Face::strong, 21, colour::paper, Align::centre},
                      button.centred(button.width - 28, button.height));
        painter.on_press(button, action);
    }
}

void draw_tabs(const Painter& painter, Kiosk& kiosk, Box box) {
    const std::vector<Exhibit>& exhibits = kiosk.config().exhibits;
    if (box.height == 0) return;
    painter.fill(box, colour::shelf);
    box.cut_top(box.height / 9);
    const Box hint = box.cut_bottom(box.height / 3);
    painter.write(kiosk.config().word("more"), {Face::text, 16, colour::mist, Align::centre}, hint);
    const auto count = static_cast<float>(exhibits.size());
    box = box.centred(std::min(box.width - 40, 260 * count), box.height);
    const float width = box.width / count;
    for (std::size_t number = 0; number < exhibits.size(); ++number) {
        Box tab = box.cut_left(width);
        painter.on_press(tab, [&kiosk, number] { kiosk.show(number); });
        tab = tab.centred(tab.width - 16, tab.height);
        const bool shown = number == kiosk.shown();
        Box rule = tab.cut_top(6);
        painter.fill(rule, colour::groove);
        const float part = kiosk.visiting() ? 1 : std::ceil(static_cast<float>(kiosk.progress()) * 80 + 1) / 81;
        if (shown) painter.fill(rule.cut_left(rule.width * part), colour::highlight);
        painter.label(exhibits[number].placard.title,
                      {Face::title, 31, shown ? colour::highlight : colour::text, Align::centre}, tab);
    }
}

}  // namespace alto::kiosk
