#include "emulator/engine/reference.hpp"

#include "emulator/machine/datapath.hpp"
#include "emulator/machine/functions.hpp"

namespace alto {
namespace {

// Every part of an instruction reads the old state, and the registers change together at its end.
class Microengine {
public:
    Microengine(Machine& machine, Outputs& outputs, Cycle until)
        : machine_(machine), cpu_(machine.cpu), model_(machine.traits()), outputs_(outputs), until_(until) {}

    void run() {
        while (machine_.now < until_) {
            deadline_ = std::min(machine_.deadline(), until_);
            while (machine_.now < deadline_) {
                if (cpu_.task == Task::emulator) {
                    step<true>();
                } else {
                    step<false>();
                }
            }
            machine_.catch_up(outputs_);
        }
    }

private:
    // The values that settle during one instruction.
    struct Wires {
        Microinstruction instruction;
        unsigned r_address = 0;
        Word bus = 0;
        Carried alu;
        Carried shifter;
    };

    // Only the emulator task has the Nova's helper circuits, control RAM and the S registers.
    template <bool Emulator>
    void step() {
        TaskContext& context = cpu_.context(cpu_.task);
        const Microinstruction instruction = machine_.control_store.bank(context.bank)[context.mpc];
        const Sequel sequel = Emulator ? context.sequel : Sequel::none;

        Cycle ready = memory_ready(instruction);
        if (sequel != Sequel::none) ready = std::max(ready, cpu_.clock_resumes);
        if (ready > machine_.now) {
            machine_.now = std::min(ready, deadline_);
            if (machine_.now == deadline_) return;
        }

        Wires wires{instruction, r_address<Emulator>(instruction)};
        wires.bus = drive_bus<Emulator>(wires);
        if (sequel == Sequel::read_ram) wires.bus &= machine_.control_store.read_ram(model_, cpu_.ram_address);
        wires.alu = alu(instruction.aluf(), wires.bus, cpu_.t, cpu_.skip);
        if (sequel == Sequel::write_ram)
            machine_.control_store.write_ram(model_, cpu_.ram_address, cpu_.m, wires.alu.value);
        wires.shifter = shifter(instruction.f1(), {cpu_.l, shifter_fill<Emulator>(instruction)});

        const bool chooses = instruction.f1() == F1::task && !cpu_.just_switched;
        const Task chosen = chooses ? highest_awake() : cpu_.next_task;

        // A branch made now steers the instruction after next.
        context.mpc = instruction.next() | context.modifier;
        context.modifier = word(perform_f2<Emulator>(wires));
        if constexpr (Emulator) context.sequel = Sequel::none;
        perform_f1<Emulator>(wires);
        load_registers<Emulator>(wires);

        if (sequel == Sequel::switch_bank) {
            context.bank = model_.bank_switch[static_cast<unsigned>(context.bank)][context.mpc >> 7 & 3];
        }
        pass_processor(chooses, chosen);
        if (sequel == Sequel::reset) machine_.reset();
        machine_.now += Cycles{1};
    }

    bool stores(Microinstruction instruction) const {
        return instruction.f2() == F2::store && instruction.f1() != F1::load_mar;
    }

    // The first cycle in which memory can serve the instruction.
    Cycle memory_ready(Microinstruction instruction) const {
        const Cycle started = machine_.reference.started;
        if (instruction.f1() == F1::load_mar) return started + model_.next_reference;
        if (instruction.bus_source() == BusSource::memory && !instruction.uses_constant())
            return started + model_.first_read;
        return stores(instruction) ? started + model_.first_store : started;
    }

    template <bool Emulator>
    unsigned r_address(Microinstruction instruction) const {
        using namespace emulator_task;
        const F2 f2 = instruction.f2();
        if (Emulator && f2 == acsource) return accumulator_address(instruction.rsel(), bits<1, 2>(cpu_.ir));
        if (Emulator && (f2 == acdest || f2 == dns))
            return accumulator_address(instruction.rsel(), bits<3, 4>(cpu_.ir));
        return instruction.rsel();
    }

    // The bus is the AND of all its sources.
    template <bool Emulator>
    Word drive_bus(const Wires& wires) {
        const Microinstruction instruction = wires.instruction;
        const Word constant = machine_.control_store.constants[instruction.constant_address()];
        const Word bus = instruction.uses_constant() ? constant : bus_source<Emulator>(wires, constant);
        if (instruction.f1() <= F1::constant) return bus;
        if (Emulator && instruction.f1() == emulator_task::rsnf) {
            return bus & word(0177400 | static_cast<unsigned>(machine_.ethernet.host()));
        }
        if (cpu_.task == Task::ethernet) {
            if (instruction.f1() == ethernet_task::eilfct) return bus & machine_.ethernet.fifo_head();
            if (instruction.f1() == ethernet_task::epfct) return bus & machine_.ethernet.status();
        }
        return bus;
    }

