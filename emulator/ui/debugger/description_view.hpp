#pragma once

#include "emulator/debugger/decoders/description.hpp"
#include "emulator/ui/debugger/desk.hpp"

namespace alto::ui::panels {

// As a scrolling list. A click on a detail that is in memory offers its word.
void draw_description(Desk& desk, const char* name, Box room, const debugger::Description& description);

}  // namespace alto::ui::panels
