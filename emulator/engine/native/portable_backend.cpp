#include "emulator/engine/native/backend.hpp"
#include "emulator/engine/native/steps.hpp"

namespace alto::native {
namespace {

constexpr std::size_t most_steps = std::size_t{1} << 20;
constexpr std::size_t most_steps_in_trace = 1024;

constexpr Cycles longest_chain{1000};  // Of steps that call each other.

Step gate(std::uint32_t link) { return {.link = link, .first = all_ones}; }

std::int32_t step_number(std::uint32_t place) { return static_cast<std::int32_t>(place / sizeof(Step)); }
std::uint32_t end_of(const std::vector<Step>& steps) { return static_cast<std::uint32_t>(steps.size() * sizeof(Step)); }

Decoded without_loads(Decoded instruction) {
    instruction.loads_t = instruction.loads_l = false;
    return instruction;
}

// Makes steps of a trace's instructions. Its nodes, which are far finer, would take longer to interpret.
class StepEmitter {
public:
    StepEmitter(std::vector<Step>& steps, const Trace& trace, std::vector<std::uint32_t>& sites)
        : steps_(steps), trace_(trace), path_(trace.path), sites_(sites), task_(trace.exits.front().target.task) {}

    void emit() {
        for (std::size_t number = 0; number < path_.size(); ++number) emit_instruction(number);
        emit_exit(trace_.exits.size() - 1, path_.size() - 1);
        while (!side_exits_.empty()) {
            const SideExit side = side_exits_.back();
            side_exits_.pop_back();
            const auto distance = static_cast<std::int32_t>(steps_.size() - side.guard);
            if (side.midway) {
                steps_[side.guard].distance = distance;
                finish_instruction(side.instruction, false);
            } else {
                steps_[side.guard].handover = distance;
                cycles_ = 1;
            }
            emit_exit(side.exit, side.instruction);
        }
    }

private:
    struct SideExit {
        std::size_t guard;
        std::size_t exit;
        std::size_t instruction;
        bool midway;  // A branch leaves after its instruction's first action.
    };

    Step& add(Step::Action action, const Decoded& instruction = {}) {
        return steps_.emplace_back(Step{.action = action,
                                        .model = trace_.model,
                                        .instruction = instruction,
                                        .cycles = std::exchange(cycles_, 0),
                                        .task = task_});
    }

    Actions actions(const Followed& followed) const {
        return actions_for(followed.instruction, *trace_.model, task_, !followed.modifier);
    }

    // Whether the sample that this instruction hands over on can be taken as it does so.
    bool samples_late(std::size_t number) const {
        return task_ == Task::emulator && number > 0 && number < path_.size() && path_[number].handover &&
               path_[number].instruction.memory_use == MemoryUse::none && !path_[number - 1].branch &&
               !path_[number - 1].handover;
    }

    void emit_instruction(std::size_t number) {
        const Followed& followed = path_[number];
        const Decoded& instruction = followed.instruction;
        if (!followed.next) add(action::steer, instruction);
        if (trace_.has_tripwires) add(action::touch_tripwires, instruction).first = followed.address;
        if (followed.chooses && !samples_late(number + 1)) add(action::sample(*trace_.model, task_), instruction);
        const auto [first, second] = actions(followed);
        if (first != nullptr) add(first, second == nullptr ? instruction : without_loads(instruction));
        if (followed.branch) {
            side_exits_.push_back({steps_.size() - 1, followed.branch->exit, number, true});
            steps_.back().first = followed.branch->bits;
            steps_.back().second = followed.branch->expected;
        }
        finish_instruction(number, first != nullptr);
    }

