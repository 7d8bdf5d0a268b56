#pragma once

#include <optional>

#include "emulator/debugger/views.hpp"
#include "emulator/machine/functions.hpp"
#include "emulator/machine/machine.hpp"

// What a machine is about to do. These are asked at every cycle, so they only look at a few registers.
namespace alto::debugger {

// Where Nova code keeps its state, in every ROM.
inline constexpr unsigned interrupt_register = 4;
inline constexpr unsigned pc_register = 6;
constexpr unsigned accumulator_register(unsigned accumulator) { return 3 - accumulator; }

inline MicroPlace micro_place(const MachineCore& machine) {
    const TaskContext& context = machine.cpu.context(machine.cpu.task);
    return {context.bank, context.mpc};
}

inline const Decoded& next_instruction(const MachineCore& machine) {
    const MicroPlace place = micro_place(machine);
    return machine.control_store.decoded(place.bank)[place.address];
}

// How long the instruction must yet wait.
inline Cycles stall_of(const MachineCore& machine) {
    const MemoryUse use = next_instruction(machine).memory_use;
    Cycle ready = machine.now;
    if (use != MemoryUse::none)
        ready = std::max(ready, machine.reference.started + traits_of(machine.model).wait_for(use));
    if (machine.cpu.context(machine.cpu.task).sequel != Sequel::none)
        ready = std::max(ready, machine.cpu.clock_resumes);
    return ready - machine.now;
}

inline bool is_stalled(const MachineCore& machine) { return stall_of(machine) > Cycles{}; }

// The word that the instruction reads or stores, if it runs now. `use` is one of those two.
inline std::optional<Location> word_transferred(const MachineCore& machine, MemoryUse use) {
    const Decoded& instruction = next_instruction(machine);
    const bool reads = instruction.source == BusSource::memory;
    const bool stores = instruction.f2 == F2::store && instruction.f1 != F1::load_mar;
    if (!(use == MemoryUse::read ? reads : stores)) return std::nullopt;

    const ModelTraits& model = traits_of(machine.model);
    const auto place = static_cast<std::uint32_t>(machine.reference.place);
    if (model.alto2_memory) return static_cast<Location>(use == MemoryUse::store && reads ? place ^ 1 : place);
    return static_cast<Location>(machine.now > machine.reference.started + model.wait_for(use) ? place | 1 : place);
}

// Where a Nova instruction is, in the cycle that takes it from memory into IR. Microcode loads IR for other ends too,
// but then the program counter does not point just past the word.
inline std::optional<Location> nova_fetch(const MachineCore& machine) {
    if (machine.cpu.task != Task::emulator || next_instruction(machine).f2 != emulator_task::load_ir)
        return std::nullopt;
    const std::optional<Location> place = word_transferred(machine, MemoryUse::read);
    const bool follows_pc = place && word(address_of(*place) + 1) == machine.cpu.r[pc_register];
    return follows_pc && !is_stalled(machine) ? place : std::nullopt;
}

// The address of the Nova instruction under way, unless that has jumped already.
inline Word likely_nova_pc(const MachineCore& machine) { return word(machine.cpu.r[pc_register] - 1); }

inline Location emulator_location(const MachineCore& machine, Word address) {
    return location(address, machine.memory_registers.normal_bank(Task::emulator));
}

}  // namespace alto::debugger
