#include "emulator/engine/reference.hpp"

#include "emulator/engine/microcycle.hpp"

namespace alto {
namespace {

// Runs one task until it gives up the processor or a device is due. Each task gets its own copy of this code, since
// half of all function codes depend on the task. It is also the circuit on which each Microcycle runs.
template <Task Running>
class Microengine : public DirectCircuit {
public:
    // Returns the deadline, which an instruction may have brought forward.
    [[gnu::flatten, gnu::noinline]] static Cycle run(Machine& machine, Outputs& outputs, Cycle deadline) {
        Microengine engine(machine, outputs, deadline);
        engine.take_turn();
        return engine.deadline_;
    }

    Machine& machine() const { return machine_; }
    const ModelTraits& model() const { return model_; }
    Outputs& outputs() const { return outputs_; }
    static constexpr Task task() { return Running; }
    Number now() const { return to_number(now_); }

    // No turn passes a device's deadline.
    static void meet_devices() {}

    template <typename Function>
    Number call(Function /*function*/, auto... values) {
        return invoke_on<Function>({machine_, outputs_, now_}, Number{values}...);
    }

    template <Timed Device>
    void call_timed(auto function, auto... values) {
        if (Device == Timed::ethernet) machine_.ethernet.pass_to(now_);
        call(function, values...);
        const Cycle next = Device == Timed::ethernet ? machine_.ethernet.deadline() : machine_.disk.deadline();
        if (next < deadline_) deadline_ = next;
    }

private:
    static constexpr bool emulator = Running == Task::emulator;

    Microengine(Machine& machine, Outputs& outputs, Cycle deadline)
        : machine_(machine),
          model_(machine.traits()),
          outputs_(outputs),
          deadline_(deadline),
          now_(machine.now),
          mpc_(context().mpc),
          modifier_(context().modifier),
          bank_(machine.control_store.decoded(context().bank).data()) {}

    Processor& cpu() const { return machine_.cpu; }
    TaskContext& context() const { return cpu().context(Running); }

    // An instruction with a task-specific F1, or one that owes a sequel, takes the general step.
    void take_turn() {
        bool going_on = !emulator || context().sequel == Sequel::none || step<true>();
        while (going_on && now_ < deadline_) {
            if (bank_[mpc_].f1 <= F1::constant) [[likely]] {
                going_on = step<false>();
            } else {
                going_on = step<true>();
            }
        }
        machine_.now = now_;
        context().mpc = static_cast<MicroAddress>(mpc_);
        context().modifier = word(modifier_);
        if (resetting_) machine_.reset();
    }

    // Returns whether the turn goes on.
    template <bool General>
    bool step() {
        using Fetched = std::conditional_t<General, const Decoded, const Decoded&>;  // WRTRAM may overwrite it.
        Fetched instruction = bank_[mpc_];
        Microcycle cycle(*this, instruction);
        if (instruction.memory_use != MemoryUse::none && !stall_until(cycle.memory_ready())) return false;
        const bool owes_sequel = General && emulator && context().sequel != Sequel::none;
        if (owes_sequel && !stall_until(to_number(cpu().clock_resumes))) return false;
        const Sequel sequel = owes_sequel ? std::exchange(context().sequel, Sequel::none) : Sequel::none;

        cycle.touch_instruction(context().bank, static_cast<MicroAddress>(mpc_));
        Number bus = cycle.use_bus_source();
        if (General) bus &= cycle.function_source();
        if (sequel == Sequel::read_ram) bus &= machine_.control_store.read_ram(model_, cpu().ram_address);
        const Carried<Number> result = cycle.alu_output(bus);
        if (sequel == Sequel::write_ram)
            machine_.control_store.write_ram(model_, cpu().ram_address, cpu().m, word(result.value));

        const std::optional<Task> successor = cpu().successor;
        if (successor) cpu().successor.reset();
        if (instruction.f1 == F1::task && !cpu().just_switched) cpu().successor = machine_.wakeups(now_).highest();
        cpu().just_switched = false;

        // A branch made now steers the instruction after next.
        mpc_ = instruction.next | modifier_;
        modifier_ = cycle.perform_f2(bus);
        cycle.perform_common_f1(result.value);
        if (General) cycle.perform_task_f1(bus);
        if (General && emulator) begin_sequel(instruction.f1, word(bus));
        cycle.load_registers(bus, result);
        now_ += Cycles{1};

        if (sequel == Sequel::switch_bank) set(context().bank, bank_after_swmode(*this, context().bank, mpc_));
        resetting_ = sequel == Sequel::reset;
        const bool keeps_processor = !successor || pass_processor(*successor);
        return keeps_processor && !(General && emulator);
    }

    // Returns false if the deadline comes first.
    bool stall_until(Number ready) {
        if (ready >= to_number(deadline_)) [[unlikely]] {
            now_ = deadline_;
            return false;
        }
        set(now_, maximum(now(), ready));
        return true;
    }

    // TASK in one instruction takes effect after the next.
    bool pass_processor(Task successor) {
        machine_.task_starts(successor);
        if (successor == Running) return true;
        cpu().task = successor;
        cpu().just_switched = true;
        return false;
    }

    void begin_sequel(F1 f1, Word bus) {
        using namespace emulator_task;
        if (f1 == swmode) context().sequel = Sequel::switch_bank;
        if (f1 == rdram || f1 == wrtram) {
            context().sequel = f1 == rdram ? Sequel::read_ram : Sequel::write_ram;
            cpu().clock_resumes = now_ + Cycles{2};
        }
        if (f1 != startf) return;
        machine_.ethernet.startf(bus);
        if (bit<0>(bus)) context().sequel = Sequel::reset;
        if ((bus & Outputs::host_call_bits) != 0) {
            outputs_.host_call = bus;
            deadline_ = now_ + Cycles{1};
        }
    }

    Machine& machine_;
    const ModelTraits& model_;
    Outputs& outputs_;
    Cycle deadline_;

    // Working copies, which stay in the host's registers until the task's turn ends.
    Cycle now_;
    Number mpc_;
    Number modifier_;
    const Decoded* bank_;
    bool resetting_ = false;
};

Cycle run_present_task(Machine& machine, Outputs& outputs, Cycle deadline) {
    switch (machine.cpu.task) {
        case Task::disk_sector: return Microengine<Task::disk_sector>::run(machine, outputs, deadline);
        case Task::ethernet: return Microengine<Task::ethernet>::run(machine, outputs, deadline);
        case Task::refresh: return Microengine<Task::refresh>::run(machine, outputs, deadline);
        case Task::display_word: return Microengine<Task::display_word>::run(machine, outputs, deadline);
        case Task::cursor: return Microengine<Task::cursor>::run(machine, outputs, deadline);
        case Task::display_horizontal: return Microengine<Task::display_horizontal>::run(machine, outputs, deadline);
        case Task::display_vertical: return Microengine<Task::display_vertical>::run(machine, outputs, deadline);
        case Task::disk_word: return Microengine<Task::disk_word>::run(machine, outputs, deadline);
        default: return Microengine<Task::emulator>::run(machine, outputs, deadline);
    }
}

}  // namespace

void run_reference(Machine& machine, Outputs& outputs, Cycle until) {
    outputs.host_call.reset();
    while (machine.now < until && !outputs.host_call) {
        Cycle deadline = std::min(machine.deadline(), until);
        while (machine.now < deadline) deadline = run_present_task(machine, outputs, deadline);
        machine.catch_up(machine.now, outputs);
    }
}

}  // namespace alto
