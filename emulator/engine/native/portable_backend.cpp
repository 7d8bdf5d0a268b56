#include <algorithm>
#include <bit>

#include "emulator/engine/native/backend.hpp"
#include "emulator/engine/native/liveness.hpp"
#include "emulator/engine/native/steps.hpp"

namespace alto::native {
namespace {

constexpr std::size_t most_steps = std::size_t{1} << 21;
constexpr std::size_t most_steps_in_trace = std::size_t{1} << 15;
constexpr Slot first_result_slot = 256;

// Constant tables share a slot with all others in their region of the host's memory.
constexpr std::intptr_t region_bytes = 1 << 30;
constexpr std::size_t most_regions_in_trace = 16;

// A trace starts with a head, which is never acted. It holds the credit, the trace's length in cycles in `a_plus`, and
// in `b_plus` the link by which to come back if time is short. A head that is a gate always comes back, unless
// its `mask` says how many steps on to go instead.
constexpr std::int32_t gate_length = -1;

Step gate(std::uint32_t link) { return {{}, gate_length, static_cast<std::int32_t>(link), 0}; }

std::int32_t narrow(auto value) { return static_cast<std::int32_t>(value); }
std::size_t step_number(std::uint32_t place) { return place / sizeof(Step); }

struct Program {
    std::vector<Step> steps;
    std::vector<Number> slots;
    Slot next_table_slot = slot_of(Base::table);

    std::uint32_t position() const { return static_cast<std::uint32_t>(steps.size() * sizeof(Step)); }
};

// Turns one trace into steps. Arithmetic is done when its result is first needed, so most of it falls to exits.
class StepEmitter {
public:
    StepEmitter(Program& code, const Trace& trace, std::vector<std::uint32_t>& sites)
        : code_(code), steps_(code.steps), trace_(trace), live_(trace), sites_(sites), computed_(trace.nodes.size()) {}

    void emit() {
        const std::size_t first = steps_.size();
        std::vector<SideExit> side_exits;
        for (std::int32_t number = 1; number < std::ssize(trace_.nodes); ++number) {
            const Node& node = trace_.nodes[number];
            if (!live_.on_main_path(number) || is_arithmetic(node.operation)) continue;
            emit_effect(node, result_slot(number));
            if (is_guard(node.operation)) side_exits.push_back({steps_.size() - 1, node.exit, computed_});
        }
        emit_exit(first, trace_.exits.size() - 1);
        for (SideExit& side : side_exits) {
            steps_[side.guard].mask = narrow(steps_.size() - side.guard);
            computed_ = std::move(side.computed);
            emit_exit(steps_.size(), side.exit);
        }
    }

private:
    struct SideExit {
        std::size_t guard;
        std::size_t exit;
        std::vector<bool> computed;
    };

    struct Term {
        Slot slot = zero_slot;
        std::int32_t plus = 0;
    };

    static Slot result_slot(std::int32_t node) { return static_cast<Slot>(first_result_slot + node); }

    static Step step(StepKind kind, Term a, Term b) {
        return {{}, a.plus, b.plus, -1, a.slot, b.slot, zero_slot, zero_slot, kind};
    }

    Term term(const Operand& operand) {
        if (operand.is_constant()) return {zero_slot, narrow(operand.constant)};
        const Node& node = trace_.nodes[operand.node];
        if (node.operation == Operation::add && node.b.is_constant()) {
            const Term base = term(node.a);
            return {base.slot, base.plus + narrow(node.b.constant)};
        }
        if (node.operation == Operation::start_time) return {time_slot};
        if (is_arithmetic(node.operation) && !computed_[operand.node]) {
            computed_[operand.node] = true;
            steps_.push_back(arithmetic(node));
            steps_.back().to = result_slot(operand.node);
        }
        return {result_slot(operand.node)};
    }

    // The arithmetic that makes an operand, if no step has done it yet.
    const Node* pending(const Operand& operand) const {
        if (operand.is_constant() || computed_[operand.node]) return nullptr;
        return is_arithmetic(trace_.nodes[operand.node].operation) ? &trace_.nodes[operand.node] : nullptr;
    }

    Step arithmetic(const Node& node) {
        const Node* inner = pending(node.a);
        if (node.operation == Operation::bit_and && node.b.is_constant() && inner != nullptr) {
            Step masked = arithmetic(*inner);
            masked.mask &= narrow(node.b.constant);
            return masked;
        }
        const Term a = term(node.a);
        const Term b = term(node.b);
        switch (node.operation) {
            case Operation::add: return step(StepKind::add, a, b);
            case Operation::subtract: return step(StepKind::subtract, a, b);
            case Operation::bit_and: return step(StepKind::bit_and, a, b);
            case Operation::bit_or: return step(StepKind::bit_or, a, b);
            case Operation::bit_xor: return step(StepKind::bit_xor, a, b);
            case Operation::maximum: return step(StepKind::maximum, a, b);
            case Operation::less: return step(StepKind::less, a, b);
            case Operation::shift_left: return step(StepKind::shift_left, a, b);
            case Operation::shift_right: return step(StepKind::shift_right, a, b);
            default: return step(StepKind::equal, a, b);
        }
    }

    Slot table_slot(Number address) {
        const auto tables = std::span(code_.slots).first(code_.next_table_slot).subspan(slot_of(Base::table));
        const auto known = std::ranges::find(tables, address);
        if (known == tables.end()) code_.slots[code_.next_table_slot++] = address;
        return static_cast<Slot>(slot_of(Base::table) + (known - tables.begin()));
    }

