#pragma once

#include "emulator/ui/settings.hpp"

namespace alto::ui {

// A dialog on how to use the window, with the keys as they are set. Closing it clears `open`.
void draw_help(const Settings& settings, bool& open);

}  // namespace alto::ui
