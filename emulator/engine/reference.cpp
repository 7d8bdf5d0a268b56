#include "emulator/engine/reference.hpp"

#include "emulator/machine/datapath.hpp"
#include "emulator/machine/functions.hpp"

namespace alto {
namespace {

// Runs one task until it gives up the processor or a device is due. Each task gets its own copy of this code, since
// half of all function codes depend on the task.
//
// Every part of an instruction reads the old state, and the registers change together at its end.
template <Task Running>
class Microengine {
public:
    // Returns the deadline, which an instruction may have brought forward.
    [[gnu::flatten, gnu::noinline]] static Cycle run(Machine& machine, Outputs& outputs, Cycle deadline) {
        Microengine engine(machine, outputs, deadline);
        engine.take_turn();
        return engine.deadline_;
    }

private:
    // Only the emulator task has the Nova's helper circuits, control RAM and the S registers.
    static constexpr bool emulator = Running == Task::emulator;
    static constexpr bool disk = Running == Task::disk_sector || Running == Task::disk_word;
    static constexpr bool ethernet = Running == Task::ethernet;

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

    // An instruction that reaches outside the common half of F1, or follows one that did, takes the general step.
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
        const MemoryUse use = instruction.memory_use;
        if (use != MemoryUse::none && !stall_until(machine_.reference.started + model_.wait_for(use))) return false;
        if (General && emulator && !stall_until(cpu().clock_resumes)) return false;
        const Sequel sequel = General && emulator ? std::exchange(context().sequel, Sequel::none) : Sequel::none;

        Word bus = instruction.constant & use_bus_source(instruction);
        if (General) bus &= function_source(instruction.f1);
        if (sequel == Sequel::read_ram) bus &= machine_.control_store.read_ram(model_, cpu().ram_address);
        const Carried result =
            instruction.aluf == Aluf::bus ? Carried{bus} : alu(instruction.aluf, bus, cpu().t, cpu().skip);
        if (sequel == Sequel::write_ram)
            machine_.control_store.write_ram(model_, cpu().ram_address, cpu().m, result.value);

        const std::optional<Task> successor = cpu().successor;
        if (successor) cpu().successor.reset();
        if (instruction.f1 == F1::task && !cpu().just_switched) cpu().successor = highest_awake();
        cpu().just_switched = false;

        // A branch made now steers the instruction after next.
        mpc_ = instruction.next | modifier_;
        modifier_ = instruction.f2 == F2::none ? 0 : perform_f2(instruction, bus);
        perform_f1(instruction, result.value);
        if (General) task_specific_f1(instruction.f1, bus);
        load_registers(instruction, bus, result);
        now_ += Cycles{1};

        if (sequel == Sequel::switch_bank) switch_bank();
        if (sequel == Sequel::reset) resetting_ = true;
        const bool keeps_processor = !successor || pass_processor(*successor);
        return keeps_processor && !(General && emulator);
    }

    // Returns false if the deadline comes first.
    bool stall_until(Cycle ready) {
        if (ready >= deadline_) [[unlikely]] {
            now_ = deadline_;
            return false;
        }
        now_ = Cycle{Cycles{std::max(cycle_number(now_), cycle_number(ready))}};
        return true;
    }

    void switch_bank() {
        Bank& bank = context().bank;
        bank = model_.bank_switch[static_cast<unsigned>(bank)][mpc_ >> 7 & 3];
        bank_ = machine_.control_store.decoded(bank).data();
    }

    // TASK in one instruction takes effect after the next.
    bool pass_processor(Task successor) {
        machine_.task_starts(successor);
        if (successor == Running) return true;
        cpu().task = successor;
        cpu().just_switched = true;
        return false;
    }

    Word& r(const Decoded& instruction) const {
        using namespace emulator_task;
        const F2 f2 = instruction.f2;
        if (!emulator || f2 < dns) return cpu().r[instruction.rsel];
        if (f2 == acsource) return cpu().r[accumulator_address(instruction.rsel, bits<1, 2>(cpu().ir))];
        return cpu().r[f2 == acdest || f2 == dns ? accumulator_address(instruction.rsel, bits<3, 4>(cpu().ir))
                                                 : instruction.rsel];
    }

