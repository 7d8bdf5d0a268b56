#pragma once

#include "microcode/assembler.hpp"
#include "microcode/firmware.hpp"

namespace alto::roms {

// Our own ROM for the Alto II, as the build assembled it from roms/mu. It has no second bank.
const Firmware& built_in_firmware();

// The same words with their labels and source text, assembled at the first call.
const mu::Assembly& built_in_assembly();

}  // namespace alto::roms
