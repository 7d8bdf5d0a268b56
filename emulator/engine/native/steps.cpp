#include "emulator/engine/native/steps.hpp"

#include <algorithm>

namespace alto::native {
namespace {

// The tasks that a copy of the code serves.
enum class Tasks : std::uint8_t { emulator, display_word, devices };

// A call on a rare path makes a whole action save and restore registers. So an action first rehearses, changing
// nothing, to see whether it would take one; and then runs with none, or hands over to a copy of itself that has them
// all.
enum class Manner : std::uint8_t { rehearsing, sure, careful };

template <Tasks Served, Manner How = Manner::careful>
class StepCircuit : public DirectCircuit {
public:
    StepCircuit(const Step& step, Machine& machine, Run& run, Number now)
        : step_(step), machine_(machine), run_(run), now_(now + step.cycles) {}

    Machine& machine() const { return machine_; }
    const ModelTraits& model() const { return How == Manner::careful ? *step_.model : traits_of(Model::alto2); }
    Outputs& outputs() const { return run_.outputs; }
    Run& run() const { return run_; }
    Number now() const { return now_; }
    Task task() const {
        if (Served != Tasks::devices) return Served == Tasks::emulator ? Task::emulator : Task::display_word;
        if (step_.task == Task::emulator) __builtin_unreachable();
        return step_.task;
    }
    TaskContext& context() const { return machine_.cpu.context(task()); }

    static void set(auto&&... place_and_value) {
        if (How != Manner::rehearsing) DirectCircuit::set(place_and_value...);
    }

    // A rehearsal that has skipped a rare path may have any index.
    Number look_up(const auto& table, Number index) const {
        return How == Manner::rehearsing && met_rarity_ ? 0 : DirectCircuit::look_up(table, index);
    }

    bool rarely(Number condition) {
        met_rarity_ = met_rarity_ || condition != 0;
        return How == Manner::careful && condition != 0;
    }
    bool met_rarity() const { return met_rarity_; }

    void meet_devices() {
        if (rarely(is_zero(is_less(now_, get(run_.deadline))))) run_.catch_up(now_);
    }

    template <typename Function, typename... Values>
    Number call(Function /*function*/, Values... values) {
        if (!rarely(1)) return 0;
        return call_helper<call_function<Function, sizeof...(values)>>(run_, now_, values...);
    }
    template <Timed Device, typename Function, typename... Values>
    void call_timed(Function /*function*/, Values... values) {
        meet_devices();
        if (rarely(1)) call_helper<call_timed_function<Function, sizeof...(values)>>(run_, now_, values...);
    }

    Microcycle<StepCircuit> begin(const Decoded& instruction) {
        Microcycle cycle(*this, instruction);
        if (instruction.memory_use != MemoryUse::none) now_ = maximum(now_, cycle.memory_ready());
        return cycle;
    }

    // These calls become jumps. Where they do not, Run::pause keeps the stack short.
    const Step* go_on(std::int32_t distance = 1, Number bus = 0) const { return go_to(&step_ + distance, bus); }
    const Step* go_to(const Step* next, Number bus = 0) const { return next->action(next, machine_, run_, now_, bus); }

    const Step* branch(Number modifier, Number bus) const {
        set(context().modifier, modifier);
        if ((modifier & step_.first) == step_.second) [[likely]]
            return finish(bus);
        return go_on(step_.distance, bus);
    }

    const Step* finish(Number bus = 0) const {
        if (step_.handover == 0) [[likely]]
            return go_on(1, bus);
        if (Served == Tasks::emulator && step_.samples_late) run_.sample = now_ - 1;
        if (keeps_processor(*this, run_) != 0) [[likely]]
            return go_on();
        return go_on(step_.handover);
    }

    const Step* leave(const Step* head) const {
        if (head->admits(now_, run_.pause)) [[likely]]
            return go_to(head->enter());
        set(machine_.now, now_);
        return head;
    }

private:
    template <Helper Function>
    [[gnu::noinline]] static Number call_helper(Run& run, Number now, Number a = 0, Number b = 0) {
        return Function(run, now, a, b);
    }

