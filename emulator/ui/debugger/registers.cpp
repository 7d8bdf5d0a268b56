#include "emulator/ui/debugger/registers.hpp"

#include <fmt/core.h>

namespace alto::ui::panels {
namespace {

using debugger::Register;

// The one that Mu always understands.
std::string plain_name(const Desk& desk, Register which) {
    const auto number = static_cast<unsigned>(which);
    if (which == Register::m || which >= Register::t) return desk.symbols().name(which);
    return fmt::format("{}{:o}", number < mu::first_s_register ? 'R' : 'S', number % mu::first_s_register);
}

}  // namespace

void draw_register(Desk& desk, Box cell, Register which, std::string_view name) {
    const Word value = debugger::read_register(desk.glance().cpu, which);
    const std::string plain = plain_name(desk, which);
    if (pointer_in(cell)) fill_box(cell, colour::panel);
    explain(cell,
            fmt::format("{}: {} in decimal\nClick to change it, or right-click to watch it.",
                        name == plain ? plain : fmt::format("{} ({})", name, plain), static_cast<std::int16_t>(value)));
    const std::string text = fmt::format("{:0{}o}", value, which >= Register::carry ? 1 : 6);
    if (clicked_in(cell)) desk.ask("set " + plain, text);
    if (clicked_in(cell, ImGuiMouseButton_Right))
        desk.offer({desk.command_item("Break when it changes", "break register " + plain)});
    write(cell.cut_right(columns(static_cast<double>(text.size()))), desk.changed(which) ? tint::changed : colour::text,
          text);
    cell.cut_right(columns(0.6));
    write(cell, desk.changed(which) ? tint::changed : tint::dim, name, Align::right);
}

void draw_registers(Desk& desk, Box room) {
    const std::size_t across = room.width >= columns(8 * 18) ? 8 : std::clamp(columns_in(room.width) / 17, 1, 4);
    const debugger::CycleRecord& cycle = desk.glance().cycle;
    const std::size_t rows = (debugger::register_limit + across - 1) / across;
    draw_rows("registers", room, rows, std::nullopt, [&](std::size_t row, Box line) {
        const float width = std::floor(line.width / static_cast<float>(across));
        for (std::size_t number = row * across; number < (row + 1) * across; ++number) {
            if (number == debugger::register_limit) break;
            const auto which = static_cast<Register>(number);
            const Box cell = line.cut_left(width);
            if (desk.stopped() && std::ranges::count(cycle.loads, which, &debugger::CycleRecord::Load::target) != 0)
                outline_box(cell, colour_of(cycle.task), 1);
            draw_register(desk, cell.centred(cell.width - columns(0.6), cell.height), which,
                          desk.symbols().name(which, cycle.place.bank));
        }
    });
}

}  // namespace alto::ui::panels
