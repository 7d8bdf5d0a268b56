#pragma once

#include <array>
#include <optional>

#include "emulator/machine/model.hpp"
#include "emulator/machine/task.hpp"
#include "microcode/microinstruction.hpp"

namespace alto {

// What an instruction leaves for the next one to finish.
enum class Sequel : std::uint8_t { none, switch_bank, write_ram, read_ram, reset };

// Where a task will go on. The hardware has one branch latch and one set of RAM flags for all tasks; correct
// microcode never carries either across a task switch, and here they stay with the task.
struct TaskContext {
    MicroAddress mpc = 0;
    Word modifier = 0;  // ORed into the next instruction's NEXT.
    Bank bank = Bank::rom0;
    Sequel sequel = Sequel::none;

    bool operator==(const TaskContext&) const = default;
    void visit_state(auto& visit) {
        visit("mpc", mpc);
        visit("modifier", modifier);
        visit("bank", bank);
        visit("sequel", sequel);
        visit.require(mpc < bank_words && modifier < bank_words && bank <= Bank::ram2 && sequel <= Sequel::reset);
    }
};

struct Processor {
    using Registers = std::array<Word, 32>;

    Registers r{};
    Word t = 0;
    Word l = 0;
    bool lc = false;  // The ALU's carry when L was loaded.

    // Only the emulator task reaches these.
    Word ir = 0;
    bool skip = false;
    bool carry = false;
    Word m = 0;
    std::uint8_t s_bank = 0;
    std::array<Registers, 8> s{};

    Word ram_address = 0;
    Word rmr = all_ones;  // A 0 in bit 1 << task starts that task in RAM0 at the next reset.
    Cycle clock_resumes;  // RDRAM and WRTRAM stop the clock for a cycle.

    Task task = Task::emulator;     // Runs the next instruction.
    std::optional<Task> successor;  // Chosen by a TASK in the last instruction, to run the one after next.
    bool just_switched = false;     // TASK is ignored in a task's first instruction.
    std::array<TaskContext, task_count> contexts{};

    TaskContext& context(Task owner) { return contexts[number_of(owner)]; }
    const TaskContext& context(Task owner) const { return contexts[number_of(owner)]; }

    // Every task starts again at its own number. The data registers are kept.
    void reset() {
        for (MicroAddress number = 0; number < task_count; ++number) {
            contexts[number] = {.mpc = number, .bank = (rmr >> number & 1) != 0 ? Bank::rom0 : Bank::ram0};
        }
        rmr = all_ones;
        s_bank = 0;
        task = Task::emulator;
        successor.reset();
        just_switched = false;
    }

    bool operator==(const Processor&) const = default;
    void visit_state(auto& visit) {
        visit("r", r);
        visit("t", t);
        visit("l", l);
        visit("lc", lc);
        visit("ir", ir);
        visit("skip", skip);
        visit("carry", carry);
        visit("m", m);
        visit("s_bank", s_bank);
        visit("s", s);
        visit("ram_address", ram_address);
        visit("rmr", rmr);
        visit("clock_resumes", clock_resumes);
        visit("task", task);
        visit("successor", successor);
        visit.require(s_bank < s.size() && number_of(task) < task_count &&
                      (!successor || number_of(*successor) < task_count));
        visit("just_switched", just_switched);
        visit("contexts", contexts);
    }
};

}  // namespace alto
