#pragma once

#include "emulator/machine/machine.hpp"
#include "emulator/ui/settings.hpp"

// What a window can tell about a guest by looking at it.
namespace alto::ui {

// Those of a game if the program in memory is from our toolchain.
Controls controls_for(const Machine& machine);

bool has_cursor(const Machine& machine);

// No pack, no network boot, and no display.
bool has_nothing_to_run(const Machine& machine);

}  // namespace alto::ui
