#include <algorithm>
#include <functional>

#include "toolchain/ir/definitions.hpp"
#include "toolchain/ir/flow.hpp"
#include "toolchain/ir/passes.hpp"
#include "toolchain/object/nova.hpp"

namespace alto::toolchain::ir {
namespace {

class Scheduler {
public:
    explicit Scheduler(Function& function)
        : function_(function),
          dominators_(function),
          definitions_(function),
          uses_(use_counts(function)),
          next_of_(function.values.size(), none),
          is_made_(function.values.size()) {}

    void run() {
        bool is_leaf = true;
        for (const Block& block : function_.blocks) {
            is_leaf &= std::ranges::none_of(block.code, &Instruction::calls);
            for (const Phi& phi : block.phis) note_step(phi);
        }
        if (is_leaf) leave_arguments_in_place();
        for (int index = 0; index < function_.block_count(); ++index) {
            auto& code = function_.blocks[index].code;
            count_in_memory(code);
            borrow_variables(code);
            delay_steps(code);
            for (Instruction& instruction : code) use_stepped_value(instruction, index);
        }
    }

private:
    void note_step(const Phi& phi) {
        for (const Value value : phi.in) {
            if (definitions_.step(phi.out, value) != none) next_of_[phi.out] = value;
        }
    }

    void leave_arguments_in_place() {
        std::erase_if(function_.blocks[0].code, [&](const Instruction& instruction) {
            if (instruction.op != Op::argument) return false;
            ValueInfo& info = function_.values[instruction.out[0]];
            info.kind = ValueInfo::Kind::fixed;
            info.target = Target::temp(instruction.amount);
            return true;
        });
    }

    // A load, an addition of 1 or -1 and a store become ISZ or DSZ, which no interrupt can split.
    void count_in_memory(std::vector<Instruction>& code) const {
        std::vector<Instruction> result;
        for (Instruction store : code) {
            if (store.op == Op::store && result.size() >= 2) {
                const Instruction& load = result.end()[-2];
                const Instruction& sum = result.back();
                if (load.op == Op::load && load.in[0] == store.in[0] && load.amount == store.amount &&
                    sum.op == Op::add && sum.in[0] == load.out[0] && sum.out[0] == store.in[1] &&
                    uses_[sum.in[0]] == 1 && uses_[sum.out[0]] == 1 &&
                    (function_.is(sum.in[1], 1) || function_.is(sum.in[1], -1))) {
                    store.op = Op::count;
                    store.in[1] = sum.in[1];
                    result.resize(result.size() - 2);
                }
            }
            result.push_back(store);
        }
        code = std::move(result);
    }

    // A static variable that does not change while its value is wanted can be loaded whenever that suits.
    void borrow_variables(std::vector<Instruction>& code) {
        constexpr std::size_t most_open = 32;
        std::vector<std::pair<Instruction, int>> open;  // Each load, and how many of its uses are still to come.
        for (const Instruction& instruction : code) {
            for (auto& [load, left] : open) {
                left -= static_cast<int>(std::ranges::count(instruction.in, load.out[0]));
                if (left != 0) continue;
                const Target address = function_.values[load.in[0]].target;
                function_.values[load.out[0]].kind = ValueInfo::Kind::borrowed;
                function_.values[load.out[0]].target = address;
            }
            std::erase_if(open, [&](const auto& one) {
                return one.second == 0 || instruction.is_volatile || function_.may_change(instruction, one.first);
            });
            if (instruction.op == Op::load && !instruction.is_volatile && function_.is_constant(instruction.in[0]) &&
                open.size() < most_open)
                open.emplace_back(instruction, uses_[instruction.out[0]]);
        }
        std::erase_if(code, [&](const Instruction& one) {
            return one.op == Op::load && one.out[0] != none && !function_.is_computed(one.out[0]);
        });
    }

    bool is_step(const Instruction& instruction) const {
        return instruction.op == Op::add && next_of_[instruction.in[0]] == instruction.out[0] &&
               function_.is_number(instruction.in[1]);
    }

    // A counter steps as late as it can, so that its old and new values can share a place.
    void delay_steps(std::vector<Instruction>& code) const {
        std::vector<Instruction> result;
        std::vector<Instruction> waiting;
        for (const Instruction& instruction : code) {
            const auto is_wanted = [&](const Instruction& step) {
                return std::ranges::count(instruction.in, step.out[0]) != 0;
            };
            const auto wanted = std::stable_partition(waiting.begin(), waiting.end(), std::not_fn(is_wanted));
            const auto first = &instruction == &code.back() ? waiting.begin() : wanted;
            result.insert(result.end(), first, waiting.end());
            waiting.erase(first, waiting.end());
            (is_step(instruction) ? waiting : result).push_back(instruction);
        }
        code = std::move(result);
    }

    // After the step, an address or a test is rewritten in terms of the new value.
    void use_stepped_value(Instruction& instruction, int block) {
        const Value old = instruction.in[0];
        const Value next = old == none ? none : next_of_[old];
        if (instruction.out[0] != none) is_made_[instruction.out[0]] = true;
        if (next == none || next == instruction.out[0] || !is_made_[next] ||
            !dominators_.dominates(definitions_.block(next), block))
            return;
        const Value step = definitions_.step(old, next);
        if (!function_.is_number(step)) return;
        const int amount = function_.signed_number(step);
        const bool is_equality = instruction.has_condition() && family(instruction.condition) == Condition::equal;
        if (instruction.has_address() && nova::fits_displacement(instruction.amount - amount)) {
            instruction.amount -= amount;
        } else if ((is_equality || instruction.op == Op::add) && function_.is_number(instruction.in[1])) {
            instruction.in[1] =
                function_.number(function_.signed_number(instruction.in[1]) + (is_equality ? amount : -amount));
        } else {
            return;
        }
        instruction.in[0] = next;
    }

    Function& function_;
    Dominators dominators_;
    Definitions definitions_;
    std::vector<int> uses_;
    std::vector<Value> next_of_;
    std::vector<bool> is_made_;
};

}  // namespace

void schedule(Function& function) { Scheduler(function).run(); }

}  // namespace alto::toolchain::ir
