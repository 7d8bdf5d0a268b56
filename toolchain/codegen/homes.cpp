#include "toolchain/codegen/allocation.hpp"
#include "toolchain/ir/interval_set.hpp"
#include "toolchain/object/memory_map.hpp"
#include "toolchain/object/nova.hpp"

namespace alto::toolchain::codegen {
namespace {

// Adds up how much each value's home is used.
struct HomeTraffic {
    std::vector<std::int64_t> weights;
    std::int64_t weight = 1;

    void store(unsigned /*accumulator*/, Value value) { weights[value] += weight; }
    void move(unsigned /*from*/, unsigned /*to*/, Value /*value*/) {}
    void load(unsigned /*accumulator*/, Value value) { weights[value] += weight; }
};

std::vector<std::int64_t> home_traffic(const Analysis& analysis, const std::vector<BlockPlan>& plans) {
    HomeTraffic traffic{std::vector<std::int64_t>(analysis.function.values.size())};
    for (int block = 0; block < analysis.function.block_count(); ++block) {
        traffic.weight = std::int64_t{1} << 3 * std::min(analysis.loops.depth(block), 5);
        Holding now = plans[block].entry;
        for (const Decision& decision : plans[block].decisions) {
            transfer(std::exchange(now, decision.after), decision.before, traffic);
            if (const Value value = analysis.selection.forms[decision.form].in_memory; value != none)
                traffic.load(0, value);
        }
        for (const int next : analysis.function.blocks[block].successors)
            transfer(analysis.entering(now, next), plans[next].entry, traffic);
    }
    return std::move(traffic.weights);
}

std::vector<int> call_positions(const ir::Function& function) {
    std::vector<int> positions;
    int position = 0;
    for (const ir::Block& block : function.blocks) {
        for (const ir::Instruction& instruction : block.code) {
            if (instruction.calls()) positions.push_back(position);
            position += 2;
        }
    }
    return positions;
}

std::optional<int> take_room(std::vector<ir::IntervalSet>& words, std::span<const ir::Interval> intervals) {
    const auto room =
        std::ranges::find_if(words, [&](const ir::IntervalSet& taken) { return !taken.overlaps(intervals); });
    if (room == words.end()) return std::nullopt;
    room->add(intervals);
    return static_cast<int>(room - words.begin());
}

class Spiller {
public:
    Spiller(ir::Function& function, const std::vector<Value>& values) : function_(function) {
        for (const Value value : values) offsets_[value] = function.stack_words++;
        function.stack_words += function.stack_words % 2;
    }

    void run() {
        for (ir::Block& block : function_.blocks) {
            for (ir::Instruction instruction : std::exchange(block.code, {})) {
                code_ = &block.code;
                location_ = instruction.location;
                rewrite(instruction);
            }
        }
    }

private:
    void add(ir::Instruction instruction) {
        instruction.location = location_;
        code_->push_back(instruction);
    }

    ir::Instruction access(ir::Op op, int offset) {
        if (nova::fits_displacement(offset)) return {op, ir::operands(function_.stack_base), offset};
        const Value address = function_.new_value();
        add({.op = ir::Op::add,
             .in = ir::operands(function_.stack_base, function_.number(offset)),
             .out = ir::operands(address)});
        return {op, ir::operands(address)};
    }

    void reload(Value& value) {
        if (!offsets_.contains(value)) return;
        ir::Instruction load = access(ir::Op::load, offsets_[value]);
        value = load.out[0] = function_.new_value();
        add(load);
    }

    void rewrite(ir::Instruction& instruction) {
        if (instruction.op == ir::Op::enter || instruction.op == ir::Op::leave) return;
        for (Value& value : instruction.in) reload(value);
        std::vector<std::pair<int, Value>> results;
        for (Value& value : instruction.out) {
            if (offsets_.contains(value)) value = results.emplace_back(offsets_[value], function_.new_value()).second;
        }
        if (instruction.op == ir::Op::return_to) add({ir::Op::leave});
        add(instruction);
        if (instruction.op == ir::Op::parameters) add({ir::Op::enter});
        for (const auto& [offset, value] : results) {
            ir::Instruction store = access(ir::Op::store, offset);
            store.in[1] = value;
            add(store);
        }
    }

    ir::Function& function_;
    std::unordered_map<Value, int> offsets_;
    std::vector<ir::Instruction>* code_ = nullptr;
    ir::Location location_;
};

}  // namespace

// Values that outlive a call share the frame, and the rest share the temporaries.
Homes assign_homes(const Analysis& analysis, const std::vector<BlockPlan>& plans) {
    const ir::Function& function = analysis.function;
    const std::vector<std::int64_t> traffic = home_traffic(analysis, plans);
    const std::vector<int> calls = call_positions(function);
    const auto spans_call = [&](ir::Interval interval) {
        const auto call = std::ranges::lower_bound(calls, interval.from);
        return call != calls.end() && *call + 1 < interval.to;
    };
    // What is moved to the stack leaves short-lived values behind, and those must find room.
    const auto priority = [&](Value value) {
        const auto& intervals = analysis.liveness.intervals[value];
        const bool is_brief = intervals.size() == 1 && intervals[0].to - intervals[0].from < 32;
        return std::pair(is_brief || value == function.return_address, traffic[value]);
    };
    std::vector<Value> values;
    for (Value value = 0; value < std::ssize(traffic); ++value) {
        if (traffic[value] > 0 && function.is_computed(value)) values.push_back(value);
    }
    std::ranges::stable_sort(values, std::greater{}, priority);

    Homes homes{std::vector<Target>(traffic.size())};
    std::vector<ir::IntervalSet> temps(memory_map::most_temps - function.argument_words);
    std::vector<ir::IntervalSet> frame(memory_map::most_frame_words);
    for (const Value value : values) {
        const auto& intervals = analysis.liveness.intervals[value];
        const bool is_kept = std::ranges::any_of(intervals, spans_call);
        if (const auto room = take_room(is_kept ? frame : temps, intervals)) {
            homes.of_value[value] = is_kept ? Target::frame(*room) : Target::temp(function.argument_words + *room);
        } else {
            homes.left_over.push_back(value);
        }
    }
    return homes;
}

void move_to_stack(ir::Function& function, const std::vector<Value>& values) { Spiller(function, values).run(); }

}  // namespace alto::toolchain::codegen
