#include "emulator/engine/native/translator.hpp"

#include <algorithm>
#include <bit>

#include "emulator/engine/native/recorder.hpp"

namespace alto::native {
namespace {

constexpr std::size_t longest_trace = 20;  // Instructions.

std::optional<Word> known(Symbolic value) {
    return value.is_constant() ? std::optional(word(value.constant())) : std::nullopt;
}

class Translator {
public:
    Translator(Run& run, const Entry& entry, const Habits& habits, Trace& trace)
        : run_(run),
          habits_(habits),
          trace_(trace),
          task_(entry.task),
          context_(run.machine.cpu.context(task_)),
          bank_(run.machine.control_store.decoded(context_.bank)),
          recorder_(run, task_, trace),
          mpc_(entry.mpc),
          modifier_(entry.modifier),
          flags_(entry.flags & (Entry::just_switched | Entry::choosing | Entry::careful | Entry::switching_bank)) {
        trace.exits.push_back(recorder_.exit(Exit::Kind::out_of_time, entry));
        if (entry.has(Entry::stored_modifier)) modifier_ = recorder_.get(context_.modifier) & (bank_words - 1);
        if (entry.has(Entry::knows_ir)) {
            const Word& ir = run.machine.cpu.ir;
            recorder_.assume(ir, (recorder_.get(ir) & word(~control_mask(entry.ir))) | entry.ir);
            recorder_.assume(run.machine.cpu.skip, 0);
        }
    }

    void translate() {
        std::optional<Exit> last;
        while (!last) last = follow_instruction();
        trace_.exits.push_back(std::move(*last));
    }

private:
    bool emulator() const { return task_ == Task::emulator; }
    bool has(Entry::Flag flag) const { return (flags_ & flag) != 0; }

    // How often a loop is gone round in one trace. The devices' loops are few and hot.
    int passes() const { return emulator() ? 1 : 2; }

    // Returns the exit that ends the trace, if it ends here.
    std::optional<Exit> follow_instruction() {
        const Entry here = entry_at(modifier_);
        const Decoded& instruction = bank_[here.mpc];
        if (needs_interpreter(instruction)) return jump(Exit::Kind::interpret, modifier_);
        if (visited_.size() == longest_trace || std::ranges::count(visited_, here) == passes())
            return jump(Exit::Kind::jump, modifier_);
        visited_.push_back(here);

        const bool passes_processor = has(Entry::choosing);
        const bool switches_bank = has(Entry::switching_bank);
        const Symbolic bus = execute(instruction);
        if (switches_bank) new_bank_ = bank_after_swmode(recorder_, context_.bank, mpc_);
        trace_.path.push_back(
            {instruction, here.mpc, has(Entry::choosing), switches_bank, known(mpc_), known(modifier_)});

        if (passes_processor) {
            Exit handover = route(handover_router(), recorder_.get(run_.sample), false);
            if (!may_keep_processor()) return handover;
            trace_.path.back().handover = trace_.exits.size();
            recorder_.leave_if(keeps_processor(recorder_, run_), false, std::move(handover));
            recorder_.forget(run_.sample);
        }
        if (switches_bank || !mpc_.is_constant()) return route(continue_task, flags_ & Entry::choosing, true);

        // One dispatch on IR, to traces that know its control bits, stands for all that an instruction would make.
        if (emulator() && instruction.f2 == emulator_task::load_ir && !bus.is_constant()) {
            Exit by_ir = jump(Exit::Kind::by_ir, 0);
            by_ir.argument = ir_case(bus).operand();
            return by_ir;
        }
        settle_branch();
        return std::nullopt;
    }

    bool needs_interpreter(const Decoded& instruction) const {
        using namespace emulator_task;
        const F1 f1 = instruction.f1;
        return (emulator() && (f1 == startf || f1 == rdram || f1 == wrtram)) ||
               (f1 == F1::task && has(Entry::choosing));
    }

    // Returns the bus.
    Symbolic execute(const Decoded& instruction) {
        std::optional<Exit> retry;
        if (!trace_.careful && !has(Entry::careful) && (!emulator() || instruction.memory_use != MemoryUse::none)) {
            retry = jump(Exit::Kind::jump, modifier_);
            retry->target.flags |= Entry::careful;
        }
        recorder_.begin_instruction(std::move(retry));

        Microcycle cycle(recorder_, instruction);
        if (instruction.memory_use != MemoryUse::none) recorder_.wait_until(cycle.memory_ready());
        count_cycles(instruction);

        cycle.touch_instruction(context_.bank, word(mpc_.constant()));
        Symbolic bus = cycle.use_bus_source();
        bus = bus & cycle.function_source();
        const Carried<Symbolic> result = cycle.alu_output(bus);
        const bool chooses = instruction.f1 == F1::task && !has(Entry::just_switched);
        if (chooses) recorder_.set(run_.sample, sample_wakeups(recorder_, run_));

        mpc_ = modifier_ | instruction.next;
        modifier_ = cycle.perform_f2(bus);
        cycle.perform_common_f1(result.value);
        cycle.perform_task_f1(bus);
        cycle.load_registers(bus, result);
        recorder_.end_instruction();

        flags_ = (chooses ? Entry::choosing : 0) |
                 (emulator() && instruction.f1 == emulator_task::swmode ? Entry::switching_bank : 0);
        return bus;
    }

