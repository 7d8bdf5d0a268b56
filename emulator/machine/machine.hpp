#pragma once

#include <cstdint>

#include "emulator/machine/control_store.hpp"
#include "emulator/machine/controls.hpp"
#include "emulator/machine/disk_controller.hpp"
#include "emulator/machine/display.hpp"
#include "emulator/machine/ethernet_interface.hpp"
#include "emulator/machine/memory.hpp"
#include "emulator/machine/outputs.hpp"
#include "emulator/machine/processor.hpp"

namespace alto {

// One Alto, as a value: it can be copied, compared and saved, and it knows no file, socket or host clock. An engine
// runs it. Between runs every device has dealt with all that happens up to and including `now`, and the instruction
// of cycle `now` is next; keys, packs and the cable's signal are changed then.
struct Machine {
    // At power-on, with all registers and memory zero.
    Machine(Model kind, const Firmware& firmware, Host host);

    Model model;
    Cycle now;
    Processor cpu;
    MemoryReference reference;
    MemoryRegisters memory_registers;
    Display display;
    Switches switches;
    Mouse mouse;
    EthernetInterface ethernet;
    DiskController disk;
    Memory memory;
    ControlStore control_store;

    const ModelTraits& traits() const { return traits_of(model); }

    // The boot button, or STARTF with bit 0 set.
    void reset();

    // Memory or the I/O page, with no timing. Reading changes nothing.
    Word peek(Location place) const {
        return address_of(place) < io_page ? memory.read(place) : read_io(address_of(place));
    }
    void poke(Location place, Word value) {
        if (address_of(place) < io_page) return memory.write(place, value);
        write_io(address_of(place), value);
    }

    // MAR and the data transfers, in the given cycle. The engine stalls them until the times in ModelTraits.
    void start_reference(Task task, Word address, bool alternate_bank, Cycle cycle);
    Word read_data(Cycle cycle);
    void store_data(Word value, Cycle cycle);

    // The first cycle after `now` in which a device acts by itself.
    Cycle deadline() const { return std::min({display.next_line(), disk.deadline(), ethernet.deadline()}); }
    void catch_up(Outputs& outputs);

    // Needs the display caught up.
    TaskSet wakeups() const {
        TaskSet awake = display.wakeups() | disk.wakeups();
        if (ethernet.wakeup(cpu.task == Task::ethernet)) awake.add(Task::ethernet);
        return awake;
    }
    void task_starts(Task task) {
        display.task_starts(task);
        disk.task_starts(task);
        if (task == Task::ethernet) ethernet.task_starts();
    }
    void block(Task task);

    bool operator==(const Machine&) const = default;
    void visit_state(auto& visit) {
        visit("model", model);
        visit.require(model <= Model::alto2_3k);
        visit("now", now);
        visit("cpu", cpu);
        visit("reference", reference);
        visit("memory_registers", memory_registers);
        visit("display", display);
        visit("switches", switches);
        visit("mouse", mouse);
        visit("ethernet", ethernet);
        visit("disk", disk);
        visit("memory", memory);
        visit("control_store", control_store);
        visit.require(clocks_agree());
    }

private:
    Word read_io(Word address) const;
    void write_io(Word address, Word value);
    bool clocks_agree() const;
};

// Of the whole state, packs included.
std::uint64_t state_hash(const Machine& machine);

inline void Machine::start_reference(Task task, Word address, bool alternate_bank, Cycle cycle) {
    const unsigned bank = alternate_bank ? memory_registers.alternate_bank(task) : memory_registers.normal_bank(task);
    const Location place = location(address, bank);
    reference = {cycle, place, {peek(with_low_bit(place, false)), peek(with_low_bit(place, true))}, bit<15>(address)};
}

// The Alto II latches both words and alternates between them. The Alto I has the addressed word on its bus in the
// reference's fifth cycle, the odd word in the sixth, and nothing after.
inline Word Machine::read_data(Cycle cycle) {
    if (traits().alto2_memory) return reference.pair[std::exchange(reference.odd_next, !reference.odd_next) ? 1 : 0];
    const Cycles lateness = cycle - reference.started - traits().wait_for(MemoryUse::read);
    if (lateness > Cycles{1}) return all_ones;
    return reference.pair[reference.odd_next || lateness == Cycles{1} ? 1 : 0];
}

// A store later than the reference's sixth cycle on the Alto I, or its fifth on the Alto II, is lost. The manual allows
// the Alto II only its third and fourth, but Xerox's interval timer does not work unless the fifth is taken too.
inline void Machine::store_data(Word value, Cycle cycle) {
    if (cycle >= reference.started + traits().wait_for(MemoryUse::start)) return;
    const Cycles lateness = cycle - reference.started - traits().wait_for(MemoryUse::store);
    const bool odd = traits().alto2_memory ? std::exchange(reference.odd_next, !reference.odd_next)
                                           : reference.odd_next || lateness == Cycles{1};
    poke(with_low_bit(reference.place, odd), value);
}

}  // namespace alto
