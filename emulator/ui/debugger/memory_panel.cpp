#include <fmt/core.h>

#include <bit>

#include "emulator/ui/debugger/address_field.hpp"

namespace alto::ui::panels {
namespace {

class MemoryPanel : public Panel {
public:
    void draw(Desk& desk, Box room) override {
        std::optional<Location> wanted = std::exchange(desk.wanted_word, std::nullopt);
        Box bar = cut_bar(room);
        draw_bank_chips(desk, bar, bank_);
        if (const std::optional<Location> typed = address_.draw(desk, bar, bank_)) wanted = desk.chosen_word = *typed;
        if (chip(bar, "text", as_text_, "Show each word as two characters")) as_text_ = !as_text_;
        const Location chosen = desk.chosen_word;
        write(bar, tint::dim, desk.label(chosen), Align::right);

        const int fitting = (columns_in(room.width - ImGui::GetStyle().ScrollbarSize) - 8) / (as_text_ ? 3 : 7);
        const std::size_t across = std::bit_floor(static_cast<unsigned>(std::clamp(fitting, 1, 32)));
        if (std::exchange(across_, across) != across && !wanted) wanted = location(address_of(chosen), bank_);
        if (wanted) bank_ = bank_of(*wanted);
        const auto reveal = wanted ? std::optional(address_of(*wanted) / across) : std::nullopt;
        draw_rows("words", room, (std::size_t{all_ones} + 1) / across, reveal, [&](std::size_t row, Box line) {
            write(line.cut_left(columns(7.5)), tint::link, fmt::format("{:06o}", row * across));
            for (std::size_t address = row * across; address < (row + 1) * across; ++address)
                draw_word(desk, location(word(address), bank_), line.cut_left(columns(as_text_ ? 3 : 7)));
        });
    }

private:
    void draw_word(Desk& desk, Location place, Box cell) const {
        const Word value = desk.machine().peek(place);
        const auto letter = [](unsigned code) { return code >= ' ' && code <= '~' ? static_cast<char>(code) : '.'; };
        const std::string letters{letter(bits<0, 7>(value)), letter(bits<8, 15>(value))};
        if (place == desk.chosen_word) fill_box(cell, blend(colour::accent, 0.7F));
        const bool watched = std::ranges::any_of(desk.breakpoints(), [&](const debugger::Breakpoint& point) {
            using Kind = debugger::Breakpoint::Kind;
            return point.kind >= Kind::read && point.kind <= Kind::access && point.enabled &&
                   point.watches(desk.debugger().selected()) && point.covers(static_cast<std::uint32_t>(place));
        });
        if (watched) outline_box(cell, tint::trouble, 1);
        const ImU32 unchanged = value == 0 ? tint::dim : colour::text;
        write(cell, desk.changed(place) ? tint::changed : unchanged, as_text_ ? letters : fmt::format("{:06o}", value),
              Align::centre);

        if (!pointer_in(cell)) return;
        explain(cell,
                fmt::format("{} {}\n{:06o}, {} in decimal, \"{}\"\nClick to change it, or right-click to watch it.",
                            place_text(place), desk.label(place), value, static_cast<std::int16_t>(value), letters));
        if (clicked_in(cell)) desk.ask_for_word(place);
        if (clicked_in(cell, ImGuiMouseButton_Right)) desk.offer_word_menu(place);
    }

    unsigned bank_ = 0;
    bool as_text_ = false;
    std::size_t across_ = 0;
    AddressField address_;
};

}  // namespace

std::unique_ptr<Panel> memory_panel() { return std::make_unique<MemoryPanel>(); }

}  // namespace alto::ui::panels
