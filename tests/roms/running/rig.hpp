#pragma once

#include <functional>
#include <random>
#include <span>

#include "emulator/machine/machine.hpp"
#include "tests/helpers/corpus.hpp"

namespace alto::test {

enum class Rom : std::uint8_t { ours, xerox };

const Firmware& firmware_of(Rom rom);

// A test of what the ROM promises. It also runs on Xerox's PROMs, if they are there, to show that they promise the
// same.
class RomTest : public testing::TestWithParam<Rom> {
protected:
    void SetUp() override {
        if (GetParam() == Rom::xerox) {
            SKIP_WITHOUT_CORPUS();
        }
    }
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name being declared.
#define ON_BOTH_ROMS(Suite)                                                      \
    using Suite = RomTest;                                                       \
    INSTANTIATE_TEST_SUITE_P(Rom, Suite, testing::Values(Rom::ours, Rom::xerox), \
                             [](const auto& choice) { return choice.param == Rom::ours ? "ours" : "xerox"; })
// NOLINTEND(bugprone-macro-parentheses)

// R registers that have a meaning outside the ROM.
namespace reg {
enum : unsigned { ac3, ac2, ac1, ac0, requests, link, pc, work, clock = 037 };
}

inline constexpr Word interrupts_off = 0100000;
inline constexpr MicroAddress next_instruction = 020;
inline constexpr Host rig_host{042};

// An opcode that traps to the control RAM, where a run ends.
inline constexpr Word halt = 070000;

class Dice {
public:
    explicit Dice(unsigned seed) : generator_(seed) {}

    Word any() { return word(generator_()); }
    Word below(unsigned limit) { return word(generator_() % limit); }
    Word between(unsigned first, unsigned last) { return word(first + below(last - first + 1)); }
    Word one_of(std::initializer_list<Word> choices) { return std::data(choices)[generator_() % choices.size()]; }
    std::vector<Word> words(std::size_t count);

private:
    std::mt19937 generator_;
};

// One machine with no software, and the means to drive its microcode.
struct Rig {
    // The emulator is about to loop at `idle_loop` with interrupts off, so that requests gather in their register.
    explicit Rig(Rom rom);

    static constexpr Word idle_loop = 0377;

    Machine machine;
    Outputs outputs;

    Word& r(unsigned number) { return machine.cpu.r.at(number); }
    Word peek(unsigned address) const { return machine.peek(location(word(address))); }
    std::vector<Word> peek(unsigned address, std::size_t count) const;
    void poke(unsigned address, const std::vector<Word>& values);
    void use(Rom rom) { machine.control_store.load(Bank::rom0, firmware_of(rom).rom0); }
    void enter(MicroAddress address) { machine.cpu.context(Task::emulator).mpc = address; }

    // Ends while the emulator has the processor, so that what a test does next is what a program could have done.
    void run(Cycles span);
    bool run_until(const std::function<bool()>& done, Cycles limit);

    // Runs only the emulator task, until it leaves the ROM. Wherever another task could have run, T, L and R25 are
    // spoiled and `between` is called.
    Cycles run_alone(const std::function<void()>& between = [] {});

    Word take_requests() { return std::exchange(r(reg::requests), interrupts_off) & 077777; }

    // One band of 38 words by 808 lines, at `screen`.
    static constexpr Word screen = 0100000;
    void show_whole_screen(Dice& dice);
    bool whole_screen_is_intact() const;
};

}  // namespace alto::test
