#pragma once

#include <optional>

#include "microcode/microinstruction.hpp"

namespace alto {

// What a machine's PROMs hold.
struct Firmware {
    MicrocodeBank rom0{};
    std::optional<MicrocodeBank> rom1;
    ConstantMemory constants{};
};

}  // namespace alto
