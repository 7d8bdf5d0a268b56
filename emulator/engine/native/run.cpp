#include "emulator/engine/native/run.hpp"

namespace alto::native {

void Run::note_slow_devices() {
    slow_deadline = std::min(machine.disk.deadline(), machine.ethernet.deadline());
    slow_wakeups = machine.disk_and_ethernet_wakeups(false);
    deadline = std::min(slow_deadline, machine.display.next_line());
}

// Most often the only event is a new scan line.
void Run::handle_events(Cycle now) {
    if (now >= slow_deadline || machine.ethernet.awaits_line_tick()) {
        machine.catch_up(now, outputs);
        return note_slow_devices();
    }
    machine.pass_lines(now, outputs);
    deadline = std::min(slow_deadline, machine.display.next_line());
}

Task Run::successor(Number sampled) {
    if (machine.cpu.task != Task::emulator) return TaskSet::of(sampled).highest();
    catch_up(sampled);
    DirectCircuit direct;
    return (TaskSet::of(machine.display.wakeups(direct, sampled)) | slow_wakeups).highest();
}

Number meet_devices(Run& run, Number now, Number /*a*/, Number /*b*/) {
    run.catch_up(now);
    return 0;
}

Code continue_task(Run& run, Number /*now*/, Number flags) {
    const Processor& cpu = run.machine.cpu;
    const TaskContext& context = cpu.context(cpu.task);
    run.missed_flags = flags | (context.modifier != 0 ? Entry::stored_modifier : 0);
    if (context.sequel != Sequel::none) [[unlikely]]
        return run.code;
    return run.code +
           (*run.tables[static_cast<unsigned>(context.bank)])[table_index(cpu.task, run.missed_flags, context.mpc)];
}

[[gnu::flatten]] Code pass_processor(Run& run, Number now, Number sample) {
    const Task successor = run.successor(sample);
    run.catch_up(now - 1);
    run.machine.task_starts(successor);
    if (successor == Task::ethernet) run.slow_wakeups = run.machine.disk_and_ethernet_wakeups(false);
    run.note_quiet_time();
    const bool switched = std::exchange(run.machine.cpu.task, successor) != successor;
    return continue_task(run, now, switched ? Entry::just_switched : 0);
}

}  // namespace alto::native
