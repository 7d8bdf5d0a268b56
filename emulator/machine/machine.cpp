#include "emulator/machine/machine.hpp"

#include <xxhash.h>

#include "support/state_stream.hpp"

namespace alto {
namespace {

namespace io {
constexpr Word memory_error_address = 0177024;
constexpr Word memory_error_status = 0177025;
constexpr Word memory_error_control = 0177026;
constexpr Word utilin = 0177030;  // One word at four addresses.
constexpr Word keyboard = 0177034;
constexpr Word bank_registers = 0177740;

constexpr bool within(Word address, Word first, unsigned count) { return address >= first && address < first + count; }
}  // namespace io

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
    if (io::within(address, io::utilin, 4)) return switches.utilin();
    if (io::within(address, io::keyboard, 4)) return switches.keyboard(address - io::keyboard);
    if (!traits().alto2_memory) return 0;
    if (io::within(address, io::bank_registers, task_count)) {
        return 0177760 | memory_registers.banks[address - io::bank_registers];
    }
    if (address == io::memory_error_address) return address;  // The latest reference is this one.
    if (address == io::memory_error_status) return all_ones;
    if (address == io::memory_error_control) return memory_registers.error_control;
    return 0;
}

void Machine::write_io(Word address, Word value) {
    if (!traits().alto2_memory) return;
    if (io::within(address, io::bank_registers, task_count)) {
        memory_registers.banks[address - io::bank_registers] = value & 017;
    }
    if (address == io::memory_error_control) memory_registers.error_control = value;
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
