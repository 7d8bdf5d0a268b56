#pragma once

#include "emulator/ui/kiosk/config.hpp"

namespace alto::kiosk {

// Throws one Error with the mistakes in the file, a line each.
Config load_config(const std::optional<Path>& file, const CanShow& can_show);

// As load_config, but it also starts each exhibit and lets it run a while, and looks at the log and the PIN's file.
// It opens no bridge and writes nothing.
Config rehearse(const std::optional<Path>& file, const CanShow& can_show, const Path& pin_file);

}  // namespace alto::kiosk
