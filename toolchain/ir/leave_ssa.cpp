#include <algorithm>
#include <numeric>

#include "toolchain/ir/interval_set.hpp"
#include "toolchain/ir/passes.hpp"

namespace alto::toolchain::ir {
namespace {

// A phi and its operands become one value wherever they are never live together. The rest are copied on their edges.
class PhiRemover {
public:
    explicit PhiRemover(Function& function)
        : function_(function), intervals_(Liveness(function).intervals), leaders_(function.values.size()) {
        std::iota(leaders_.begin(), leaders_.end(), 0);
    }

    void run() {
        const Loops loops(function_, Dominators(function_));
        std::vector<std::tuple<int, Value, Value>> pairs;
        for (const Block& block : function_.blocks) {
            for (const Phi& phi : block.phis) {
                for (std::size_t at = 0; at < phi.in.size(); ++at) {
                    if (function_.is_computed(phi.in[at]))
                        pairs.emplace_back(-loops.depth(block.predecessors[at]), phi.out, phi.in[at]);
                }
            }
        }
        std::ranges::sort(pairs);
        for (const auto& [priority, out, in] : pairs) unite(leader(out), leader(in));
        function_.return_address = leader(function_.return_address);
        for (Block& block : function_.blocks) {
            for (Instruction& instruction : block.code) {
                for (Value& value : instruction.in) value = leader(value);
                for (Value& value : instruction.out) value = leader(value);
            }
        }
        for (Block& block : function_.blocks) {
            for (std::size_t at = 0; at < block.predecessors.size() && !block.phis.empty(); ++at) add_copies(block, at);
            block.phis.clear();
        }
    }

private:
    Value leader(Value value) {
        while (value != none && leaders_[value] != value) value = leaders_[value] = leaders_[leaders_[value]];
        return value;
    }

    void unite(Value phi, Value operand) {
        if (phi == operand) return;
        const ValueInfo name = function_.values[function_.values[phi].local >= 0 ? phi : operand];
        const auto [small, large] =
            intervals_[phi].size() < intervals_[operand].size() ? std::pair(phi, operand) : std::pair(operand, phi);
        const auto [set, is_new] = sets_.try_emplace(large);
        if (is_new) set->second.add(intervals_[large]);
        if (set->second.overlaps(intervals_[small])) return;
        set->second.add(intervals_[small]);
        std::ranges::copy(intervals_[small], std::back_inserter(intervals_[large]));
        sets_.erase(small);
        leaders_[small] = large;
        function_.values[large] = name;
    }

    // The copies happen at once, so each waits until no other reads its destination.
    void add_copies(const Block& block, std::size_t edge) {
        std::vector<std::pair<Value, Value>> copies;
        for (const Phi& phi : block.phis) {
            if (leader(phi.out) != leader(phi.in[edge])) copies.emplace_back(leader(phi.out), leader(phi.in[edge]));
        }
        auto& code = function_.blocks[block.predecessors[edge]].code;
        const auto copy = [&](Value to, Value from) {
            code.insert(code.end() - 1,
                        {.op = Op::copy, .in = operands(from), .out = operands(to), .location = code.back().location});
        };
        while (!copies.empty()) {
            const auto ready = std::ranges::find_if(copies, [&](const auto& one) {
                return std::ranges::find(copies, one.first, &std::pair<Value, Value>::second) == copies.end();
            });
            if (ready != copies.end()) {
                copy(ready->first, ready->second);
                copies.erase(ready);
                continue;
            }
            const Value blocked = copies.front().first;
            const Value spare = function_.new_value();
            copy(spare, blocked);
            for (auto& one : copies) one.second = one.second == blocked ? spare : one.second;
        }
    }

    Function& function_;
    std::vector<std::vector<Interval>> intervals_;
    std::vector<Value> leaders_;
    std::unordered_map<Value, IntervalSet> sets_;
};

}  // namespace

void leave_ssa(Function& function) {
    PhiRemover(function).run();
    tidy_blocks(function);
}

}  // namespace alto::toolchain::ir
