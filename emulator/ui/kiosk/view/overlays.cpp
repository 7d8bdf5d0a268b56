#include <fmt/format.h>

#include "emulator/ui/kiosk/view/parts.hpp"

namespace alto::kiosk {
namespace {

constexpr float card_margin = 28;
constexpr float title_height = 64;
constexpr float choice_pitch = 68;
constexpr TextStyle card_title{Face::title, 38, colour::ink, Align::centre};

// Returns the room inside.
Box draw_card(const Painter& painter, Box tube, float height) {
    const Box card = tube.centred(tube.width - 56, std::min(height + 2 * card_margin, tube.height - 16));
    painter.fill(card.inset(-4), colour::ink, 24);
    painter.fill(card, colour::paper, 20);
    painter.on_press(card, [] {});
    return card.inset(card_margin);
}

std::string seconds_left(Cycles time) { return std::to_string(std::chrono::ceil<std::chrono::seconds>(time).count()); }

void draw_digits(const Painter& painter, const Kiosk& kiosk, Box box) {
    if (kiosk.lock().wait() > Cycles{}) {
        return painter.label(kiosk.config().word("staff_wait") + " " + seconds_left(kiosk.lock().wait()),
                             {Face::strong, 24, colour::rust, Align::centre}, box);
    }
    const std::size_t dots = std::max(kiosk.digits_entered(), shortest_pin);
    box = box.centred(36 * static_cast<float>(dots), 20);
    for (std::size_t dot = 0; dot < dots; ++dot)
        painter.fill(box.cut_left(36).centred(20, 20), dot < kiosk.digits_entered() ? colour::ink : colour::casing, 10);
}

std::string staff_report(const Kiosk& kiosk) {
    const Config& config = kiosk.config();
    std::string report = fmt::format("{}: {}\n{}: {}\n{}", config.word("staff_visits"), kiosk.visits(),
                                     config.word("staff_hangs"), kiosk.hangs(), config.log_file.string());
    for (const std::unique_ptr<Stage>& stage : kiosk.stages()) {
        if (stage->exhibit().shared && !config.bridges.routes.empty() && !stage->session().network().bridged())
            report += fmt::format("\n{}: {}", stage->exhibit().placard.title, config.word("staff_alone"));
        for (const bridges::BridgeStatus& bridge : stage->session().network().bridge_status()) {
            const std::string traffic = fmt::format("↓ {}  ↑ {}", bridge.frames_in, bridge.frames_out);
            report += fmt::format("\n{}, {}, {}: {}", stage->exhibit().placard.title,
                                  ethernet::typed_address(stage->front().machine().ethernet.host()), bridge.name,
                                  bridge.trouble.empty() ? traffic : bridge.trouble);
        }
    }
    return report;
}

void draw_choices(const Painter& painter, Kiosk& kiosk, Box box, std::size_t rows) {
    const std::vector<std::string> choices = kiosk.choices();
    const std::size_t columns = kiosk.columns();
    const float width = box.width / static_cast<float>(columns);
    const float height = box.height / static_cast<float>(rows);
    Box row;
    for (std::size_t number = 0; number < choices.size(); ++number) {
        if (number % columns == 0) row = box.cut_top(height);
        const Box cell = row.cut_left(width);
        painter.on_press(cell, [&kiosk, number] { kiosk.choose(number); });
        const bool chosen = number == kiosk.cursor();
        painter.fill(cell.inset(5), chosen ? colour::rust : colour::casing, 12);
        painter.label(choices[number], {Face::strong, 25, chosen ? colour::paper : colour::ink, Align::centre},
                      cell.centred(cell.width - 30, cell.height - 12));
    }
}

}  // namespace

void draw_panel(const Painter& painter, Kiosk& kiosk, Box tube) {
    struct Head {
        const char* title;
        float height;
    };
    constexpr std::array<Head, 5> heads{
        {{}, {"choose_name", 0}, {"choose_message", 0}, {"staff_pin", 64}, {"staff", 170}}};
    const Panel panel = kiosk.panel();
    if (panel == Panel::none || kiosk.countdown()) return;
    const Head& head = heads.at(static_cast<std::size_t>(panel));
    const std::size_t rows = (kiosk.choices().size() + kiosk.columns() - 1) / kiosk.columns();
    const float pitch = panel == Panel::pin ? 88 : choice_pitch;

    painter.on_press(tube, [&] { kiosk.close_panel(); });
    Box room = draw_card(painter, tube, title_height + head.height + pitch * static_cast<float>(rows));
    painter.write(kiosk.config().word(head.title), card_title, room.cut_top(title_height));
    const Box above = room.cut_top(head.height);
    if (panel == Panel::pin) draw_digits(painter, kiosk, above);
    if (panel == Panel::staff) painter.write(staff_report(kiosk), {Face::text, 20, colour::ink}, above.inset(5));
    draw_choices(painter, kiosk, room, rows);
}

void draw_countdown(const Painter& painter, const Kiosk& kiosk, Box tube) {
    const std::optional<Cycles> left = kiosk.countdown();
    if (!left) return;
    Box room = draw_card(painter, tube, 350);
    painter.label(kiosk.config().word("still_there"), card_title, room.cut_top(title_height));
    painter.label(kiosk.config().word("carry_on"), {Face::text, 23, colour::ink, Align::centre}, room.cut_bottom(64));
    const Box disc = room.centred(190, 190);
    painter.fill(disc, colour::rust, 95);
    painter.label(seconds_left(*left), {Face::strong, 96, colour::paper, Align::centre}, disc.inset(14));
}

}  // namespace alto::kiosk