    const Step& step_;
    Machine& machine_;
    Run& run_;
    Number now_;
    bool met_rarity_ = false;
};

// For steps that do not care which task runs.
using AnyCircuit = StepCircuit<Tasks::emulator>;

TaskContext& context_of(const Step* step, Machine& machine) { return machine.cpu.context(step->task); }

template <Tasks Served>
[[gnu::flatten]] const Step* whole(const Step* step, Machine& machine, Run& run, Number now, Number bus) {
    StepCircuit<Served> circuit(*step, machine, run, now);
    Microcycle cycle = circuit.begin(step->instruction);
    bus = cycle.use_bus_source();
    bus &= cycle.function_source();
    const Carried<Number> result = cycle.alu_output(bus);
    const Number modifier = cycle.perform_f2(bus);
    cycle.perform_common_f1(result.value);
    cycle.perform_task_f1(bus);
    cycle.load_registers(bus, result);
    return circuit.branch(modifier, bus);
}

template <Tasks Served, typename Part>
[[gnu::noinline, gnu::cold]] const Step* with_care(const Step* step, Machine& machine, Run& run, Number now,
                                                   Number bus) {
    StepCircuit<Served> circuit(*step, machine, run, now);
    return Part::go_on(circuit, Part::perform(circuit, step->instruction, bus));
}

template <Tasks Served, typename Part>
[[gnu::flatten]] const Step* act(const Step* step, Machine& machine, Run& run, Number now, Number bus) {
    if constexpr (Part::has_rare_paths) {
        StepCircuit<Served, Manner::rehearsing> rehearsal(*step, machine, run, now);
        Part::perform(rehearsal, step->instruction, bus);
        if (rehearsal.met_rarity()) [[unlikely]]
            return with_care<Served, Part>(step, machine, run, now, bus);
    }
    StepCircuit<Served, Manner::sure> circuit(*step, machine, run, now);
    return Part::go_on(circuit, Part::perform(circuit, step->instruction, bus));
}

struct Driven {
    Number bus = 0;
    Number modifier = 0;
};

// The first half of an instruction: its bus source and F2.
template <BusSource Source, F2 Function, bool Shifts, bool Branches>
struct FirstHalf {
    static constexpr bool has_rare_paths = !Branches && Function != F2::none;

    static Driven perform(auto& circuit, Decoded instruction, Number /*bus*/) {
        instruction.source = Source;
        instruction.f2 = Function;
        instruction.aluf = Aluf::bus;
        if (!Shifts) instruction.f1 = F1::none;
        instruction.memory_use = memory_use_of(Source, F1::none, Function);
        Microcycle cycle = circuit.begin(instruction);
        const Number bus = cycle.use_bus_source();
        const Number modifier = cycle.perform_f2(bus);
        if (!has_rare_paths) cycle.load_registers(bus, cycle.alu_output(bus));
        return {bus, modifier};
    }
    static const Step* go_on(const auto& circuit, Driven out) {
        return Branches ? circuit.branch(out.modifier, out.bus) : circuit.finish(out.bus);
    }
};

// Stands for whatever a first half left on the bus.
constexpr BusSource driven = BusSource::load_r;

// The second half: the ALU, MAR, T and L. It also does a first half that only reads an R register or a constant.
template <BusSource Source, Aluf Function, bool LoadsMar>
struct SecondHalf {
    static constexpr bool has_rare_paths = LoadsMar;

    static Driven perform(auto& circuit, Decoded instruction, Number bus) {
        instruction.source = Source;
        instruction.aluf = Function;
        instruction.t_from_alu = t_loads_from_alu(Function);
        instruction.f1 = LoadsMar ? F1::load_mar : F1::none;
        instruction.f2 = instruction.f2 == F2::store ? F2::store : F2::none;
        instruction.memory_use = memory_use_of(Source, instruction.f1, F2::none);
        Microcycle cycle = circuit.begin(instruction);
        if (Source != driven) bus = cycle.use_bus_source();
        const Carried<Number> result = cycle.alu_output(bus);
        cycle.perform_common_f1(result.value);
        cycle.load_registers(bus, result);
        return {};
    }
    static const Step* go_on(const auto& circuit, Driven /*out*/) { return circuit.finish(); }
};

struct Sample {
    static constexpr bool has_rare_paths = true;

