#pragma once

#include <span>
#include <vector>

#include "toolchain/codegen/allocation.hpp"

namespace alto::toolchain::codegen {

// When, along a run of blocks, a value is next wanted.
struct NextUse {
    static constexpr int never = 1 << 28;
    int step = never;
    std::uint8_t suits = any_accumulator;
};

struct Mention {
    Value value = none;
    bool is_read = false;
    bool survives = false;  // What it is before the step is wanted afterwards.
    bool is_live_after = false;
    bool is_first = false;  // Read here before anything else in the run mentions it.
    NextUse next;
};

struct StepOutlook {
    std::vector<Mention> mentions;
    int next_call = NextUse::never;

    const Mention* find(Value value) const {
        for (const Mention& mention : mentions) {
            if (mention.value == value) return &mention;
        }
        return nullptr;
    }
};

// Looks ahead along one run of blocks at a time.
class Outlook {
public:
    explicit Outlook(const Analysis& analysis);

    void look_along(std::span<const int> run, bool is_cyclic);

    // Moves on to the next step, after which next_use tells what follows that step.
    const StepOutlook& advance();

    int now() const { return now_; }
    const StepOutlook& current() const { return steps_[std::max(now_, 0)]; }
    const NextUse& next_use(Value value) const { return next_[value]; }
    int step_count() const { return static_cast<int>(steps_.size()); }
    int fetch_cost(Value value) const { return fetch_costs_[value]; }

private:
    void describe(const Step& step, int position);
    void look_back(int offset);
    bool is_live_at(Value value, int position) const;

    const Analysis& analysis_;
    std::vector<StepOutlook> steps_;
    std::vector<const Step*> sources_;
    std::vector<NextUse> next_;
    std::vector<bool> is_seen_;
    std::vector<int> fetch_costs_;
    int next_call_ = NextUse::never;
    int now_ = -1;
};

}  // namespace alto::toolchain::codegen
