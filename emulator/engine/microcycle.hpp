#pragma once

#include "emulator/machine/datapath.hpp"
#include "emulator/machine/functions.hpp"
#include "emulator/machine/machine.hpp"

namespace alto {

// What a circuit's call() hands to its function, before the arguments.
struct Port {
    Machine& machine;
    Outputs& outputs;
    Cycle now;
};

// A device whose next event a call may move.
enum class Timed : std::uint8_t { disk, ethernet };

// What one microinstruction does to the datapath, the memory and the devices. Both engines execute this; they differ
// in their circuit, and in how they step from one instruction and task to the next. Besides what DirectCircuit has,
// an engine's circuit supplies:
//
//   machine(), model(), outputs(), task(), now()
//   meet_devices()                  makes sure that the devices have caught up with now()
//   call(function, values...)       runs a function of a Port and Numbers, which may return a word
//   call_timed<device>(...)         the same, for one that may move the device's next event
//
// Every part of an instruction reads the old state, and the registers change together at its end.
template <typename Circuit>
class Microcycle {
public:
    using Value = typename Circuit::Value;

    Microcycle(Circuit& circuit, const Decoded& instruction) : c_(circuit), instruction_(instruction) {}

    // The first cycle in which memory can serve the instruction, if it uses memory.
    Value memory_ready() const {
        return c_.get(reference().started) + model().wait_for(instruction_.memory_use).count();
    }

    // Comes first in the cycle in which the instruction runs.
    void touch_instruction(Bank bank, MicroAddress address) {
        const Tripwires* wires = c_.outputs().tripwires.get();
        if (wires == nullptr) [[likely]]
            return;
        if (wires->instruction && wires->instruction(c_.task(), bank, address, instruction_)) trip_if(1);
        const Value place = c_.get(reference().place);
        const bool reads = instruction_.source == BusSource::memory;
        const bool stores = instruction_.f2 == F2::store && instruction_.f1 != F1::load_mar;
        const Number fetch = has_f2(emulator_task::load_ir) ? Tripwires::fetch : 0;
        if (reads) touch_word(*wires, transferred(place, MemoryUse::read), Tripwires::read | fetch);
        if (stores)
            touch_word(*wires, transferred(place ^ (reads && model().alto2_memory), MemoryUse::store),
                       Tripwires::write);
        if (reads) return;
        touch_word(*wires, place, fetch);
        touch_word(*wires, place ^ 1, fetch);
    }

    // The bus is the AND of all its sources. Where BS names a register to load instead, it is loaded here, as nothing
    // else in the instruction can read it.
    Value use_bus_source() { return bus_source() & instruction_.constant; }

    // What a task-specific F1 ANDs into the bus.
    Value function_source() {
        const F1 f1 = instruction_.f1;
        if (emulator() && f1 == emulator_task::rsnf)
            return c_.call([](Port port) { return 0177400 | to_number(port.machine.ethernet.host()); });
        if (ethernet() && f1 == ethernet_task::eilfct) return fifo_head();
        if (ethernet() && f1 == ethernet_task::epfct)
            return ask_device([](Port port) { return port.machine.ethernet.status(); });
        return all_ones;
    }

    Carried<Value> alu_output(Value bus) const {
        return alu(instruction_.aluf, bus, c_.get(cpu().t), c_.get(cpu().skip));
    }

    // Returns the branch modifier.
    Value perform_f2(Value bus) {
        if (instruction_.f2 == F2::none) return 0;
        switch (instruction_.f2) {
            case F2::constant: return 0;
            case F2::bus_zero: return is_zero(bus);
            case F2::shifter_negative: return field<0>(shifted().value);
            case F2::shifter_zero: return is_zero(shifted().value);
            case F2::bus: return field<6, 15>(bus);
            case F2::alu_carry: return c_.get(cpu().lc);
            case F2::store:
                if (instruction_.f1 != F1::load_mar) store_data(bus);
                return 0;
            default: return emulator() ? emulator_f2(bus) : device_f2(bus);
        }
    }

    // TASK is left to the engine.
    void perform_common_f1(Value alu_value) {
        if (instruction_.f1 == F1::load_mar) {
            start_reference(alu_value);
            // The Alto I's refresh task has no BLOCK: its refresh reference drops the request.
            if (c_.task() == Task::refresh && !model().alto2_memory && instruction_.rsel == 037) block();
        } else if (!emulator() && instruction_.f1 == F1::block) {
            block();
        }
    }

