#pragma once

#include <cstdint>

#include "microcode/firmware.hpp"
#include "support/files.hpp"

namespace alto::roms {

enum class PromSet : std::uint8_t { alto1, alto2, alto2_with_mesa };

// Finds Xerox's PROM dumps by content, at any depth under `folder`. Throws Error naming each missing or damaged one.
Firmware read_prom_dumps(const Path& folder, PromSet set);

}  // namespace alto::roms
