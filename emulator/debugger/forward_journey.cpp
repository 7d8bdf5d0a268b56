#include "emulator/debugger/journey.hpp"
#include "emulator/debugger/reports.hpp"
#include "emulator/debugger/watching_runner.hpp"
#include "emulator/debugger/workbench.hpp"

namespace alto::debugger {
namespace {

class ForwardJourney : public Journey {
public:
    ForwardJourney(Workbench& bench, Cycle until, bool free) : bench_(bench), until_(until), free_(free) {}

    ForwardJourney(Workbench& bench, Unit unit, std::uint64_t count)
        : bench_(bench), unit_(unit), goal_(bench.goal(unit, Direction::forwards)), steps_left_(count) {}

    bool is_free_run() const override { return free_; }
    bool ends_by(Cycle moment) const override { return until_ <= moment; }

    bool advance(Cycle target) override {
        if (watched_version_ != bench_.breakpoints.version() || watched_lab_ != history_.replacements())
            start_watching();
        const Cycle end = std::min(until_, free_ ? target : never);
        if (goal_ || !machines_.empty() || bench_.breakpoints.on_cable()) {
            history_.advance_towards(runner_.end_of_slice(end), runner_);
        } else {
            history_.advance_towards(end, history_.runner());
        }
        bench_.breakpoints.remove_if([&](Rule& rule) {
            if (rule.trace && rule.trace->full())
                bench_.transcript.say("trace {} has ended: {}", rule.breakpoint.id, rule.trace->flush());
            return rule.trace && rule.trace->full();
        });
        return goes_on();
    }

private:
    bool goes_on() {
        const bool finished = bench_.session.finished();
        if (!runner_.halted() && !finished && history_.now() < until_) return true;
        if (looked_at_ != history_.now()) look_for_stops(history_.now());
        if (stops_.empty() && !finished && goal_ && steps_left_ > 0) {
            goal_ = bench_.goal(unit_, Direction::forwards);
            start_ = history_.now();
            start_watching();
            return true;
        }
        for (const std::string& stop : stops_) bench_.transcript.say("{}", stop);
        if (finished) bench_.transcript.say("the run has ended");
        if (stopper_ && *stopper_ != bench_.selected) bench_.select(*stopper_);
        return false;
    }

    void start_watching() {
        watched_version_ = bench_.breakpoints.version();
        if (std::exchange(watched_lab_, history_.replacements()) != watched_lab_) start_ = history_.now();
        machines_ = bench_.breakpoints.machines(history_.machine_count());
        if (goal_ && std::ranges::count(machines_, stepped_) == 0) machines_.push_back(stepped_);

        Watch watch{.machines = machines_, .look = [this] { return look(); }};
        if (bench_.breakpoints.on_cable()) watch.hear = [this](const lab::CableEvent& event) { return hear(event); };
        if (!goal_) watch.wires = [this] { return bench_.breakpoints.wires(); };
        if (goal_) watch.wires = wires_for(*goal_, bench_.breakpoints);
        runner_.watch(std::move(watch), goal_ ? usual_step : Cycles{});
    }

    // A stop is made before its cycle, and a log is written as its cycle runs. So going on from a stop does not stop
    // there again, and logs the cycle once.
    Verdict look() {
        if (machines_.empty()) return Verdict::nothing;
        const Cycle now = bench_.seat(machines_.front()).now();
        bool touched = look_for_stops(now);
        bool arrived = false;
        if (goal_ && now > start_ && bench_.seat(stepped_).running()) {
            const std::optional<Sighting> sighting = goal_->sight(bench_.seat(stepped_).machine());
            touched |= touches(*goal_, bench_.seat(stepped_).machine());
            arrived = sighting && goal_->reached(*sighting) && (--steps_left_ == 0 || !goal_->repeats);
        }
        if (arrived || !stops_.empty()) return Verdict::halt;
        take_hits(true);
        return touched ? Verdict::touched : Verdict::nothing;
    }

    bool look_for_stops(Cycle now) {
        looked_at_ = now;
        hits_.clear();
        bool touched = false;
        for (const std::size_t machine : machines_) touched |= bench_.breakpoints.match(bench_, machine, hits_);
        if (now > start_) take_hits(false);
        return touched;
    }

    Verdict hear(const lab::CableEvent& event) {
        hits_.clear();
        bench_.breakpoints.match(bench_, event, hits_);
        take_hits(true);
        take_hits(false);
        return stops_.empty() ? Verdict::nothing : Verdict::halt;
    }

    void take_hits(bool log_only) {
        for (const Hit& hit : hits_) {
            Rule& rule = *hit.rule;
            if (rule.breakpoint.log_only != log_only || ++rule.breakpoint.hits < rule.first_hit) continue;
            if (rule.trace) {
                if (!rule.trace->full()) rule.trace->add(log_line(bench_, hit));
            } else if (log_only) {
                bench_.transcript.say("{}: {}", rule.breakpoint.id, log_line(bench_, hit));
            } else {
                stops_.push_back(stop_line(bench_, hit));
                if (!stopper_ || hit.machine == bench_.selected) stopper_ = hit.machine;
            }
        }
    }

    Workbench& bench_;
    History& history_ = bench_.history;
    WatchingRunner runner_{history_};
    Cycle start_ = history_.now();
    Cycle until_ = never;
    bool free_ = false;

    std::size_t stepped_ = bench_.selected;
    Unit unit_ = Unit::cycle;
    std::optional<Goal> goal_;
    std::uint64_t steps_left_ = 0;

    std::optional<std::uint64_t> watched_version_;
    std::uint64_t watched_lab_ = history_.replacements();
    std::vector<std::size_t> machines_;
    Cycle looked_at_ = never;
    std::vector<Hit> hits_;
    std::vector<std::string> stops_;
    std::optional<std::size_t> stopper_;  // The machine whose breakpoint it was.
};

}  // namespace

std::unique_ptr<Journey> run_freely(Workbench& bench, Cycle until) {
    return std::make_unique<ForwardJourney>(bench, until, true);
}

std::unique_ptr<Journey> run_quickly(Workbench& bench, Cycle until) {
    return std::make_unique<ForwardJourney>(bench, until, false);
}

std::unique_ptr<Journey> step_forwards(Workbench& bench, Unit unit, std::uint64_t count) {
    return std::make_unique<ForwardJourney>(bench, unit, count);
}

}  // namespace alto::debugger