    // SWMODE, RDRAM, WRTRAM and STARTF reach into the next instruction, and are left to the engine.
    void perform_task_f1(Value bus) {
        const F1 f1 = instruction_.f1;
        if (emulator() && f1 == emulator_task::load_rmr) c_.set(cpu().rmr, bus);
        if (emulator() && f1 == emulator_task::load_esrb)
            c_.set(cpu().s_bank, field<12, 14>(bus) & (model().s_banks - 1));
        if (ethernet() && (f1 == ethernet_task::ewfct || f1 == ethernet_task::epfct)) {
            c_.template call_timed<Timed::ethernet>(
                [](Port port, Number code) {
                    port.machine.ethernet.perform(from_number<F1>(code), port.outputs.ethernet);
                },
                to_number(f1));
        }
        if (disk() && f1 > F1::constant) {
            c_.template call_timed<Timed::disk>(
                [](Port port, Number code, Number value) {
                    port.machine.disk.perform(from_number<F1>(code), word(value), port.now, port.outputs.sector_writes);
                },
                to_number(f1), bus);
        }
    }

    void load_registers(Value bus, Carried<Value> result) {
        if (ethernet() && instruction_.source == ethernet_task::eidfct) {
            ask_device([](Port port) { port.machine.ethernet.take_word(); });
        }
        if (instruction_.loads_t) {
            c_.set(cpu().t, instruction_.t_from_alu ? result.value : bus);
            c_.set(cpu().ram_address, result.value);
        }
        if (instruction_.loads_l) {
            c_.set(cpu().l, result.value);
            c_.set(cpu().lc, result.carry);
            if (emulator()) c_.set(cpu().m, result.value);
        }
    }

    Value r_address() const {
        if (!emulator() || instruction_.f2 < emulator_task::dns) return instruction_.rsel;
        if (has_f2(emulator_task::acsource))
            return accumulator_address(instruction_.rsel, field<1, 2>(c_.get(cpu().ir)));
        if (!has_f2(emulator_task::acdest) && !has_f2(emulator_task::dns)) return instruction_.rsel;
        return accumulator_address(instruction_.rsel, field<3, 4>(c_.get(cpu().ir)));
    }

    Carried<Value> shifted() const {
        Value fill = 0;
        if (has_f2(emulator_task::magic)) fill = magic_fill(instruction_.f1, c_.get(cpu().t));
        if (has_f2(emulator_task::dns)) fill = nova_carry(c_.get(cpu().ir), c_.get(cpu().carry), c_.get(cpu().lc));
        return shifter<Value>(instruction_.f1, {c_.get(cpu().l), fill});
    }

private:
    Processor& cpu() const { return c_.machine().cpu; }
    MemoryReference& reference() const { return c_.machine().reference; }
    const ModelTraits& model() const { return c_.model(); }

    // Only the emulator task has the Nova's helper circuits, control RAM and the S registers.
    bool emulator() const { return c_.task() == Task::emulator; }
    bool disk() const { return c_.task() == Task::disk_sector || c_.task() == Task::disk_word; }
    bool ethernet() const { return c_.task() == Task::ethernet; }
    bool has_f2(F2 emulator_function) const { return emulator() && instruction_.f2 == emulator_function; }

    Display& display() {
        c_.meet_devices();
        return c_.machine().display;
    }

    Value ask_device(auto question, auto... values) {
        c_.meet_devices();
        return c_.call(question, values...);
    }

    void touch_word(const Tripwires& wires, Value place, Number accesses) {
        if ((accesses & wires.accesses) != 0) trip_if(c_.look_up(wires.words, place) & accesses);
    }

    void trip_if(Value touched) {
        if (!c_.rarely(is_zero(is_zero(touched)))) return;
        c_.call(
            [](Port port, Number really) {
                if (really != 0) port.outputs.tripped = std::min(port.outputs.tripped, port.now);
            },
            touched);
    }

    Value bus_source() {
        if (instruction_.source == BusSource::read_r) return c_.get(cpu().r, r_address());
        switch (instruction_.source) {
            case BusSource::load_r: load_r(); return 0;
            case BusSource::memory: return read_data();
            case BusSource::disp: return displacement(c_.get(cpu().ir));
            case BusSource::mouse: return read_mouse();
            case BusSource::task_3: return task_source_3();
            case BusSource::task_4: return task_source_4();
            default: return all_ones;
        }
    }

