#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "emulator/lab/cable_event.hpp"
#include "emulator/machine/memory.hpp"
#include "emulator/machine/model.hpp"
#include "microcode/microinstruction.hpp"

// What the debugger shows, as plain values.
namespace alto::debugger {

struct ConsoleLine {
    enum class Kind : std::uint8_t { command, output, error };
    Kind kind = Kind::output;
    std::string text;
};

struct MicroPlace {
    Bank bank = Bank::rom0;
    MicroAddress address = 0;

    bool operator==(const MicroPlace&) const = default;
};

// Registers go by Mu's numbers: R0 to R37, M as 40, and S1 to S37 of the present bank as 41 to 77. These follow.
enum class Register : std::uint8_t { m = 040, t = 0100, l, ir, carry, skip };
inline constexpr unsigned register_limit = static_cast<unsigned>(Register::skip) + 1;

// The cycle that the machine is about to run.
struct CycleRecord {
    struct Load {
        Register target{};
        Word before = 0;
        Word after = 0;
    };
    struct Transfer {
        MemoryUse use = MemoryUse::none;
        Location place{};
        Word value = 0;  // Read or stored.
    };

    Task task = Task::emulator;
    MicroPlace place;
    Microinstruction instruction;

    // How long the instruction has yet to wait, for memory or after RDRAM or WRTRAM. The rest is what it then does.
    Cycles stall{};

    std::vector<std::string> bus_sources;  // ANDed together. With none, the bus is all ones.
    Word bus = 0;
    Word t = 0;  // The ALU's other input.
    std::string alu_function;
    Word alu = 0;
    bool alu_carry = false;
    Word l = 0;                    // The shifter's input.
    std::string shifter_function;  // Empty if L passes straight through.
    Word shifter = 0;
    std::vector<Load> loads;
    Transfer memory;
    Word branch = 0;  // ORed into the NEXT of this task's following instruction.

    Task next_task = Task::emulator;
    MicroPlace next;
};

struct Profile {
    struct Entry {
        std::string name;
        std::uint64_t cycles = 0;
        std::optional<MicroPlace> place;  // Of a label.
    };

    Cycle from;
    Cycle until;
    std::array<std::uint64_t, task_count> task_cycles{};
    std::array<std::array<std::uint64_t, bank_words>, bank_count> executions{};

    // Largest first. A function has the emulator task's cycles, without those of its callees.
    std::vector<Entry> labels;
    std::vector<Entry> functions;

    double share_of(std::uint64_t cycles) const {
        return static_cast<double>(cycles) / static_cast<double>(std::max(until - from, Cycles{1}).count());
    }
};

// The cycles of the field that ends now: the beam's own so far, and the rest from the field before.
struct FieldRecord {
    static constexpr int lines = 438;
    static constexpr int cycles_per_line = 224;

    struct Owner {
        Task task = Task::emulator;
        bool stalled = false;
        bool known = false;
    };

    std::vector<Owner> owners = std::vector<Owner>(std::size_t{lines} * cycles_per_line);  // By line of the field.
    Profile profile;
};

using CableEvents = std::vector<std::reference_wrapper<const lab::CableEvent>>;

struct Variable {
    std::string name;
    std::string type;
    std::string value;
    std::optional<Word> address;
    std::function<std::vector<Variable>()> parts;  // Members, elements or what it points to; empty for a scalar.
};

// Innermost first.
struct StackFrame {
    std::string function;
    Word pc = 0;
    int file = 0;  // In the program's debug information.
    int line = 0;  // 0 if there is none.
    std::vector<Variable> variables;
};

struct Breakpoint {
    enum class Kind : std::uint8_t { micro, nova, task, read, write, access, change, packet, collision };

    // Microcode addresses in `bank`, Nova addresses, Locations, task numbers or Registers. Both ends count.
    struct Range {
        std::uint32_t first = 0;
        std::uint32_t last = 0;
    };

    int id = 0;
    Kind kind = Kind::micro;
    Bank bank = Bank::rom0;
    bool any_bank = false;
    std::vector<Range> ranges;
    std::optional<std::size_t> machine;  // Or any.
    std::string text;                    // As it was asked for, with its condition.
    bool enabled = true;
    bool log_only = false;
    std::uint64_t hits = 0;

    bool covers(std::uint32_t number) const;
    bool watches(std::size_t number) const { return machine.value_or(number) == number; }
    bool stops() const { return enabled && !log_only; }
};

inline bool covers(const std::vector<Breakpoint::Range>& ranges, std::uint32_t number) {
    return std::ranges::any_of(ranges,
                               [&](Breakpoint::Range range) { return range.first <= number && number <= range.last; });
}

inline bool Breakpoint::covers(std::uint32_t number) const { return debugger::covers(ranges, number); }

}  // namespace alto::debugger
