// Each value is followed up from its uses, so the work is the total length of the live ranges.
#include <algorithm>

#include "toolchain/ir/flow.hpp"

namespace alto::toolchain::ir {
namespace {

class LivenessFinder {
public:
    LivenessFinder(const Function& function, Liveness& result)
        : function_(function),
          result_(result),
          live_out_(function.blocks.size()),
          ends_(function.values.size(), -1),
          defined_in_(function.values.size(), -1),
          in_marks_(function.blocks.size(), none),
          out_marks_(in_marks_),
          definition_marks_(in_marks_) {}

    void run() {
        for (int block = 0; block < function_.block_count(); ++block) note_mentions(block);
        std::ranges::sort(mentions_);
        for (const auto& [value, kind, block] : mentions_) {
            if (kind == Mention::definition) definition_marks_[block] = value;
            if (kind == Mention::use_on_exit) reach_exit(value, block);
            if (kind == Mention::use_on_entry) work_.push_back(block);
            spread(value);
        }
        for (int block = function_.block_count() - 1; block >= 0; --block) add_intervals(block);
        for (auto& list : result_.intervals) std::ranges::reverse(list);
    }

private:
    enum class Mention : std::uint8_t { definition, use_on_entry, use_on_exit };

    void define(Value value, int block) {
        if (!function_.is_computed(value)) return;
        defined_in_[value] = block;
        mentions_.emplace_back(value, Mention::definition, block);
    }

    void note_mentions(int index) {
        const Block& block = function_.blocks[index];
        for (const Phi& phi : block.phis) {
            define(phi.out, index);
            for (std::size_t at = 0; at < phi.in.size(); ++at) {
                if (function_.is_computed(phi.in[at]))
                    mentions_.emplace_back(phi.in[at], Mention::use_on_exit, block.predecessors[at]);
            }
        }
        for (const Instruction& instruction : block.code) {
            for (const Value value : instruction.in) {
                if (function_.is_computed(value) && defined_in_[value] != index)
                    mentions_.emplace_back(value, Mention::use_on_entry, index);
            }
            for (const Value value : instruction.out) define(value, index);
        }
    }

    void reach_exit(Value value, int block) {
        if (std::exchange(out_marks_[block], value) == value) return;
        live_out_[block].push_back(value);
        if (definition_marks_[block] != value) work_.push_back(block);
    }

    void spread(Value value) {
        while (!work_.empty()) {
            const int block = work_.back();
            work_.pop_back();
            if (std::exchange(in_marks_[block], value) == value) continue;
            result_.live_in[block].push_back(value);
            for (const int predecessor : function_.blocks[block].predecessors) reach_exit(value, predecessor);
        }
    }

    void begin_at(Value value, int position) {
        if (!function_.is_computed(value)) return;
        const int end = std::max(std::exchange(ends_[value], -1), position + 1);
        auto& list = result_.intervals[value];
        if (!list.empty() && list.back().from == end && end % 2 == 0) {
            list.back().from = position;
        } else {
            list.push_back({position, end});
        }
    }

    void add_intervals(int index) {
        const Block& block = function_.blocks[index];
        int position = 2 * result_.first_instruction[index + 1];
        for (const Value value : live_out_[index]) ends_[value] = position;
        for (auto instruction = block.code.rbegin(); instruction != block.code.rend(); ++instruction) {
            position -= 2;
            for (const Value value : instruction->out) begin_at(value, position + 1);
            for (const Value value : instruction->in) {
                if (function_.is_computed(value) && ends_[value] < 0) ends_[value] = position + 1;
            }
        }
        for (const Phi& phi : block.phis) begin_at(phi.out, position);
        for (const Value value : result_.live_in[index]) begin_at(value, position);
    }

    const Function& function_;
    Liveness& result_;
    std::vector<std::tuple<Value, Mention, int>> mentions_;
    std::vector<std::vector<Value>> live_out_;
    std::vector<int> ends_;
    std::vector<int> defined_in_;
    std::vector<Value> in_marks_;
    std::vector<Value> out_marks_;
    std::vector<Value> definition_marks_;
    std::vector<int> work_;
};

}  // namespace

Liveness::Liveness(const Function& function)
    : live_in(function.blocks.size()), intervals(function.values.size()), first_instruction{0} {
    for (const Block& block : function.blocks)
        first_instruction.push_back(first_instruction.back() + static_cast<int>(block.code.size()));
    LivenessFinder(function, *this).run();
}

bool Liveness::is_live_in(int block, Value value) const { return std::ranges::binary_search(live_in[block], value); }

}  // namespace alto::toolchain::ir