    static Driven perform(auto& circuit, const Decoded& instruction, Number /*bus*/) {
        circuit.begin(instruction);
        circuit.set(circuit.run().sample, sample_wakeups(circuit, circuit.run()));
        return {};
    }
    static const Step* go_on(const auto& circuit, Driven /*out*/) { return circuit.go_on(); }
};

// Calls `make` with `value` as a constant, which is below `Count`.
template <std::size_t Count>
Step::Action with_constant(auto value, const auto& make) {
    return [&]<std::size_t... Numbers>(std::index_sequence<Numbers...>) {
        using Value = decltype(value);
        return std::array<Step::Action, Count>{make(std::integral_constant<Value, static_cast<Value>(Numbers)>())...};
    }
    (std::make_index_sequence<Count>())[static_cast<std::size_t>(value)];
}

constexpr bool uses_shifter(BusSource source, F2 f2) {
    return source == BusSource::load_r || f2 == F2::shifter_negative || f2 == F2::shifter_zero ||
           f2 == emulator_task::dns;
}

// Such an F2 has rare paths, so its first half leaves T and L to a second.
constexpr bool moves_data(Tasks served, F2 f2) {
    return f2 == F2::store || (served != Tasks::emulator && f2 > F2::constant);
}

// Nothing, for those that are rare or that need the whole instruction.
template <Tasks Served, BusSource Source, F2 Function>
constexpr Step::Action first_half(bool shifts) {
    constexpr bool emulator = Served == Tasks::emulator;
    constexpr bool common_source =
        Source != BusSource::mouse &&
        (emulator || (Source != BusSource::task_3 && Source != BusSource::task_4 && Source != BusSource::disp));
    constexpr bool branches = Function != F2::none && !moves_data(Served, Function);
    if constexpr (!common_source || Function == F2::constant) {
        return nullptr;
    } else if constexpr (uses_shifter(Source, Function)) {
        return shifts ? act<Served, FirstHalf<Source, Function, true, branches>>
                      : act<Served, FirstHalf<Source, Function, false, branches>>;
    } else {
        return act<Served, FirstHalf<Source, Function, false, branches>>;
    }
}

template <Tasks Served>
Step::Action first_half(const Decoded& instruction, F2 f2, Task task) {
    constexpr std::size_t functions = Served == Tasks::emulator ? 16 : 8;
    const bool shifts = instruction.f1 >= F1::shift_left && instruction.f1 <= F1::swap_bytes;
    return with_constant<8>(instruction.source, [&](auto source) -> Step::Action {
        if (task == Task::display_word && f2 == display_tasks::load_ddr && instruction.f1 != F1::load_mar)
            return first_half<Tasks::display_word, source(), display_tasks::load_ddr>(shifts);
        if (static_cast<std::size_t>(f2) >= functions) return nullptr;
        return with_constant<functions>(
            f2, [&](auto function) { return first_half<Served, decltype(source)::value, function()>(shifts); });
    });
}

template <Tasks Served, BusSource Source>
Step::Action second_half(const Decoded& instruction) {
    return with_constant<16>(instruction.aluf, [&](auto function) {
        return instruction.f1 == F1::load_mar ? act<Served, SecondHalf<Source, function(), true>>
                                              : act<Served, SecondHalf<Source, function(), false>>;
    });
}

// Its F2, or none if that has no effect, or none that is not known.
F2 live_f2(const Decoded& instruction, Task task, bool branches) {
    const F2 f2 = instruction.f2;
    const bool only_branches = f2 < F2::store || (task == Task::emulator && f2 == emulator_task::idisp);
    const bool is_xmar = f2 == F2::store && instruction.f1 == F1::load_mar;
    return (only_branches && !branches) || f2 == F2::constant || is_xmar ? F2::none : f2;
}

template <Tasks Served>
Actions actions_in(const Decoded& instruction, Task task, bool branches) {
    const BusSource source = instruction.source;
    const bool loads_mar = instruction.f1 == F1::load_mar;
    const F2 f2 = live_f2(instruction, task, branches);
    const bool loads = loads_mar || instruction.loads_t || instruction.loads_l;
    const bool needs_alu = loads_mar || (loads && (instruction.aluf != Aluf::bus || moves_data(Served, f2)));

    const bool halves_interfere = ((loads_mar || f2 == F2::store) && source == BusSource::memory) ||
                                  (instruction.aluf == Aluf::bus_plus_skip && f2 > F2::constant);
    if (halves_interfere || instruction.f1 == F1::block || instruction.f1 > F1::constant) return {whole<Served>};
    if (f2 == F2::none && (source == BusSource::read_r || source == BusSource::none)) {
        if (!loads) return {};
        return {source == BusSource::none ? second_half<Served, BusSource::none>(instruction)
                                          : second_half<Served, BusSource::read_r>(instruction)};
    }
    const Step::Action first = first_half<Served>(instruction, f2, task);
    if (first == nullptr) return {whole<Served>};
    return {first, needs_alu ? second_half<Served, driven>(instruction) : nullptr};
}

template <Tasks Served>
const Step* nothing(const Step* step, Machine& machine, Run& run, Number now, Number /*bus*/) {
    return StepCircuit<Served>(*step, machine, run, now).finish();
}

template <Tasks Served>
const Step* touch(const Step* step, Machine& machine, Run& run, Number now) {
    StepCircuit<Served> circuit(*step, machine, run, now);
    circuit.begin(step->instruction).touch_instruction(circuit.context().bank, step->first);
    return circuit.go_on();
}

}  // namespace

Actions actions_for(const Decoded& instruction, const ModelTraits& model, Task task, bool branches) {
    if (!model.alto2_memory) return {task == Task::emulator ? whole<Tasks::emulator> : whole<Tasks::devices>};
    return (task == Task::emulator ? actions_in<Tasks::emulator> : actions_in<Tasks::devices>)(instruction, task,
                                                                                               branches);
}

namespace action {

Step::Action sample(const ModelTraits& model, Task task) {
    if (!model.alto2_memory)
        return task == Task::emulator ? with_care<Tasks::emulator, Sample> : with_care<Tasks::devices, Sample>;
    if (task == Task::display_word) return act<Tasks::display_word, Sample>;
    return task == Task::emulator ? act<Tasks::emulator, Sample> : act<Tasks::devices, Sample>;
}

Step::Action nop(Task task) { return task == Task::emulator ? nothing<Tasks::emulator> : nothing<Tasks::devices>; }

const Step* steer(const Step* step, Machine& machine, Run& run, Number now, Number /*bus*/) {
    TaskContext& context = context_of(step, machine);
    context.mpc = context.modifier | step->instruction.next;
    return AnyCircuit(*step, machine, run, now).go_on();
}

const Step* touch_tripwires(const Step* step, Machine& machine, Run& run, Number now, Number /*bus*/) {
    return (step->task == Task::emulator ? touch<Tasks::emulator> : touch<Tasks::devices>)(step, machine, run, now);
}

const Step* switch_bank(const Step* step, Machine& machine, Run& run, Number now, Number /*bus*/) {
    AnyCircuit circuit(*step, machine, run, now);
    TaskContext& context = circuit.context();
    const Number address = step->first == in_place ? context.mpc : step->first;
    AnyCircuit::set(context.bank, bank_after_swmode(circuit, context.bank, address));
    return circuit.go_on();
}

const Step* owe_bank_switch(const Step* step, Machine& machine, Run& run, Number now, Number /*bus*/) {
    context_of(step, machine).sequel = Sequel::switch_bank;
    return AnyCircuit(*step, machine, run, now).go_on();
}

const Step* jump(const Step* step, Machine& machine, Run& run, Number now, Number /*bus*/) {
    return AnyCircuit(*step, machine, run, now).leave(step->target);
}

const Step* doubt(const Step* step, Machine& machine, Run& run, Number now, Number /*bus*/) {
    return AnyCircuit(*step, machine, run, now).leave((step->own_head->credit -= 2) < 0 ? step + 2 : step->target);
}

const Step* by_ir(const Step* step, Machine& machine, Run& run, Number now, Number /*bus*/) {
    const std::uint32_t target = step->ir_table[ir_case(Number{machine.cpu.ir})];
    return AnyCircuit(*step, machine, run, now)
        .leave(target == 0 ? step + 1 : reinterpret_cast<const Step*>(run.code + target));
}

const Step* route(const Step* step, Machine& machine, Run& run, Number now, Number /*bus*/) {
    TaskContext& context = context_of(step, machine);
    if (step->first != in_place) context.mpc = step->first;
    if (step->second != in_place) context.modifier = step->second;
    const AnyCircuit circuit(*step, machine, run, now);
    const Number argument = step->link == sample_argument ? run.sample : step->link;
    return circuit.leave(reinterpret_cast<const Step*>(step->router(run, circuit.now(), argument)));
}

}  // namespace action
}  // namespace alto::native