    // An instruction's last action also ends the task's turn.
    void finish_instruction(std::size_t number, bool has_action) {
        const Followed& followed = path_[number];
        const Step::Action second = actions(followed).back();
        if (second != nullptr) add(second, followed.instruction);
        if (followed.switches_bank) add(action::switch_bank).first = followed.next.value_or(action::in_place);
        if (followed.handover) {
            if (followed.switches_bank || (!has_action && second == nullptr)) add(action::nop(task_));
            steps_.back().samples_late = samples_late(number);
            side_exits_.push_back({steps_.size() - 1, *followed.handover, number, false});
        }
        ++cycles_;
    }

    void emit_route(const Exit& exit, const Followed& after) {
        if (task_ == Task::emulator && after.instruction.f1 == emulator_task::swmode) add(action::owe_bank_switch);
        Step& route = add(action::route);
        route.router = exit.router;
        route.first = after.next.value_or(action::in_place);
        route.second = after.modifier.value_or(action::in_place);
        route.link =
            exit.argument.is_constant() ? static_cast<std::uint32_t>(exit.argument.constant) : action::sample_argument;
    }

    void emit_exit(std::size_t number, std::size_t after) {
        const Exit& exit = trace_.exits[number];
        if (exit.kind == Exit::Kind::route) return emit_route(exit, path_[after]);
        sites_[number] = end_of(steps_);
        Step& last = add(action::jump);
        last.target = exit.known_code == 0 ? &last + 1 : &steps_[step_number(exit.known_code)];
        if (exit.kind == Exit::Kind::by_ir) {
            last.action = action::by_ir;
            last.ir_table = exit.ir_table;
        } else if (exit.doubt_link != 0) {
            last.action = action::doubt;
            last.own_head = head_;
        }
        steps_.push_back(gate(exit.link));
        if (exit.doubt_link != 0) steps_.push_back(gate(exit.doubt_link));
    }

    std::vector<Step>& steps_;
    const Trace& trace_;
    const std::vector<Followed>& path_;
    std::vector<std::uint32_t>& sites_;
    Task task_;
    const Step* head_ = &steps_.back();
    std::uint8_t cycles_ = 0;
    std::vector<SideExit> side_exits_;
};

class PortableBackend : public Backend {
public:
    PortableBackend() { steps_.reserve(most_steps); }

    bool wants_careful_traces() const override { return true; }
    Code start() const override { return reinterpret_cast<Code>(steps_.data()); }
    bool has_room() const override { return steps_.size() + most_steps_in_trace < most_steps; }

    // The way out comes first, so that an empty place in any table leads to it.
    void clear() override { steps_.assign(1, gate(0)); }

    std::uint32_t emit(const Trace& trace, std::vector<std::uint32_t>& sites) override {
        const std::uint32_t begin = end_of(steps_);
        Step& head = steps_.emplace_back(gate(trace.exits.front().link));
        head.credit = trace.credit != nullptr ? *trace.credit : 0;
        head.first = word(trace.longest);
        sites.assign(trace.exits.size(), 0);
        StepEmitter(steps_, trace, sites).emit();
        return begin;
    }

    // A head that was diverted becomes a trace that only jumps.
    void redirect(std::uint32_t site, std::uint32_t target) override {
        std::int32_t jump = step_number(site);
        if (steps_[jump].action == nullptr) {
            steps_[jump].first = 0;
            steps_[++jump] = {action::jump};
        }
        steps_[jump].target = &steps_[step_number(target)];
    }

    void divert(std::uint32_t head, std::uint32_t link) override { steps_[step_number(head)] = gate(link); }

    std::uint32_t enter(Run& run, Code code) override {
        Machine& machine = run.machine;
        const auto* head = reinterpret_cast<const Step*>(code);
        for (;;) {
            run.pause = std::min(run.until, machine.now + longest_chain);
            if (!head->admits(to_number(machine.now), run.pause)) return head->link;
            const Step* first = head->enter();
            head = first->action(first, machine, run, to_number(machine.now), 0);
        }
    }

private:
    std::vector<Step> steps_;
};

}  // namespace

std::unique_ptr<Backend> Backend::portable() { return std::make_unique<PortableBackend>(); }

}  // namespace alto::native