    // At worst, a reference began in the cycle before the trace.
    void count_cycles(const Decoded& instruction) {
        const Number ready = reference_started_ + recorder_.model().wait_for(instruction.memory_use).count();
        trace_.longest = std::max(trace_.longest, ready);
        if (instruction.memory_use == MemoryUse::start) reference_started_ = trace_.longest;
        ++trace_.longest;
    }

    Router handover_router() const {
        if (task_ == Task::ethernet) return pass_from_ethernet;
        return emulator() ? pass_processor<true> : pass_processor<false>;
    }

    // Choosing one of the others has an effect on its device, even when it is running already.
    bool may_keep_processor() const {
        return emulator() || task_ == Task::display_word || task_ == Task::refresh || task_ == Task::disk_word;
    }

    // A two-way branch becomes a guard. So does a device's wider one, which nearly always goes the same way; the
    // emulator's is looked up once it has made an address.
    void settle_branch() {
        const Number unknown = modifier_.may() & ~modifier_.must();
        if ((unknown & ~bank_[mpc_.constant()].next) == 0) return;
        const std::optional<Word> habit = habits_[mpc_.constant()];
        const Number likely = ((habit ? Number{*habit} : modifier_.sample()) & unknown) | modifier_.must();
        if (std::has_single_bit(static_cast<std::uint64_t>(unknown))) {
            Exit other = jump(Exit::Kind::jump, likely ^ unknown);
            other.other_way = true;
            recorder_.leave_if(modifier_ & unknown, (likely & unknown) == 0, std::move(other));
        } else if (!emulator()) {
            recorder_.leave_if(modifier_ ^ likely, true, jump(Exit::Kind::jump, modifier_));
        } else {
            return;
        }
        trace_.path.back().branch = {word(unknown), word(likely & unknown), trace_.exits.size() - 1};
        modifier_ = likely;
    }

    Entry entry_at(Symbolic modifier) const {
        const unsigned flags = flags_ | (modifier.is_constant() ? 0 : Entry::stored_modifier);
        return {.mpc = word(mpc_.constant()),
                .modifier = word(modifier.constant()),
                .task = task_,
                .flags = static_cast<std::uint8_t>(flags)};
    }

    Exit jump(Exit::Kind kind, Symbolic modifier) {
        Exit exit = recorder_.exit(kind, entry_at(modifier));
        if (!modifier.is_constant()) recorder_.store_on(exit, context_.modifier, modifier);
        return exit;
    }

    Exit route(Router router, Symbolic argument, bool keeps_sample) {
        Exit exit = recorder_.exit(Exit::Kind::route, {});
        if (!keeps_sample)
            std::erase_if(exit.stores, [](const Store& store) { return store.address.base == Base::run; });
        exit.router = router;
        exit.argument = argument.operand();
        recorder_.store_on(exit, context_.mpc, mpc_);
        recorder_.store_on(exit, context_.modifier, modifier_);
        if (new_bank_) recorder_.store_on(exit, context_.bank, *new_bank_);
        if (has(Entry::switching_bank)) recorder_.store_on(exit, context_.sequel, to_number(Sequel::switch_bank));
        return exit;
    }

    Run& run_;
    const Habits& habits_;
    Trace& trace_;
    const Task task_;
    const TaskContext& context_;
    const DecodedBank& bank_;
    Recorder recorder_;

    // Where the trace has got to.
    Symbolic mpc_;
    Symbolic modifier_;
    unsigned flags_;
    std::optional<Symbolic> new_bank_;
    Number reference_started_ = -1;
    std::vector<Entry> visited_;
};

}  // namespace

void translate(Run& run, const Entry& entry, const Habits& habits, Trace& trace) {
    trace.model = &run.machine.traits();
    trace.has_tripwires = run.outputs.tripwires != nullptr;
    trace.longest = 0;
    trace.credit = nullptr;
    trace.path.clear();
    trace.nodes.clear();
    trace.exits.clear();
    Translator(run, entry, habits, trace).translate();
}

}  // namespace alto::native
