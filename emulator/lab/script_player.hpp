#pragma once

#include <algorithm>
#include <memory>
#include <tuple>
#include <utility>

#include "emulator/lab/script.hpp"

namespace alto::lab {

// A key or a motion of the mouse, which touches nothing but one machine's registers. The others need not stop for it.
inline bool is_plain_input(const Action& action) {
    const auto* mouse = std::get_if<MouseAction>(&action);
    return std::holds_alternative<KeyEdge>(action) || (mouse != nullptr && !mouse->absolute);
}

// A place in a script. Copies share the steps.
class ScriptPlayer {
public:
    ScriptPlayer() = default;
    ScriptPlayer(std::shared_ptr<const Script> script, Cycle start) : script_(std::move(script)), resumed_(start) {
        for (std::size_t at = 0; at < script_->size(); ++at) {
            if (std::holds_alternative<Quit>((*script_)[at].action)) quits_before_ = at + 1;
        }
    }

    const Script& script() const { return *script_; }
    bool playing() const { return next_ < script_->size() || waiting_; }
    bool will_quit() const { return next_ < quits_before_; }

    Cycle due() const { return waiting_ || !playing() ? never : resumed_ + script()[next_].delay; }

    // When a step is due that is not plain input, but no later than `until`. It looks only so far ahead.
    Cycle next_stop(Cycle until) const {
        constexpr std::size_t furthest = 64;
        Cycle moment = resumed_;
        for (std::size_t at = next_; !waiting_ && at < script().size() && moment < until; ++at) {
            moment += script()[at].delay;
            if (!is_plain_input(script()[at].action) || at == next_ + furthest) return std::min(moment, until);
        }
        return until;
    }

    // Enough to take back steps of plain input.
    using Place = std::pair<std::uint32_t, Cycle>;
    Place place() const { return {next_, resumed_}; }
    void go_back(Place place) { std::tie(next_, resumed_) = place; }

    const Action& take() {
        resumed_ = due();
        return script()[next_++].action;
    }

    bool waiting() const { return waiting_; }
    void wait() { waiting_ = true; }
    void wake(Cycle now) {
        if (std::exchange(waiting_, false)) resumed_ = now;
    }
    void stop() { *this = {}; }

    void visit_state(auto& visit) {
        Script steps = script();
        visit("script", steps);
        if (visit.loading && steps != script()) *this = {std::make_shared<const Script>(std::move(steps)), {}};
        visit("next", next_);
        visit("resumed", resumed_);
        visit("waiting", waiting_);
    }

private:
    std::shared_ptr<const Script> script_ = std::make_shared<const Script>();
    std::size_t quits_before_ = 0;  // Just past the last step that quits.
    std::uint32_t next_ = 0;
    Cycle resumed_;  // When the last step was taken, or its wait ended.
    bool waiting_ = false;
};

}  // namespace alto::lab
