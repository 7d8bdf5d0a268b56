#include "emulator/engine/native/run.hpp"

namespace alto::native {
namespace {

TaskSet wakeups_at(const Run& run, Number now) {
    DirectCircuit direct;
    return TaskSet::of(run.machine.display.wakeups(direct, now)) | run.slow_wakeups;
}

Code look_up(Run& run, Task task, Number flags) {
    const TaskContext& context = run.machine.cpu.context(task);
    flags |= modifier_flag(context);
    run.missed_flags = flags;
    if (context.sequel != Sequel::none) [[unlikely]]
        return run.code;
    return run.code + (*run.tables[static_cast<unsigned>(context.bank)])[table_index(task, flags, context.mpc)];
}

Code start_task(Run& run, Task successor) {
    Machine& machine = run.machine;
    const Number flags = std::exchange(machine.cpu.task, successor) != successor ? Entry::just_switched : 0;
    if (successor == Task::emulator) {
        run.note_quiet_time();
        return look_up(run, Task::emulator, flags);
    }
    machine.task_starts(successor);
    if (successor == Task::ethernet) run.slow_wakeups = machine.disk_and_ethernet_wakeups(false);
    return look_up(run, successor, flags);
}

[[gnu::noinline, gnu::flatten]] Code pass_after_events(Run& run, Number now, Number sample) {
    const Task successor = run.successor(sample);
    run.catch_up(now - 1);
    return start_task(run, successor);
}

}  // namespace

void Run::note_slow_devices(Cycle ethernet_deadline) {
    slow_deadline = std::min(disk_deadline, ethernet_deadline);
    slow_wakeups = machine.disk_and_ethernet_wakeups(false);
    deadline = std::min(slow_deadline, machine.display.next_line());
}

void Run::note_slow_devices() {
    disk_deadline = machine.disk.deadline();
    note_slow_devices(machine.ethernet.deadline());
}

// Most often the only event is a new scan line, or else a word from the cable.
[[gnu::flatten]] void Run::handle_events(Cycle now) {
    if (now >= disk_deadline) {
        machine.catch_up(now, outputs);
        return note_slow_devices();
    }
    const bool ethernet_due = now >= slow_deadline || machine.ethernet.awaits_line_tick();
    machine.pass_lines(now, outputs);
    if (ethernet_due) return note_slow_devices(machine.ethernet.catch_up(now, outputs.ethernet));
    deadline = std::min(slow_deadline, machine.display.next_line());
}

Task Run::successor(Number sampled) {
    if (machine.cpu.task != Task::emulator) return TaskSet::of(sampled).highest();
    catch_up(sampled);
    return wakeups_at(*this, sampled).highest();
}

Number meet_devices(Run& run, Number now, Number /*a*/, Number /*b*/) {
    run.catch_up(now);
    return 0;
}

Code continue_task(Run& run, Number /*now*/, Number flags) { return look_up(run, run.machine.cpu.task, flags); }

// This runs some twenty times a scan line, so the usual case calls nothing.
template <bool FromEmulator>
[[gnu::flatten]] Code pass_processor(Run& run, Number now, Number sample) {
    if (now > to_number(run.deadline)) [[unlikely]]
        return pass_after_events(run, now, sample);
    return start_task(run, (FromEmulator ? wakeups_at(run, sample) : TaskSet::of(sample)).highest());
}

// The Ethernet task's reads change its wakeup, which no other task needs to know until now.
Code pass_from_ethernet(Run& run, Number now, Number sample) {
    run.slow_wakeups = run.machine.disk_and_ethernet_wakeups(false);
    return pass_processor<false>(run, now, sample);
}

template Code pass_processor<true>(Run&, Number, Number);
template Code pass_processor<false>(Run&, Number, Number);

}  // namespace alto::native
