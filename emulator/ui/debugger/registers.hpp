#pragma once

#include "emulator/ui/debugger/desk.hpp"

namespace alto::ui::panels {

// A register's name and value, lit if it has changed. A click changes it.
void draw_register(Desk& desk, Box cell, debugger::Register which, std::string_view name);

// All of them, under the microcode's names, with those that this cycle loads outlined.
void draw_registers(Desk& desk, Box room);

}  // namespace alto::ui::panels
