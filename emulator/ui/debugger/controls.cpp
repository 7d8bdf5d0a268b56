#include "emulator/ui/debugger/controls.hpp"

#include <fmt/core.h>

namespace alto::ui::panels {
namespace {

struct StepUnit {
    std::string_view name;  // In commands and on buttons.
    std::string_view meaning;
    Shortcut key;
};

constexpr std::array<StepUnit, 10> step_units{{
    {"cycle", "A cycle", SDLK_F1},
    {"micro", "A microinstruction", SDLK_F2},
    {"task", "To a task switch", SDLK_F3},
    {"nova", "A Nova instruction", SDLK_F4},
    {"over", "A Nova instruction, over calls", SDLK_F6},
    {"out", "Out of the subroutine", SDLK_F7},
    {"line", "A C line", SDLK_F8},
    {"next", "A C line, over calls", SDLK_F9},
    {"scanline", "A scan line", SDLK_F10},
    {"field", "A field", SDLK_F12},
}};

std::string step_command(const StepUnit& unit, Direction direction) {
    return fmt::format("{} {}", direction == Direction::forwards ? "step" : "back", unit.name);
}

}  // namespace

MenuItem run_or_stop_item(Desk& desk, Shortcut shortcut) {
    return desk.stopped() ? desk.command_item("Run", "continue", shortcut)
                          : desk.command_item("Stop", "stop", shortcut);
}

Menu step_menu(Desk& desk, Direction direction) {
    Menu menu;
    if (direction == Direction::forwards) {
        menu = {run_or_stop_item(desk, SDLK_F5), {}};
    } else {
        menu = {{"Hold Shift with these keys."}, desk.command_item("To a breakpoint", "reverse", SDLK_F5), {}};
    }
    for (const StepUnit& unit : step_units)
        menu.push_back(desk.command_item(std::string(unit.meaning), step_command(unit, direction), unit.key));
    return menu;
}

void draw_step_buttons(Desk& desk, Box bar) {
    if (chip(bar, "◀◀", false, "Run backwards to a breakpoint (Shift+F5)")) desk.issue("reverse");
    if (chip(bar, desk.stopped() ? "▶ run " : "■ stop", true, "Run or stop all the machines (F5)"))
        run_or_stop_item(desk, SDLK_F5).action();
    for (const StepUnit& unit : step_units) {
        bar.cut_left(columns(1));
        if (bar.width < columns(static_cast<double>(unit.name.size()) + 7)) return;
        const std::string key = SDL_GetKeyName(unit.key);
        if (chip(bar, "◀", false, fmt::format("{}, backwards (Shift+{})", unit.meaning, key)))
            desk.issue(step_command(unit, Direction::backwards));
        if (chip(bar, fmt::format("{} ▶", unit.name), false, fmt::format("{} ({})", unit.meaning, key)))
            desk.issue(step_command(unit, Direction::forwards));
    }
}

void draw_history_bar(Desk& desk, Box bar) {
    const debugger::Debugger& debugger = desk.debugger();
    const bool past = debugger.now() < debugger.latest();
    const Cycle shown = desk.glance().now;
    write(bar.cut_left(columns(21)), colour::text, "cycle " + grouped(cycle_number(shown)), Align::right);
    write(bar.cut_right(columns(14)), past ? tint::changed : tint::dim,
          past ? time_text(debugger.latest() - debugger.now()) + " back" : "the present", Align::centre);

    bar.cut_left(columns(2));
    const Seconds whole = std::max(debugger.latest() - debugger.earliest(), Cycles{1});
    Box track = bar.centred(bar.width, em(0.3F));
    fill_box(track, tint::faint);
    fill_box(track.cut_left(bar.width * static_cast<float>((debugger.now() - debugger.earliest()) / whole)),
             colour::accent);
    fill_box(Box{track.x, bar.y, 0, bar.height}.centred(em(0.3F), em(0.9F)), past ? tint::changed : colour::text);
    if (!pointer_in(bar)) return;
    const Cycle moment = debugger.earliest() + std::chrono::round<Cycles>(whole * (ImGui::GetMousePos().x - bar.x) /
                                                                          std::max(bar.width - 1, 1.0F));
    explain(bar, fmt::format("{} of history. Click to go to {} before its end.", time_text(whole),
                             time_text(debugger.latest() - moment)));
    if (clicked_in(bar)) desk.issue(fmt::format("goto {}", cycle_number(moment)));
}

}  // namespace alto::ui::panels
