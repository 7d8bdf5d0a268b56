#include "emulator/machine/machine.hpp"

#include <xxhash.h>

#include "emulator/machine/reserved_words.hpp"
#include "support/state_stream.hpp"

namespace alto {
namespace {

constexpr bool within(Word address, Word first, unsigned count) { return address >= first && address < first + count; }

}  // namespace

Machine::Machine(Model kind, const Firmware& firmware, Host host)
    : MachineCore{.model = kind, .ethernet = EthernetInterface(host), .control_store = ControlStore(firmware)} {
    reset();
}

void Machine::reset() {
    cpu.reset();
    memory_registers = {};
    disk.reset();
}

// Absent devices read as 0. That is unconfirmed on hardware, but Xerox's software is content with it.
Word Machine::read_io(Word address) const {
    if (within(address, reserved::utilin, 4)) return switches.utilin();
    if (within(address, reserved::keyboard, reserved::keyboard_words))
        return switches.keyboard(address - reserved::keyboard);
    if (!traits().alto2_memory) return 0;
    if (within(address, reserved::bank_registers, task_count)) {
        return 0177760 | memory_registers.banks[address - reserved::bank_registers];
    }
    if (address == reserved::memory_error_address) return address;  // The latest reference is this one.
    if (address == reserved::memory_error_status) return all_ones;
    if (address == reserved::memory_error_control) return memory_registers.error_control;
    return 0;
}

void Machine::write_io(Word address, Word value) {
    if (!traits().alto2_memory) return;
    if (within(address, reserved::bank_registers, task_count)) {
        memory_registers.banks[address - reserved::bank_registers] = value & 017;
    }
    if (address == reserved::memory_error_control) memory_registers.error_control = value;
}

void Machine::catch_up(Cycle moment, Outputs& outputs) {
    pass_lines(moment, outputs);
    if (disk.deadline() <= moment) disk.catch_up(moment, outputs.sector_writes);
    ethernet.catch_up(moment, outputs.ethernet);
}

bool Machine::clocks_agree() const {
    return display.next_line() - line_time <= now && disk.drives().sector_start() <= now && deadline() > now &&
           reference.started <= now && cpu.clock_resumes <= now + Cycles{1};
}

std::uint64_t state_hash(const Machine& machine) {
    StateWriter writer;
    writer.write(machine);
    return XXH3_64bits(writer.stream().data(), writer.stream().size());
}

}  // namespace alto
