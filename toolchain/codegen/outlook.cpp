#include "toolchain/codegen/outlook.hpp"

namespace alto::toolchain::codegen {

Outlook::Outlook(const Analysis& analysis)
    : analysis_(analysis), next_(analysis.function.values.size()), is_seen_(analysis.function.values.size()) {
    fetch_costs_.reserve(next_.size());
    for (const ir::ValueInfo& value : analysis.function.values)
        fetch_costs_.push_back(materialize(value, 0).kind == Item::Kind::instruction ? arithmetic_cost : load_cost);
}

bool Outlook::is_live_at(Value value, int position) const {
    const auto& intervals = analysis_.liveness.intervals[value];
    const auto found = std::ranges::upper_bound(intervals, position, {}, &ir::Interval::to);
    return found != intervals.end() && found->from <= position;
}

// `position` is where the step's last instruction writes.
void Outlook::describe(const Step& step, int position) {
    std::vector<Mention>& mentions = steps_.emplace_back().mentions;
    sources_.push_back(&step);
    const auto note = [&](Value value, bool is_read) {
        if (value == none) return;
        auto mention = std::ranges::find(mentions, value, &Mention::value);
        if (mention == mentions.end())
            mention = mentions.insert(mention, {.value = value, .is_first = !is_seen_[value]});
        mention->is_read |= is_read;
    };
    for (const Form& form : analysis_.selection.forms_of(step)) {
        note(form.in_memory, true);
        for (const Role& role : form.roles) {
            note(role.in, true);
            note(role.out, false);
        }
    }
    for (Mention& mention : mentions) {
        is_seen_[mention.value] = true;
        const bool is_result = std::ranges::count(step.instruction.out, mention.value) != 0;
        mention.is_live_after = !analysis_.function.is_computed(mention.value) || is_live_at(mention.value, position);
        mention.survives = mention.is_live_after && !is_result;
        mention.is_first &=
            mention.is_read && analysis_.function.values[mention.value].kind != ir::ValueInfo::Kind::borrowed;
    }
}

void Outlook::look_back(int offset) {
    for (int index = step_count() - 1; index >= 0; --index) {
        StepOutlook& step = steps_[index];
        step.next_call = next_call_;
        if (sources_[index]->instruction.calls()) next_call_ = offset + index;
        for (Mention& mention : step.mentions) {
            mention.next = next_[mention.value];
            if (analysis_.function.values[mention.value].kind == ir::ValueInfo::Kind::borrowed)
                mention.survives = mention.is_live_after = mention.next.step < step_count();
            next_[mention.value] = mention.is_read ? NextUse{offset + index, 0} : NextUse{};
        }
        for (const Form& form : analysis_.selection.forms_of(*sources_[index])) {
            for (const Role& role : form.roles) {
                if (role.in != none) next_[role.in].suits |= role.allowed;
            }
        }
    }
}

void Outlook::look_along(std::span<const int> run, bool is_cyclic) {
    for (const StepOutlook& step : steps_) {
        for (const Mention& mention : step.mentions) {
            next_[mention.value] = {};
            is_seen_[mention.value] = false;
        }
    }
    steps_.clear();
    sources_.clear();
    for (const int block : run) {
        int instruction = analysis_.liveness.first_instruction[block];
        for (const Step& step : analysis_.selection.blocks[block]) describe(step, 2 * (instruction += step.span) - 1);
    }
    next_call_ = NextUse::never;
    if (is_cyclic) look_back(step_count());
    look_back(0);
    now_ = -1;
}

const StepOutlook& Outlook::advance() {
    const StepOutlook& step = steps_[++now_];
    for (const Mention& mention : step.mentions) next_[mention.value] = mention.next;
    return step;
}

}  // namespace alto::toolchain::codegen
