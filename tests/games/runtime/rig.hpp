#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "emulator/engine/engine.hpp"
#include "emulator/lab/lab.hpp"
#include "toolchain/build.hpp"

namespace alto::runtime {

using std::chrono::milliseconds;

inline constexpr Host first_host{042};
inline constexpr Cycles field_time = frame_time / 2;

// A fixture whose tests run on our ROM and, if they are at hand, on Xerox's PROMs.
class OnBothRoms : public testing::TestWithParam<bool> {
protected:
    void SetUp() override;
    static const Firmware& firmware();
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name being declared.
#define ON_BOTH_ROMS(Suite)                                   \
    class Suite : public OnBothRoms {};                       \
    INSTANTIATE_TEST_SUITE_P(Runtime, Suite, testing::Bool(), \
                             [](const auto& rom) { return rom.param ? "XeroxProms" : "OurRom"; })
// NOLINTEND(bugprone-macro-parentheses)

const Firmware& our_rom();

// Every header of the runtime is included, and `mark()` stops the machine.
toolchain::Program build(std::string_view source, std::vector<toolchain::Object> others = {});

Word label_in(const toolchain::Program& program, std::string_view name);
int signed_word(const Machine& machine, int address);

// One Alto that boots a program.
class Rig {
public:
    explicit Rig(toolchain::Program built, const Firmware& firmware = our_rom(), Host host = first_host);

    void run_for(Cycles time);
    void run_to_mark();
    int finish();  // Returns what main does.

    Word peek(int address) const { return machine.peek(location(word(address))); }
    void poke(int address, int value) { machine.poke(location(word(address)), word(value)); }
    std::vector<Word> words(int address, int count) const;
    std::string text(int address) const;
    Word address_of(std::string_view name) const { return label_in(program, name); }
    int variable(std::string_view name, int offset = 0) const {
        return signed_word(machine, address_of(name) + offset);
    }

    // After two more frames, so that it is whole.
    const Picture& picture();

    toolchain::Program program;
    Machine machine;
    Outputs outputs;

private:
    Engine engine_{EngineKind::fast};
};

// An Alto on which the test calls the runtime's functions, one at a time.
class Puppet : public Rig {
public:
    // Only the functions and variables that are named are linked. `source` may define some.
    explicit Puppet(std::vector<std::string> names, const Firmware& firmware = our_rom(), std::string_view source = "");

    // The arguments are words, so a long is two. A result of one word is the high half of this one.
    std::int32_t call_long(std::string_view name, const std::vector<int>& arguments);
    int call(std::string_view name, const std::vector<int>& arguments = {}) { return call_long(name, arguments) >> 16; }

    // Puts data at an even address that the program does not use, and returns that.
    int place(const std::vector<Word>& data);
    int place(std::string_view text);

private:
    std::vector<std::string> names_;
    int unused_ = 0120000;
};

// Altos on one cable that all boot the same program.
class Crowd {
public:
    Crowd(toolchain::Program program, int count, const Firmware& firmware = our_rom());

    void run_for(Cycles time);
    int variable(int machine, std::string_view name, int offset = 0) const;
    const lab::Lab& lab() const { return lab_; }

private:
    toolchain::Program program_;
    lab::Lab lab_;
    std::unique_ptr<lab::Runner> runner_;
};

}  // namespace alto::runtime
