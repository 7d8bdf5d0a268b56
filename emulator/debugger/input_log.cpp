#include "emulator/debugger/input_log.hpp"

#include "support/overloaded.hpp"

namespace alto::debugger {
namespace {

// A pack that would not open cut the lab's work short, and must do so again.
struct SwapFailed : std::exception {};

// Returns whether the job ran to its end.
bool unless_swap_fails(const auto& job) {
    try {
        job();
    } catch (const SwapFailed&) {
        return false;
    }
    return true;
}

}  // namespace

InputLog::InputLog(lab::LabSources sources)
    : position_{.sources = std::make_shared<const lab::LabSources>(std::move(sources))} {}

std::size_t InputLog::Entry::bytes() const {
    const auto* import = std::get_if<ethernet::Import>(&intervention);
    return sizeof(Entry) + (import != nullptr ? 24 + import->packet.capacity() * sizeof(Word) : 0);
}

void InputLog::add(Cycle time, lab::Intervention intervention) {
    entries_.push_back({time, std::move(intervention)});
    bytes_ += entries_.back().bytes();
    ++position_.interventions;
}

void InputLog::add(lab::PackSwap swap, lab::LabSources sources_after) {
    position_.sources = std::make_shared<const lab::LabSources>(std::move(sources_after));
    swaps_.push_back({std::move(swap), position_.sources});
    ++position_.swaps;
}

void InputLog::forget_before(const Position& position) {
    for (; forgotten_.interventions < position.interventions; ++forgotten_.interventions) {
        bytes_ -= entries_.front().bytes();
        entries_.pop_front();
    }
    for (; forgotten_.swaps < position.swaps; ++forgotten_.swaps) swaps_.pop_front();
}

void InputLog::forget_the_rest() {
    for (; time_of(position_.interventions) != never; entries_.pop_back()) bytes_ -= entries_.back().bytes();
    swaps_.resize(position_.swaps - forgotten_.swaps);
}

Cycle InputLog::time_of(std::size_t number) const {
    const std::size_t index = number - forgotten_.interventions;
    return index < entries_.size() ? entries_[index].time : never;
}

void InputLog::replay(lab::Lab& lab, Cycle until, lab::Runner& runner) {
    while (lab.now() < until) {
        while (time_of(position_.interventions) <= lab.now()) apply_next(lab);
        const Cycle end = std::min(until, time_of(position_.interventions));
        if (unless_swap_fails([&] { lab.run_until(end, runner, *this); }) && lab.now() < end) break;
    }
    apply_edits(lab);
}

void InputLog::apply_edits(lab::Lab& lab) {
    for (std::size_t number = position_.interventions; time_of(number) == lab.now(); ++number) {
        if (!std::holds_alternative<lab::Edit>(entries_[number - forgotten_.interventions].intervention)) continue;
        while (position_.interventions <= number) apply_next(lab);
    }
}

void InputLog::apply_next(lab::Lab& lab) {
    const auto edit = [&](const lab::Edit& made) {
        if (const auto* action = std::get_if<lab::Action>(&made.change)) {
            unless_swap_fails([&] { lab.perform(made.machine, *action, *this); });
        } else {
            std::get<1>(made.change)(lab.seat(made.machine).machine_to_edit());
        }
    };
    std::visit(Overloaded{edit, [&](const lab::LiveAction& live) { lab.perform(live.machine, live.action, *this); },
                          [&](const ethernet::Import& import) { lab.import(import); }},
               entries_[position_.interventions++ - forgotten_.interventions].intervention);
}

std::optional<media::Pack> InputLog::swap_pack(std::size_t /*machine*/, Host /*host*/,
                                               const lab::ChangePack& /*change*/) {
    const Swap& swap = swaps_.at(position_.swaps++ - forgotten_.swaps);
    position_.sources = swap.sources;
    if (swap.outcome.failed) throw SwapFailed();
    return swap.outcome.pack;
}

}  // namespace alto::debugger
