#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "emulator/machine/decoded.hpp"
#include "emulator/machine/memory.hpp"

namespace alto {

// What a debugger wants to hear of. The engines do not stop at a wire: they note the first cycle that touches one in
// Outputs::tripped, and the debugger goes back to it. The fast engine builds wires into its traces, so a set must not
// change once it has been used, and each new set has the microcode translated again.
struct Tripwires {
    enum Access : std::uint8_t {
        read = 1,   // <-MD takes the word, in any task.
        write = 2,  // MD<- stores it.
        fetch = 4,  // IR<- follows a reference to it; if not straight from MD, a reference to its neighbour too.
    };

    // Whether running this instruction trips. It is asked from any thread, and may be empty.
    std::function<bool(Task, Bank, MicroAddress, const Decoded&)> instruction;

    void watch(Location place, Access access) {
        words[static_cast<std::size_t>(place)] |= access;
        accesses |= access;
    }

    std::array<std::uint8_t, Memory::size> words{};
    std::uint8_t accesses = 0;  // Of any word.
};

}  // namespace alto
