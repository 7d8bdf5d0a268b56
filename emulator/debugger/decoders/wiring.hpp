#pragma once

#include <optional>
#include <string_view>

#include "emulator/machine/task.hpp"
#include "microcode/microinstruction.hpp"

namespace alto::debugger {

// The parts of the datapath that matter to an instruction. The bus and the ALU always carry something, but count as
// used only if it goes somewhere.
struct Wiring {
    // IR chooses the register for ACSOURCE, ACDEST and DNS.
    Wiring(Microinstruction word, Task task, const ConstantMemory& constants, Word ir);

    std::optional<unsigned> named_register;  // By Mu's numbers, whether it is read or loaded.
    bool reads_r = false;
    bool loads_r = false;
    bool reads_s = false;
    bool reads_disp = false;
    std::optional<Word> constant;  // Or mask.

    bool starts_memory = false;
    bool reads_memory = false;
    bool stores = false;

    // These are the functions' names, or empty.
    std::string_view device_read;
    std::string_view device_write;
    std::string_view test;

    bool bus = false;
    bool t_from_bus = false;
    bool t_from_alu = false;
    bool alu = false;
    bool alu_takes_bus = false;
    bool alu_takes_t = false;
    bool shifter = false;
};

}  // namespace alto::debugger