    // Sources 4 to 7 are masked by the constant that RSEL and BS address.
    template <bool Emulator>
    Word bus_source(const Wires& wires, Word mask) {
        const unsigned rsel = wires.instruction.rsel();
        switch (wires.instruction.bus_source()) {
            case BusSource::read_r: return cpu_.r[wires.r_address];
            case BusSource::load_r: return 0;
            case BusSource::task_3:
                if (Emulator) return rsel == 0 ? cpu_.m : cpu_.s[cpu_.s_bank][rsel];
                return in_disk_task() ? machine_.disk.status(machine_.now) : all_ones;
            case BusSource::task_4:
                if (cpu_.task == Task::ethernet) return mask & machine_.ethernet.fifo_head();
                return in_disk_task() ? mask & machine_.disk.data() : mask;
            case BusSource::memory: return mask & machine_.read_data();
            case BusSource::mouse: return mask & machine_.mouse.read_step();
            case BusSource::disp: return mask & displacement(cpu_.ir);
            default: return all_ones;
        }
    }

    template <bool Emulator>
    bool shifter_fill(Microinstruction instruction) const {
        if (Emulator && instruction.f2() == emulator_task::magic) return magic_fill(instruction.f1(), cpu_.t);
        return Emulator && instruction.f2() == emulator_task::dns && nova_carry(cpu_.ir, cpu_.carry, cpu_.lc);
    }

    // Returns the branch modifier.
    template <bool Emulator>
    unsigned perform_f2(const Wires& wires) {
        switch (wires.instruction.f2()) {
            case F2::none:
            case F2::constant: return 0;
            case F2::bus_zero: return wires.bus == 0 ? 1 : 0;
            case F2::shifter_negative: return bits<0, 0>(wires.shifter.value);
            case F2::shifter_zero: return wires.shifter.value == 0 ? 1 : 0;
            case F2::bus: return bits<6, 15>(wires.bus);
            case F2::alu_carry: return cpu_.lc ? 1 : 0;
            case F2::store:
                if (stores(wires.instruction)) machine_.store_data(wires.bus);
                return 0;
            default: return Emulator ? emulator_f2(wires) : device_f2(wires.instruction.f2(), wires.bus);
        }
    }

    unsigned emulator_f2(const Wires& wires) {
        using namespace emulator_task;
        const F2 f2 = wires.instruction.f2();
        if (f2 == load_ir) {
            cpu_.ir = wires.bus;
            cpu_.skip = false;
            return ir_load_dispatch(wires.bus);
        }
        if (f2 == acsource) return acsource_dispatch(cpu_.ir);
        if (f2 == idisp) return idisp_dispatch(cpu_.ir);
        if (f2 == dns) {
            cpu_.skip = nova_skips(cpu_.ir, wires.shifter);
            if (nova_loads(cpu_.ir)) cpu_.carry = wires.shifter.carry;
        }
        return f2 == busodd ? bits<15, 15>(wires.bus) : 0;
    }

    unsigned device_f2(F2 f2, Word bus) {
        using namespace display_tasks;
        Display& display = machine_.display;
        switch (cpu_.task) {
            case Task::display_word:
                if (f2 == load_ddr) current_display().load_ddr(bus);
                return 0;
            case Task::cursor:
                if (f2 == load_xpreg) current_display().load_xpreg(bus);
                if (f2 == load_csr) current_display().load_csr(bus);
                return 0;
            case Task::display_horizontal:
                if (f2 == setmode) {
                    display.set_mode(bus);
                    return bits<0, 0>(bus);
                }
                [[fallthrough]];
            case Task::display_vertical: return f2 == evenfield && display.even_field() ? 1 : 0;
            case Task::disk_sector:
            case Task::disk_word: return machine_.disk.branch(f2, cpu_.task, machine_.now);
            case Task::ethernet: {
                const unsigned modifier = machine_.ethernet.branch(f2);
                touch_ethernet().perform(f2, bus);
                return modifier;
            }
            default: return 0;
        }
    }