    Value read_mouse() {
        const Mouse& mouse = c_.machine().mouse;
        if (!c_.rarely(is_zero(is_zero(c_.get(mouse.dx) | c_.get(mouse.dy))))) return Mouse::at_rest;
        return c_.call([](Port port) { return port.machine.mouse.read_step(); });
    }

    Value task_source_3() {
        if (disk()) return ask_device([](Port port) { return port.machine.disk.status(port.now); });
        if (!emulator()) return all_ones;
        return instruction_.rsel == 0 ? c_.get(cpu().m) : c_.get(cpu().s, c_.get(cpu().s_bank), instruction_.rsel);
    }

    Value task_source_4() {
        if (disk()) return ask_device([](Port port) { return port.machine.disk.data(); });
        if (ethernet()) return fifo_head();
        if (emulator()) c_.set(cpu().s, c_.get(cpu().s_bank), instruction_.rsel, c_.get(cpu().m));
        return all_ones;
    }

    Value fifo_head() {
        return ask_device([](Port port) { return port.machine.ethernet.fifo_head(); });
    }

    void load_r() {
        const Value address = r_address();
        const Value value = shifted().value;
        const bool optional = has_f2(emulator_task::dns);
        c_.set(cpu().r, address,
               optional ? choose(nova_discards(c_.get(cpu().ir)), c_.get(cpu().r, address), value) : value);
    }

    Value emulator_f2(Value bus) {
        using namespace emulator_task;
        if (has_f2(load_ir)) {
            c_.set(cpu().ir, bus);
            c_.set(cpu().skip, 0);
            return ir_load_dispatch(bus);
        }
        const Value ir = c_.get(cpu().ir);
        if (has_f2(acsource)) return dispatch(c_, acsource_prom, ir);
        if (has_f2(idisp)) return dispatch(c_, idisp_prom, ir);
        if (has_f2(dns)) {
            const Carried<Value> result = shifted();
            c_.set(cpu().skip, nova_skips(ir, result));
            c_.set(cpu().carry, choose(nova_discards(ir), c_.get(cpu().carry), result.carry));
        }
        return has_f2(busodd) ? field<15>(bus) : 0;
    }

    Value device_f2(Value bus) {
        if (ethernet()) return ethernet_f2(bus);
        if (!disk()) return display_f2(bus);
        const auto branch = [](Port port, Number code, Number task) {
            return port.machine.disk.branch(from_number<F2>(code), from_number<Task>(task), port.now);
        };
        return ask_device(branch, to_number(instruction_.f2), to_number(c_.task())) & 037;
    }

    Value ethernet_f2(Value bus) {
        using namespace ethernet_task;
        const F2 f2 = instruction_.f2;
        if (f2 == erbfct || f2 == ebfct || f2 == ecbfct) {
            const auto branch = [](Port port, Number code) {
                return port.machine.ethernet.branch(from_number<F2>(code));
            };
            return ask_device(branch, to_number(f2)) & (f2 == ecbfct ? 04 : 014);
        }
        c_.template call_timed<Timed::ethernet>(
            [](Port port, Number code, Number value) {
                port.machine.ethernet.perform(from_number<F2>(code), word(value), port.outputs.ethernet);
            },
            to_number(f2), bus);
        return 0;
    }

    Value display_f2(Value bus) {
        using namespace display_tasks;
        const Task task = c_.task();
        const F2 f2 = instruction_.f2;
        Picture& picture = c_.outputs().picture;
        if (task == Task::display_word && f2 == load_ddr) {
            display().load_ddr(c_, c_.now(), bus, picture);
        } else if (task == Task::cursor && f2 == load_xpreg) {
            display().load_cursor(c_, &CursorRow::x, c_.now(), field<6, 15>(bus ^ all_ones), picture);
        } else if (task == Task::cursor && f2 == load_csr) {
            display().load_cursor(c_, &CursorRow::pixels, c_.now(), bus, picture);
        } else if (task == Task::display_horizontal && f2 == setmode) {
            display().set_mode(c_, bus);
            return field<0>(bus);
        } else if ((task == Task::display_horizontal || task == Task::display_vertical) && f2 == evenfield) {
            return ask_device([](Port port) { return port.machine.display.even_field(); }) & 1;
        }
        return 0;
    }

