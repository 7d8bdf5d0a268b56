#include "emulator/ui/debugger/address_field.hpp"

#include <imgui_stdlib.h>

#include "support/numbers.hpp"
#include "support/text.hpp"

namespace alto::ui::panels {
namespace {

std::optional<Location> parse_place(const Desk& desk, std::string_view text, unsigned bank) {
    text = trim(text);
    if (const toolchain::debug::Info* program = desk.symbols().program()) {
        if (const toolchain::debug::Label* label = program->label(text)) return desk.in_nova_bank(word(label->address));
        const auto global = std::ranges::find(program->globals, text, &toolchain::debug::Global::name);
        if (global != program->globals.end()) return desk.in_nova_bank(word(global->address));
    }
    const std::vector<std::string_view> parts = split(text, ':');
    const auto named_bank = parts.size() == 2 ? parse_integer(trim(parts.front()), 0, 3) : bank;
    const auto address = parse_integer(trim(parts.back()), 0, all_ones, 8);
    if (parts.size() > 2 || !named_bank || !address) return std::nullopt;
    return location(word(*address), static_cast<unsigned>(*named_bank));
}

}  // namespace

std::optional<Location> AddressField::draw(const Desk& desk, Box& bar, unsigned bank) {
    const Box box = bar.cut_left(columns(16));
    bar.cut_left(columns(1));
    ImGui::SetCursorScreenPos(box.corner());
    ImGui::SetNextItemWidth(std::max(box.width, 1.0F));
    const bool entered = ImGui::InputTextWithHint(
        "##address", "go to…", &text_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    const std::optional<Location> place = parse_place(desk, text_, bank);
    if (!place && !text_.empty()) outline_box(box, tint::trouble, 1);
    explain(box, "An octal address, perhaps after a bank and a colon, or a name in the program");
    return entered ? place : std::nullopt;
}

void draw_bank_chips(const Desk& desk, Box& bar, unsigned& bank) {
    const unsigned banks = desk.machine().traits().alto2_memory ? 4 : 1;
    write_next(bar, tint::dim, "bank");
    for (unsigned number = 0; number < banks; ++number) {
        if (chip(bar, std::to_string(number), number == bank)) bank = number;
    }
    bar.cut_left(columns(1));
}

}  // namespace alto::ui::panels
