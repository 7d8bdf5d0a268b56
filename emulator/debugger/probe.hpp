#pragma once

#include <memory>

#include "emulator/debugger/symbols.hpp"

namespace alto::debugger {

// Whether the instruction could load that register, whatever IR holds.
bool may_load(const Decoded& instruction, Task task, Register which);

// Finds out what a machine's next instruction will do, by running it on a copy of all but the memory.
class Probe {
public:
    // Without symbols the record has no names.
    CycleRecord examine(const Machine& machine, const Symbols* symbols = nullptr);

private:
    Machine& copy_of(const Machine& machine);

    std::unique_ptr<Machine> copy_;
    std::unique_ptr<Outputs> outputs_;
};

}  // namespace alto::debugger
