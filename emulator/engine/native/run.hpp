#pragma once

#include <array>

#include "emulator/engine/microcycle.hpp"
#include "emulator/engine/native/trace.hpp"

namespace alto::native {

// For one bank: by task, the looked-up flags and the address, where a trace's code begins. At 0 is the way out.
using EntryTable = std::array<std::uint32_t, task_count*(Entry::looked_up_flags + 1) * bank_words>;

constexpr std::size_t table_index(Task task, Number flags, MicroAddress mpc) {
    return (flags * task_count + number_of(task)) * bank_words + mpc;
}

constexpr Number modifier_flag(const TaskContext& context) {
    return context.modifier != 0 ? Entry::stored_modifier : 0;
}

// What native code and its helpers share while a machine runs.
//
// Devices touch no memory and no register, so native code does not stop for their events. It lets them catch up only
// when an instruction could notice: at a device's function, at TASK, and as a task starts.
struct Run {
    Run(Machine& running, Outputs& results, Cycle end) : until(end), machine(running), outputs(results) {}

    Cycle until;  // First, where native code looks for it.
    Machine& machine;
    Outputs& outputs;

    Cycle pause;          // The portable code unwinds its calls by then.
    Cycle deadline;       // Of all devices.
    Cycle slow_deadline;  // Of the disk and the Ethernet.
    Cycle disk_deadline;
    Cycle quiet_until;     // While the emulator runs: no other task wakes before this.
    TaskSet slow_wakeups;  // Of the disk and the Ethernet, as a task other than the Ethernet's sees them.

    // What a TASK leaves for the end of the next instruction: the wakeups or, in the emulator, only its time.
    Number sample = 0;

    Number missed_flags = 0;  // Of the last look-up.
    Code code = nullptr;
    std::array<const EntryTable*, bank_count> tables{};

    void note_slow_devices();
    void note_quiet_time() {
        quiet_until = slow_wakeups == TaskSet{}
                          ? Cycle{Cycles{std::min(to_number(slow_deadline), to_number(machine.display.next_wakeup()))}}
                          : Cycle{};
    }
    void catch_up(Number now) {
        if (now >= to_number(deadline)) handle_events(from_number<Cycle>(now));
    }

    // The task that a sample chooses.
    Task successor(Number sampled);

private:
    void note_slow_devices(Cycle ethernet_deadline);
    [[gnu::noinline]] void handle_events(Cycle now);
};

// What TASK leaves in Run::sample. The emulator changes no wakeup, so it need only note the time.
template <typename Circuit>
typename Circuit::Value sample_wakeups(Circuit& circuit, const Run& run) {
    if (circuit.task() == Task::emulator) return circuit.now();
    circuit.meet_devices();
    if (circuit.task() == Task::ethernet)
        return circuit.call([](Port port) { return port.machine.wakeups(port.now).members(); });
    return circuit.machine().display.wakeups(circuit, circuit.now()) | circuit.get(run.slow_wakeups.members());
}

template <typename Circuit>
typename Circuit::Value keeps_processor(Circuit& circuit, const Run& run) {
    const auto sample = circuit.get(run.sample);
    if (circuit.task() == Task::emulator) return is_less(sample, circuit.get(run.quiet_until));
    return is_zero(sample >> number_of(circuit.task()) ^ 1);
}

// Routers. Each returns the code for the running task's context, or the way out if there is none yet.
Code continue_task(Run& run, Number now, Number flags);
template <bool FromEmulator>
Code pass_processor(Run& run, Number now, Number sample);
Code pass_from_ethernet(Run& run, Number now, Number sample);

// Helpers.
Number meet_devices(Run& run, Number now, Number /*a*/, Number /*b*/);

template <typename Function, std::size_t Count>
Number call_function(Run& run, Number now, [[maybe_unused]] Number a, [[maybe_unused]] Number b) {
    const Port port{run.machine, run.outputs, from_number<Cycle>(now)};
    if constexpr (Count == 0) return invoke_on<Function>(port);
    if constexpr (Count == 1) return invoke_on<Function>(port, a);
    if constexpr (Count == 2) return invoke_on<Function>(port, a, b);
}

template <typename Function, std::size_t Count>
Number call_timed_function(Run& run, Number now, Number a, Number b) {
    run.machine.ethernet.pass_to(from_number<Cycle>(now));
    call_function<Function, Count>(run, now, a, b);
    run.note_slow_devices();
    return 0;
}

}  // namespace alto::native
