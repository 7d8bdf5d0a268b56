#include "emulator/ui/debugger/registers.hpp"

#include <fmt/core.h>

#include <numeric>

namespace alto::ui::panels {
namespace {

using debugger::Register;

// The one that Mu always understands.
std::string plain_name(const Desk& desk, Register which) {
    const auto number = static_cast<unsigned>(which);
    if (which == Register::m || which >= Register::t) return desk.symbols().name(which);
    return fmt::format("{}{:o}", number < mu::first_s_register ? 'R' : 'S', number % mu::first_s_register);
}

// As many columns as have room for their longest names, each beside its value.
std::vector<float> column_widths(const std::vector<std::string>& names, float room) {
    constexpr double beside_name = 7.3;
    for (const std::size_t across : {8, 4, 3, 2}) {
        std::vector<float> widths(across);
        for (std::size_t number = 0; number < names.size(); ++number) {
            float& width = widths[number % across];
            width = std::max(width, columns(static_cast<double>(names[number].size()) + beside_name));
        }
        const float spare = room - std::accumulate(widths.begin(), widths.end(), 0.0F);
        if (spare < 0) continue;
        for (float& width : widths) width += std::floor(spare / static_cast<float>(across));
        return widths;
    }
    return {room};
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
    const debugger::CycleRecord& cycle = desk.glance().cycle;
    std::vector<std::string> names;
    for (unsigned number = 0; number < debugger::register_limit; ++number)
        names.push_back(desk.symbols().name(static_cast<Register>(number), cycle.place.bank));
    const std::vector<float> widths = column_widths(names, room.width - ImGui::GetStyle().ScrollbarSize);
    const std::size_t across = widths.size();
    draw_rows("registers", room, (names.size() + across - 1) / across, std::nullopt, [&](std::size_t row, Box line) {
        for (std::size_t number = row * across; number < std::min((row + 1) * across, names.size()); ++number) {
            const auto which = static_cast<Register>(number);
            Box cell = line.cut_left(widths[number % across]);
            if (desk.stopped() && std::ranges::count(cycle.loads, which, &debugger::CycleRecord::Load::target) != 0)
                outline_box(cell, colour_of(cycle.task), 1);
            cell.cut_right(columns(0.3));
            draw_register(desk, cell, which, names[number]);
        }
    });
}

}  // namespace alto::ui::panels