    template <bool Emulator>
    void perform_f1(const Wires& wires) {
        const Microinstruction instruction = wires.instruction;
        const F1 f1 = instruction.f1();
        if (f1 == F1::load_mar) {
            machine_.start_reference(wires.alu.value, instruction.f2() == F2::store);
            // The Alto I's refresh task has no BLOCK: its refresh reference drops the request.
            if (cpu_.task == Task::refresh && !model_.alto2_memory && instruction.rsel() == 037)
                machine_.block(cpu_.task);
        } else if (Emulator) {
            if (f1 > F1::constant) emulator_f1(f1, wires.bus);
        } else if (f1 == F1::block) {
            machine_.block(cpu_.task);
        } else if (f1 > F1::constant) {
            device_f1(f1, wires.bus);
        }
    }

    void emulator_f1(F1 f1, Word bus) {
        using namespace emulator_task;
        Sequel& sequel = cpu_.context(Task::emulator).sequel;
        if (f1 == swmode) sequel = Sequel::switch_bank;
        if (f1 == rdram || f1 == wrtram) {
            sequel = f1 == rdram ? Sequel::read_ram : Sequel::write_ram;
            cpu_.clock_resumes = machine_.now + Cycles{2};
        }
        if (f1 == load_rmr) cpu_.rmr = bus;
        if (f1 == load_esrb) cpu_.s_bank = static_cast<std::uint8_t>(bits<12, 14>(bus) % model_.s_banks);
        if (f1 == startf) {
            machine_.ethernet.startf(bus);
            if (bit<0>(bus)) sequel = Sequel::reset;
            if ((bus & Outputs::host_call_bits) != 0) {
                outputs_.host_call = bus;
                until_ = deadline_ = machine_.now + Cycles{1};
            }
        }
    }

    void device_f1(F1 f1, Word bus) {
        if (cpu_.task == Task::ethernet) touch_ethernet().perform(f1, outputs_.ethernet);
        if (in_disk_task()) {
            machine_.disk.perform(f1, bus, machine_.now, outputs_.sector_writes);
            deadline_ = std::min(deadline_, machine_.disk.deadline());
        }
    }

    template <bool Emulator>
    void load_registers(const Wires& wires) {
        const Microinstruction instruction = wires.instruction;
        if (!instruction.uses_constant()) {
            if (instruction.bus_source() == BusSource::load_r) {
                const bool suppressed = Emulator && instruction.f2() == emulator_task::dns && !nova_loads(cpu_.ir);
                if (!suppressed) cpu_.r[wires.r_address] = wires.shifter.value;
            } else if (instruction.bus_source() == BusSource::task_4) {
                if (Emulator) cpu_.s[cpu_.s_bank][instruction.rsel()] = cpu_.m;
                if (cpu_.task == Task::ethernet) touch_ethernet().take_word();
            }
        }
        if (instruction.loads_t()) {
            cpu_.t = t_loads_from_alu(instruction.aluf()) ? wires.alu.value : wires.bus;
            cpu_.ram_address = wires.alu.value;
        }
        if (instruction.loads_l()) {
            cpu_.l = wires.alu.value;
            cpu_.lc = wires.alu.carry;
            if (Emulator) cpu_.m = wires.alu.value;
        }
    }

    Task highest_awake() {
        current_display();
        return machine_.wakeups().highest();
    }

    // TASK in one instruction takes effect after the next.
    void pass_processor(bool chooses, Task chosen) {
        cpu_.just_switched = cpu_.next_task != cpu_.task;
        if (cpu_.task_chosen) {
            cpu_.task = cpu_.next_task;
            machine_.task_starts(cpu_.task);
        }
        cpu_.next_task = chosen;
        cpu_.task_chosen = chooses;
    }

    bool in_disk_task() const { return cpu_.task == Task::disk_sector || cpu_.task == Task::disk_word; }

    Display& current_display() {
        machine_.display.catch_up(machine_.now, outputs_.picture);
        return machine_.display;
    }

    // The change may bring the interface's next event forward, so the deadline is worked out again after this cycle.
    EthernetInterface& touch_ethernet() {
        machine_.ethernet.pass_to(machine_.now);
        deadline_ = machine_.now + Cycles{1};
        return machine_.ethernet;
    }

    Machine& machine_;
    Processor& cpu_;
    const ModelTraits& model_;
    Outputs& outputs_;
    Cycle until_;
    Cycle deadline_;
};

}  // namespace

void run_reference(Machine& machine, Outputs& outputs, Cycle until) { Microengine(machine, outputs, until).run(); }

}  // namespace alto
