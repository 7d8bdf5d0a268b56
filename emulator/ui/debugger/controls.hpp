#pragma once

#include "emulator/ui/debugger/desk.hpp"

// The menus, buttons and keys that move the machines. Each issues a command.
namespace alto::ui::panels {

enum class Direction : std::uint8_t { forwards, backwards };

// Both have the same shortcuts. SHIFT picks the backward one.
Menu step_menu(Desk& desk, Direction direction);

MenuItem run_or_stop_item(Desk& desk, Shortcut shortcut);

void draw_step_buttons(Desk& desk, Box bar);

// The time, and its place in the history, where a click goes to.
void draw_history_bar(Desk& desk, Box bar);

}  // namespace alto::ui::panels
