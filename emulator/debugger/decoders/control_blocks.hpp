#pragma once

#include "emulator/debugger/decoders/description.hpp"
#include "emulator/machine/machine.hpp"

// The words through which programs drive the standard microcode's devices. Each is read from its task's own bank.
namespace alto::debugger {

// The words of page one, then a section for each band.
Description describe_display(const Machine& machine);

// The words of page one, then a section for each of the chain's first commands.
Description describe_disk(const Machine& machine);

// The words of page one, then the packet that is in the output buffer.
Description describe_ethernet(const Machine& machine);

}  // namespace alto::debugger
