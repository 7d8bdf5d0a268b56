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

// All of a machine but its main memory: little enough to copy often.
struct MachineCore {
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
    ControlStore control_store;

    bool operator==(const MachineCore&) const = default;
};

// One Alto, as a value: it can be copied, compared and saved, and it knows no file, socket or host clock. An engine
// runs it. Between runs every device has dealt with all that happens up to and including `now`, and the instruction
// of cycle `now` is next; keys, packs and the cable's signal are changed then.
struct Machine : MachineCore {
    // At power-on, with all registers and memory zero.
    Machine(Model kind, const Firmware& firmware, Host host);

    Memory memory;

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

    // The first cycle after `now` in which a device acts by itself.
    Cycle deadline() const { return std::min({display.next_line(), disk.deadline(), ethernet.deadline()}); }
    void catch_up(Cycle moment, Outputs& outputs);

    // The display's share of that.
    void pass_lines(Cycle moment, Outputs& outputs) {
        while (display.next_line() <= moment) {
            display.start_next_line(outputs.picture);
            ethernet.line_tick();
        }
    }

    // The devices must have caught up with `moment`.
    TaskSet wakeups(Cycle moment) const {
        DirectCircuit direct;
        return TaskSet::of(display.wakeups(direct, to_number(moment))) |
               disk_and_ethernet_wakeups(cpu.task == Task::ethernet);
    }
    TaskSet disk_and_ethernet_wakeups(bool ethernet_running) const {
        TaskSet awake = disk.wakeups();
        if (ethernet.wakeup(ethernet_running)) awake.add(Task::ethernet);
        return awake;
    }
    void task_starts(Task task) {
        display.task_starts(task);
        disk.task_starts(task);
        if (task == Task::ethernet) ethernet.task_starts();
    }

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

}  // namespace alto
