#pragma once

#include <array>
#include <string>
#include <string_view>

#include "emulator/machine/task.hpp"
#include "microcode/microinstruction.hpp"

// The fields of a microinstruction under their usual names. Where a value does nothing in a task, its name is empty.
namespace alto::debugger {

std::string_view alu_name(Aluf function);
std::string_view source_name(BusSource source, Task task);
std::string_view function_name(F1 function, Task task);
std::string_view function_name(F2 function, Task task);

struct MicroField {
    std::string_view name;
    unsigned value = 0;
    std::string meaning;
};

// From the left of the word. The meanings of RSEL and NEXT are left to whoever knows the symbols, unless RSEL helps
// to choose a constant.
std::array<MicroField, 8> describe_fields(Microinstruction word, Task task, const ConstantMemory& constants);

}  // namespace alto::debugger