    // Returns what BS drives; the bus is the AND of that, the constant and function_source. Where BS names a register
    // to load instead, it is loaded here, as nothing else in the instruction can read it.
    Word use_bus_source(const Decoded& instruction) {
        if (instruction.source == BusSource::read_r) return r(instruction);
        switch (instruction.source) {
            case BusSource::load_r: load_r(instruction); return 0;
            case BusSource::memory: return machine_.read_data(now_);
            case BusSource::disp: return displacement(cpu().ir);
            case BusSource::mouse: return machine_.mouse.read_step();
            case BusSource::task_3:
                if (emulator) return instruction.rsel == 0 ? cpu().m : s(instruction);
                return disk ? machine_.disk.status(now_) : all_ones;
            case BusSource::task_4:
                if (emulator) s(instruction) = cpu().m;
                if (ethernet) return machine_.ethernet.fifo_head();
                return disk ? machine_.disk.data() : all_ones;
            default: return all_ones;
        }
    }

    Word& s(const Decoded& instruction) const { return cpu().s[cpu().s_bank][instruction.rsel]; }

    Word function_source(F1 f1) const {
        if (emulator && f1 == emulator_task::rsnf) [[unlikely]]
            return word(0177400 | static_cast<unsigned>(machine_.ethernet.host()));
        if (ethernet && f1 == ethernet_task::eilfct) return machine_.ethernet.fifo_head();
        return ethernet && f1 == ethernet_task::epfct ? machine_.ethernet.status() : all_ones;
    }

    Carried shifted(const Decoded& instruction) const {
        bool fill = false;
        if (emulator && instruction.f2 == emulator_task::magic) fill = magic_fill(instruction.f1, cpu().t);
        if (emulator && instruction.f2 == emulator_task::dns) fill = nova_carry(cpu().ir, cpu().carry, cpu().lc);
        return shifter(instruction.f1, {cpu().l, fill});
    }

    void load_r(const Decoded& instruction) {
        const bool suppressed = emulator && instruction.f2 == emulator_task::dns && !nova_loads(cpu().ir);
        if (!suppressed) r(instruction) = shifted(instruction).value;
    }

    // Returns the branch modifier.
    unsigned perform_f2(const Decoded& instruction, Word bus) {
        switch (instruction.f2) {
            case F2::constant: return 0;
            case F2::bus_zero: return bus == 0 ? 1 : 0;
            case F2::shifter_negative: return bits<0, 0>(shifted(instruction).value);
            case F2::shifter_zero: return shifted(instruction).value == 0 ? 1 : 0;
            case F2::bus: return bits<6, 15>(bus);
            case F2::alu_carry: return cpu().lc ? 1 : 0;
            case F2::store:
                if (instruction.f1 != F1::load_mar) machine_.store_data(bus, now_);
                return 0;
            default: return emulator ? emulator_f2(instruction, bus) : device_f2(instruction.f2, bus);
        }
    }

    unsigned emulator_f2(const Decoded& instruction, Word bus) {
        using namespace emulator_task;
        const F2 f2 = instruction.f2;
        if (f2 == load_ir) {
            cpu().ir = bus;
            cpu().skip = false;
            return ir_load_dispatch(bus);
        }
        if (f2 == acsource) return acsource_dispatch(cpu().ir);
        if (f2 == idisp) return idisp_dispatch(cpu().ir);
        if (f2 == dns) {
            const Carried result = shifted(instruction);
            cpu().skip = nova_skips(cpu().ir, result);
            if (nova_loads(cpu().ir)) cpu().carry = result.carry;
        }
        return f2 == busodd ? bits<15, 15>(bus) : 0;
    }