    void emit_access(StepKind of_byte, const Address& address, const Operand& index, Term value, Slot to = zero_slot) {
        const bool table = address.base == Base::table;
        Term a = term(index);
        if (address.scale > address.size) {
            steps_.push_back(
                step(StepKind::shift_left, a, {zero_slot, std::countr_zero(unsigned{address.scale} / address.size)}));
            a = {steps_.back().to = scratch_slot};
        }
        a.plus = a.plus * address.size + narrow(address.offset % region_bytes);
        steps_.push_back(
            step(static_cast<StepKind>(static_cast<int>(of_byte) + std::countr_zero(address.size)), a, value));
        steps_.back().base = table ? table_slot(address.offset - address.offset % region_bytes) : slot_of(address.base);
        steps_.back().to = to;
    }

    void emit_effect(const Node& node, Slot to) {
        if (node.operation == Operation::load) return emit_access(StepKind::load_byte, node.address, node.a, {}, to);
        const Term b = term(node.b);
        if (node.operation == Operation::store) return emit_access(StepKind::store_byte, node.address, node.a, b);
        const Term a = term(node.a);
        if (is_guard(node.operation)) {
            const int test = static_cast<int>(node.operation) - static_cast<int>(Operation::leave_if_zero);
            return steps_.push_back(
                step(static_cast<StepKind>(static_cast<int>(StepKind::leave_if_equal) + test), a, b));
        }
        const Term time = term(node.c);
        steps_.push_back(step(StepKind::call, a, b));
        steps_.back().to = to;
        steps_.push_back(step({}, time, {}));
        steps_.back().helper = node.helper;
    }

    // An exit has gates after it, through which it comes back to the engine.
    void emit_exit(std::size_t first, std::size_t number) {
        const Exit& exit = trace_.exits[number];
        for (const Store& store : exit.stores) emit_access(StepKind::store_byte, store.address, {}, term(store.value));
        const Term now = term(exit.now);
        const Term argument = term(exit.argument);
        Step last = step(StepKind::jump, now, argument);
        Step pointer{};
        if (exit.kind == Exit::Kind::route) {
            last.kind = StepKind::route;
            pointer.router = exit.router;
        } else if (exit.kind == Exit::Kind::by_ir) {
            last.kind = StepKind::by_ir;
            pointer.ir_table = exit.ir_table;
        } else if (exit.doubt_link != 0) {
            last.kind = StepKind::doubt;
            pointer.credit = trace_.credit;
        }
        last.mask = exit.known_code == 0 ? 2 : narrow(step_number(exit.known_code)) - narrow(steps_.size());
        sites_[number] = code_.position();
        steps_.push_back(last);
        choose_actions(std::span(steps_).subspan(first));
        steps_.insert(steps_.end(), {pointer, gate(exit.link)});
        if (exit.doubt_link != 0) steps_.push_back(gate(exit.doubt_link));
    }

    Program& code_;
    std::vector<Step>& steps_;
    const Trace& trace_;
    const Liveness live_;
    std::vector<std::uint32_t>& sites_;
    std::vector<bool> computed_;
};

class PortableBackend : public Backend {
public:
    PortableBackend() { code_.steps.reserve(most_steps); }

    Code start() const override { return reinterpret_cast<Code>(code_.steps.data()); }

    bool has_room() const override {
        return code_.steps.size() + most_steps_in_trace < most_steps &&
               code_.next_table_slot + most_regions_in_trace < first_result_slot;
    }

    // The way out comes first, so that an empty place in any table leads to it.
    void clear() override {
        code_.steps.assign(1, gate(0));
        code_.next_table_slot = slot_of(Base::table);
    }

    std::uint32_t emit(const Trace& trace, std::vector<std::uint32_t>& sites) override {
        const std::uint32_t begin = code_.position();
        code_.slots.resize(std::max(code_.slots.size(), first_result_slot + trace.nodes.size()));
        code_.steps.push_back({{}, narrow(trace.longest), narrow(trace.exits.front().link)});
        code_.steps.back().credit = trace.credit != nullptr ? trace.credit : &spare_credit_;
        sites.assign(trace.exits.size(), 0);
        StepEmitter(code_, trace, sites).emit();
        return begin;
    }

    // The site is an exit's last step, or a head that was diverted.
    void redirect(std::uint32_t site, std::uint32_t target) override {
        code_.steps[step_number(site)].mask = narrow(step_number(target)) - narrow(step_number(site));
    }

    void divert(std::uint32_t head, std::uint32_t link) override { code_.steps[step_number(head)] = gate(link); }

    std::uint32_t enter(Run& run, Code code) override {
        Number* const slots = code_.slots.data();
        slots[slot_of(Base::machine)] = std::bit_cast<Number>(&run.machine);
        slots[slot_of(Base::memory)] = std::bit_cast<Number>(&run.machine.memory.cells());
        slots[slot_of(Base::outputs)] = std::bit_cast<Number>(&run.outputs);
        slots[slot_of(Base::run)] = std::bit_cast<Number>(&run);
        slots[time_slot] = to_number(run.machine.now);
        const auto* head = reinterpret_cast<const Step*>(code);
        for (;;) {
            if (head->a_plus == gate_length) [[unlikely]] {
                if (head->mask == 0) break;
                head += head->mask;
            } else if (slots[time_slot] + head->a_plus > to_number(run.until)) [[unlikely]] {
                break;
            } else {
                ++*head->credit;
                head = head[1].action(head + 1, slots);
            }
        }
        run.machine.now = from_number<Cycle>(slots[time_slot]);
        return static_cast<std::uint32_t>(head->b_plus);
    }

private:
    Program code_{.slots = std::vector<Number>(first_result_slot)};
    std::int64_t spare_credit_ = 0;  // For the traces that keep none.
};

}  // namespace

std::unique_ptr<Backend> Backend::portable() { return std::make_unique<PortableBackend>(); }

}  // namespace alto::native
