#pragma once

#include <string_view>
#include <vector>

#include "emulator/machine/machine.hpp"
#include "roms/built_in.hpp"
#include "tests/toolchain/building.hpp"

namespace alto::toolchain {

// A program on an Alto that boots it from its pack.
class Guest {
public:
    explicit Guest(Program built, const Firmware& firmware = roms::built_in_firmware());

    // What main returns. Throws Error if it has not within the time.
    int finish(Seconds limit = Seconds{60});

    void run_for(Cycles time);

    // Runs until the program next executes SIO with 020000 in AC0.
    void run_to_mark();

    Word peek(int address) const { return machine.peek(location(word(address))); }
    Word address_of(std::string_view label) const;
    std::vector<Word> words(std::string_view label, int count) const;

    Program program;
    Machine machine;
    Outputs outputs;
};

// The words at a label when main returns, with the program compiled for the host.
std::vector<Word> words_from_host(const Object& program, std::string_view label, int count);

}  // namespace alto::toolchain
