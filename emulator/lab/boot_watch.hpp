#pragma once

#include <optional>
#include <string>

#include "emulator/lab/seat.hpp"

namespace alto::lab {

// Whether the program in memory is from our toolchain, however it got there.
bool runs_our_program(const Machine& machine);

// Explains a blank screen. An Alto that cannot boot says nothing at all.
class BootWatch {
public:
    // Call it often. It gives at most one hint.
    std::optional<std::string> look_at(const Seat& seat);

private:
    std::optional<Cycle> since_;  // By the machine's clock.
    Word boot_keys_ = 0;          // They are lifted before the boot is over.
    bool done_ = false;
};

}  // namespace alto::lab
