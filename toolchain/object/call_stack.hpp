#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "toolchain/object/debug_info.hpp"
#include "toolchain/object/nova.hpp"

// Reads a stopped program's calls and variables, by way of its debug information.
namespace alto::toolchain::debug {

// A machine between two Nova instructions.
struct Snapshot {
    Word pc = 0;
    std::array<Word, 4> accumulators{};
    std::function<Word(Word address)> peek;
};

struct Storage {
    bool is_accumulator = false;
    Word where = 0;

    Word read(const Snapshot& machine) const {
        return is_accumulator ? machine.accumulators.at(where) : machine.peek(where);
    }
};

struct Frame {
    const Function* function = nullptr;
    Word pc = 0;  // The next instruction or, if it is calling, its JSR.
    bool is_calling = false;
    Word stack_pointer = 0;
    std::array<Storage, 4> accumulators;            // Lost, if it is calling.
    std::array<Word, nova::page_size> page_zero{};  // Where each word is now, since later calls may have saved it.

    // Where a word of one of the function's locals is. Nothing if the optimiser has not kept it here.
    std::optional<Storage> locate(const Local& local, int part) const;

    // The locals whose scope holds the current line, with inner ones later.
    std::vector<const Local*> locals_in_scope(const Info& info) const;
};

// Innermost first, through recursion and interrupts. It ends early in a wrapper's own code, and in a function that
// never returns, which keeps no return address. For assembly it guesses: the first `STA 3` or else AC3.
std::vector<Frame> call_stack(const Info& info, const Snapshot& machine);

}  // namespace alto::toolchain::debug