    unsigned device_f2(F2 f2, Word bus) {
        using namespace display_tasks;
        if (disk) return machine_.disk.branch(f2, Running, now_);
        if (ethernet) {
            const unsigned modifier = machine_.ethernet.branch(f2);
            touch_ethernet().perform(f2, bus);
            return modifier;
        }
        if (Running == Task::display_word && f2 == load_ddr) current_display().load_ddr(bus);
        if (Running == Task::cursor && f2 == load_xpreg) current_display().load_xpreg(bus);
        if (Running == Task::cursor && f2 == load_csr) current_display().load_csr(bus);
        if (Running == Task::display_horizontal && f2 == setmode) {
            machine_.display.set_mode(bus);
            return bits<0, 0>(bus);
        }
        const bool knows_field = Running == Task::display_horizontal || Running == Task::display_vertical;
        return knows_field && f2 == evenfield && machine_.display.even_field() ? 1 : 0;
    }

    void perform_f1(const Decoded& instruction, Word alu_output) {
        const F1 f1 = instruction.f1;
        if (f1 == F1::load_mar) {
            machine_.start_reference(Running, alu_output, instruction.f2 == F2::store, now_);
            // The Alto I's refresh task has no BLOCK: its refresh reference drops the request.
            if (Running == Task::refresh && !model_.alto2_memory && instruction.rsel == 037) machine_.block(Running);
        } else if (!emulator && f1 == F1::block) {
            machine_.block(Running);
        }
    }

    void task_specific_f1(F1 f1, Word bus) {
        if (emulator) emulator_f1(f1, bus);
        if (ethernet) touch_ethernet().perform(f1, outputs_.ethernet);
        if (disk) {
            machine_.disk.perform(f1, bus, now_, outputs_.sector_writes);
            deadline_ = std::min(deadline_, machine_.disk.deadline());
        }
    }

    void emulator_f1(F1 f1, Word bus) {
        using namespace emulator_task;
        if (f1 == swmode) context().sequel = Sequel::switch_bank;
        if (f1 == rdram || f1 == wrtram) {
            context().sequel = f1 == rdram ? Sequel::read_ram : Sequel::write_ram;
            cpu().clock_resumes = now_ + Cycles{2};
        }
        if (f1 == load_rmr) cpu().rmr = bus;
        if (f1 == load_esrb) cpu().s_bank = static_cast<std::uint8_t>(bits<12, 14>(bus) % model_.s_banks);
        if (f1 == startf) {
            machine_.ethernet.startf(bus);
            if (bit<0>(bus)) context().sequel = Sequel::reset;
            if ((bus & Outputs::host_call_bits) != 0) {
                outputs_.host_call = bus;
                deadline_ = now_ + Cycles{1};
            }
        }
    }

    void load_registers(const Decoded& instruction, Word bus, Carried result) {
        if (ethernet && instruction.source == ethernet_task::eidfct) touch_ethernet().take_word();
        if (instruction.loads_t) {
            cpu().t = instruction.t_from_alu ? result.value : bus;
            cpu().ram_address = result.value;
        }
        if (instruction.loads_l) {
            cpu().l = result.value;
            cpu().lc = result.carry;
            if (emulator) cpu().m = result.value;
        }
    }

    Task highest_awake() {
        current_display();
        return machine_.wakeups().highest();
    }

    Display& current_display() {
        machine_.display.catch_up(now_, outputs_.picture);
        return machine_.display;
    }

    // The change may bring the interface's next event forward, so the deadline is worked out again after this cycle.
    EthernetInterface& touch_ethernet() {
        machine_.ethernet.pass_to(now_);
        deadline_ = now_ + Cycles{1};
        return machine_.ethernet;
    }

    Machine& machine_;
    const ModelTraits& model_;
    Outputs& outputs_;
    Cycle deadline_;

    // Working copies, which stay in the host's registers until the task's turn ends.
    Cycle now_;
    unsigned mpc_;
    unsigned modifier_;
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
        machine.catch_up(outputs);
    }
}

}  // namespace alto
