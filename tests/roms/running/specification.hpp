#pragma once

#include <optional>
#include <set>
#include <string>

#include "emulator/machine/machine.hpp"

namespace alto::test {

// Which parts of the processor a program may rely on after a run.
struct Promise {
    std::set<unsigned> destroyed{05, 07, 025};  // S registers are numbered from 040.
    bool ir = false;
    bool t = false;
    bool l_and_m = false;
};

// Does in plain C++ what the emulator task should do, from the entry point at which it stands until it leaves for the
// control RAM. Returns nothing if the program strays into what is not specified, or takes long.
std::optional<Promise> run_specification(Machine& machine);

// Empty if the machines agree in memory, in the control RAM and in all that is promised.
std::string differences(const Machine& got, const Machine& wanted, const Promise& promise);

}  // namespace alto::test