    void block() {
        const Number task = to_number(c_.task());
        if (disk()) {
            c_.template call_timed<Timed::disk>(
                [](Port port, Number own) { port.machine.disk.block(from_number<Task>(own)); }, task);
        } else {
            ask_device([](Port port, Number own) { port.machine.display.block(from_number<Task>(own)); }, task);
        }
    }

    static Value in_io_page(Value address) { return is_less(io_page - 1, address); }

    // With F2 = 6 this is XMAR, which an Alto I does not notice, as its bank registers stay 0.
    void start_reference(Value address) {
        const Value bank_register = c_.get(c_.machine().memory_registers.banks[number_of(c_.task())]);
        const Value place = MemoryRegisters::bank_in(bank_register, instruction_.f2 == F2::store) << 16 | address;
        if (c_.rarely(in_io_page(address))) {
            const auto peek = [](Port port, Number at) { return port.machine.peek(from_number<Location>(at)); };
            c_.set(reference().latched, c_.call(peek, place));
            c_.set(reference().neighbour, c_.call(peek, place ^ 1));
        } else {
            c_.set(reference().latched, c_.machine().memory.read(c_, place));
            c_.set(reference().neighbour, c_.machine().memory.read(c_, place ^ 1));
        }
        c_.set(reference().place, place);
        c_.set(reference().started, c_.now());
    }

    // The Alto II alternates between the two words. The Alto I has the addressed word on its bus in the reference's
    // fifth cycle, the odd word in the sixth, and nothing after.
    Value read_data() {
        const Value latched = c_.get(reference().latched);
        if (model().alto2_memory) {
            turn_to_neighbour();
            return latched;
        }
        const Value odd_word = choose(c_.get(reference().place) & 1, latched, c_.get(reference().neighbour));
        return choose(later_than(MemoryUse::read, 1), all_ones,
                      choose(later_than(MemoryUse::read, 0), odd_word, latched));
    }

    // A store later than the reference's sixth cycle on the Alto I, or its fifth on the Alto II, is lost. The manual
    // allows the Alto II only its third and fourth, but Xerox's interval timer needs the fifth too.
    void store_data(Value value) {
        const Value place = transferred(c_.get(reference().place), MemoryUse::store);
        const Value lost = later_than(MemoryUse::start, -1);
        if (c_.rarely(lost | in_io_page(place & all_ones))) {
            c_.call(
                [](Port port, Number at, Number lost_and_value) {
                    if (lost_and_value <= all_ones) port.machine.poke(from_number<Location>(at), word(lost_and_value));
                },
                place, lost << 16 | value);
        } else {
            c_.machine().memory.write(c_, place, value);
        }
        if (model().alto2_memory) turn_to_neighbour();
    }

    // A late transfer on the Alto I is of the odd word.
    Value transferred(Value place, MemoryUse use) const {
        return model().alto2_memory ? place : place | later_than(use, 0);
    }

    void turn_to_neighbour() {
        const Value latched = c_.get(reference().latched);
        c_.set(reference().latched, c_.get(reference().neighbour));
        c_.set(reference().neighbour, latched);
        c_.set(reference().place, c_.get(reference().place) ^ 1);
    }

    // Whether it is over `cycles` past the first cycle in which memory allows `use`.
    Value later_than(MemoryUse use, Number cycles) const {
        return is_less(c_.get(reference().started) + (model().wait_for(use).count() + cycles), c_.now());
    }

    Circuit& c_;
    const Decoded& instruction_;
};

// Calls a circuit's function, whether or not it returns a value.
template <typename Function, typename... Numbers>
Number invoke_on(Port port, Numbers... numbers) {
    if constexpr (std::is_void_v<std::invoke_result_t<Function, Port, Numbers...>>) {
        Function{}(port, numbers...);
        return 0;
    } else {
        return to_number(Function{}(port, numbers...));
    }
}

// Where SWMODE goes, for the address that follows the instruction after it.
template <typename Circuit, typename Value>
Value bank_after_swmode(Circuit& circuit, Bank from, Value address) {
    return circuit.look_up(circuit.model().bank_switch[static_cast<unsigned>(from)], address >> 7 & 3);
}

}  // namespace alto
