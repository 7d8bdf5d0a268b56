#include <fmt/core.h>

#include "emulator/ui/debugger/address_field.hpp"
#include "emulator/ui/debugger/registers.hpp"
#include "toolchain/object/nova.hpp"

namespace alto::ui::panels {
namespace {

namespace nova = toolchain::nova;

// The name of what an instruction addresses, where that does not depend on an accumulator.
std::string operand_name(const Desk& desk, Word instruction, Word address) {
    if (nova::is_arithmetic(instruction) || nova::is_augmented(instruction) || bit<6>(instruction)) return "";
    const auto displacement = static_cast<std::uint8_t>(instruction);
    const Word direct = bit<7>(instruction) ? word(address + static_cast<std::int8_t>(displacement)) : displacement;
    const Word held = desk.machine().peek(desk.in_nova_bank(direct));
    if ((instruction & nova::indirect) != 0) {
        const std::string name = desk.symbols().label(held);
        return name.empty() ? fmt::format("{:o}", held) : name;
    }
    std::string name = desk.symbols().label(direct);
    if (nova::is_jmp(instruction) || nova::is_jsr(instruction)) return name;
    return fmt::format("{}{}= {:o}", name, name.empty() ? "" : " ", held);
}

class NovaPanel : public Panel {
public:
    void draw(Desk& desk, Box room) override {
        std::optional<std::size_t> reveal = std::exchange(desk.wanted_nova, std::nullopt);
        if (desk.has_moved(seen_) || !std::exchange(started_, true)) reveal = reveal.value_or(desk.glance().nova_pc);

        Box bar = cut_bar(room);
        for (unsigned number = 0; number < 4; ++number) {
            draw_register(desk, bar.cut_left(columns(9.7)), static_cast<debugger::Register>(3 - number),
                          fmt::format("AC{}", number));
            bar.cut_left(columns(1.5));
        }
        draw_register(desk, bar.cut_left(columns(3)), debugger::Register::carry, "C");
        bar.cut_left(columns(1.5));
        if (chip(bar, "now", false, "Show the current instruction")) reveal = desk.glance().nova_pc;
        if (const std::optional<Location> place = address_.draw(desk, bar, 0)) reveal = address_of(*place);

        draw_rows("code", room, std::size_t{all_ones} + 1, reveal,
                  [&](std::size_t address, Box line) { draw_instruction(desk, word(address), line); });
    }

private:
    static void draw_instruction(Desk& desk, Word address, Box line) {
        const bool current = desk.stopped() && address == desk.glance().nova_pc;
        const Location place = desk.in_nova_bank(address);
        const Word instruction = desk.machine().peek(place);
        if (current) fill_box(line, tint::current_row);
        if (clicked_in(line, ImGuiMouseButton_Right)) desk.offer_word_menu(place);
        const auto is_here = [&](const debugger::Breakpoint& breakpoint) {
            return breakpoint.kind == debugger::Breakpoint::Kind::nova && breakpoint.covers(address);
        };
        desk.draw_breakpoint(line.cut_left(columns(2)), is_here, fmt::format("nova {:o}", address));
        write(line.cut_left(columns(1.5)), tint::changed, current ? "▶" : "");
        write_next(line, tint::dim, fmt::format("{:06o}", address));

        const std::string label = desk.symbols().label(address);
        const float for_labels = std::clamp(line.width - columns(42), columns(8), columns(28));
        const Box name = line.cut_left(desk.symbols().program() != nullptr ? for_labels : 0);
        write(name, label.find('+') == std::string::npos ? tint::link : tint::dim, label);
        explain(name, label);
        line.cut_left(columns(1));
        write_next(line, desk.changed(place) ? tint::changed : tint::dim, fmt::format("{:06o}", instruction));
        write_code(line, colour::text, fmt::format("{:15} ", nova::disassemble(instruction, address)),
                   operand_name(desk, instruction, address));
    }

    unsigned seen_ = 0;
    bool started_ = false;
    AddressField address_;
};

}  // namespace

std::unique_ptr<Panel> nova_panel() { return std::make_unique<NovaPanel>(); }

}  // namespace alto::ui::panels
