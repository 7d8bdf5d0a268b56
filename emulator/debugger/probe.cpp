#include "emulator/debugger/probe.hpp"

#include <fmt/core.h>

#include "emulator/debugger/decoders/microword.hpp"
#include "emulator/debugger/instant.hpp"
#include "emulator/engine/microcycle.hpp"
#include "emulator/engine/reference.hpp"

namespace alto::debugger {
namespace {

// Plain numbers, for whichever task is running. What it does to the machine is thrown away.
class ProbeCircuit : public DirectCircuit {
public:
    ProbeCircuit(Machine& machine, Outputs& outputs) : machine_(machine), outputs_(outputs) {}

    Machine& machine() const { return machine_; }
    const ModelTraits& model() const { return machine_.traits(); }
    Outputs& outputs() const { return outputs_; }
    Task task() const { return machine_.cpu.task; }
    Number now() const { return to_number(machine_.now); }
    static void meet_devices() {}

    template <typename Function>
    Number call(Function /*function*/, auto... values) {
        return invoke_on<Function>({machine_, outputs_, machine_.now}, Number{values}...);
    }

private:
    Machine& machine_;
    Outputs& outputs_;
};

Register s_register(const Decoded& instruction) {
    return static_cast<Register>(mu::first_s_register + instruction.rsel);
}

std::vector<std::string> name_bus_sources(const Machine& machine, Register selected, const Symbols& symbols) {
    const Decoded& instruction = next_instruction(machine);
    const Task task = machine.cpu.task;
    const Bank bank = micro_place(machine).bank;
    const bool emulator = task == Task::emulator;
    std::vector<std::string> names;
    if (instruction.source == BusSource::read_r) {
        names.push_back(symbols.name(selected, bank));
    } else if (instruction.source == BusSource::load_r) {
        names.emplace_back("0");
    } else if (emulator && instruction.source == BusSource::task_3) {
        names.push_back(symbols.name(s_register(instruction), bank));
    } else if (instruction.source != BusSource::none && !(emulator && instruction.source == BusSource::task_4)) {
        names.emplace_back(source_name(instruction.source, task));
    }
    const bool asks_for_constant = instruction.f1 == F1::constant || instruction.f2 == F2::constant;
    if (asks_for_constant || instruction.constant != all_ones)
        names.push_back(fmt::format("constant {:o}", instruction.constant));
    const bool function_drives = task == Task::ethernet
                                     ? instruction.f1 == ethernet_task::eilfct || instruction.f1 == ethernet_task::epfct
                                     : emulator && instruction.f1 == emulator_task::rsnf;
    if (function_drives) names.emplace_back(function_name(instruction.f1, task));
    if (machine.cpu.context(task).sequel == Sequel::read_ram) names.emplace_back("control RAM");
    return names;
}

// Returns the R register that the instruction selects.
Register follow_datapath(Machine& machine, Outputs& outputs, CycleRecord& record, const Symbols* symbols) {
    const Decoded instruction = next_instruction(machine);
    ProbeCircuit circuit(machine, outputs);
    Microcycle cycle(circuit, instruction);
    const auto selected = static_cast<Register>(cycle.r_address());
    if (symbols != nullptr) {
        record.bus_sources = name_bus_sources(machine, selected, *symbols);
        record.alu_function = alu_name(instruction.aluf);
        if (instruction.f1 >= F1::shift_left && instruction.f1 <= F1::swap_bytes)
            record.shifter_function = function_name(instruction.f1, record.task);
    }
    const std::optional<Location> read = word_transferred(machine, MemoryUse::read);
    const std::optional<Location> stored = word_transferred(machine, MemoryUse::store);

    record.shifter = word(cycle.shifted().value);
    const Number source = cycle.use_bus_source();
    record.bus = word(source & cycle.function_source());
    if (machine.cpu.context(record.task).sequel == Sequel::read_ram)
        record.bus &= machine.control_store.read_ram(machine.traits(), machine.cpu.ram_address);
    const Carried<Number> result = cycle.alu_output(record.bus);
    record.alu = word(result.value);
    record.alu_carry = result.carry != 0;

    if (read) record.memory = {MemoryUse::read, *read, word(source)};
    if (stored) record.memory = {MemoryUse::store, *stored, record.bus};
    return selected;
}

}  // namespace

bool may_load(const Decoded& instruction, Task task, Register which) {
    const bool emulator = task == Task::emulator;
    const bool dns = emulator && instruction.f2 == emulator_task::dns;
    const bool loads_ir = emulator && instruction.f2 == emulator_task::load_ir;
    switch (which) {
        case Register::t: return instruction.loads_t;
        case Register::l: return instruction.loads_l;
        case Register::m: return instruction.loads_l && emulator;
        case Register::ir: return loads_ir;
        case Register::carry: return dns;
        case Register::skip: return dns || loads_ir;
    }
    if (which > Register::m)
        return emulator && instruction.source == BusSource::task_4 && which == s_register(instruction);
    const bool by_ir =
        dns || (emulator && (instruction.f2 == emulator_task::acdest || instruction.f2 == emulator_task::acsource));
    const unsigned from_ir = by_ir ? 3 : 0;
    return instruction.source == BusSource::load_r &&
           (static_cast<unsigned>(which) | from_ir) == (instruction.rsel | from_ir);
}

// The copy has waited out any stall.
Machine& Probe::copy_of(const Machine& machine) {
    if (!copy_) {
        copy_ = std::make_unique<Machine>(machine);
        outputs_ = std::make_unique<Outputs>();
    }
    static_cast<MachineCore&>(*copy_) = static_cast<const MachineCore&>(machine);
    outputs_->sector_writes.clear();
    outputs_->ethernet = {};
    run_reference(*copy_, *outputs_, machine.now + stall_of(machine));
    return *copy_;
}

CycleRecord Probe::examine(const Machine& machine, const Symbols* symbols) {
    const MicroPlace place = micro_place(machine);
    CycleRecord record{.task = machine.cpu.task,
                       .place = place,
                       .instruction = machine.control_store.bank(place.bank)[place.address],
                       .stall = stall_of(machine),
                       .t = machine.cpu.t,
                       .l = machine.cpu.l};
    Machine& trial = copy_of(machine);
    const Register selected = follow_datapath(trial, *outputs_, record, symbols);

    Machine& after = copy_of(machine);
    run_reference(after, *outputs_, after.now + Cycles{1});
    const Decoded& instruction = next_instruction(machine);
    for (const Register target : {selected, s_register(instruction), Register::t, Register::l, Register::m,
                                  Register::ir, Register::carry, Register::skip}) {
        const auto is_listed = [&](const CycleRecord::Load& load) { return load.target == target; };
        if (may_load(instruction, record.task, target) && std::ranges::none_of(record.loads, is_listed))
            record.loads.push_back({target, read_register(machine.cpu, target), read_register(after.cpu, target)});
    }
    if (instruction.f1 == F1::load_mar)
        record.memory = {MemoryUse::start, after.reference.place, machine.peek(after.reference.place)};
    record.branch = after.cpu.context(record.task).modifier;
    record.next_task = after.cpu.task;
    record.next = micro_place(after);
    return record;
}

}  // namespace alto::debugger
