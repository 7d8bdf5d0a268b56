#include "emulator/debugger/journey.hpp"
#include "emulator/debugger/reports.hpp"
#include "emulator/debugger/watching_runner.hpp"
#include "emulator/debugger/workbench.hpp"

namespace alto::debugger {
namespace {

constexpr Cycles first_window{1024};
constexpr Cycles longest_close_window = 2 * frame_time;

// From the landmark before `moment` up to it.
bool may_have_hit(const Breakpoint& point, const History& history, Cycle moment) {
    if (const std::optional<lab::CableEvent::Kind> event = cable_event_of(point))
        return history.cable().may_have_had(*event, history.landmark_before(moment), moment);
    if (point.kind != Breakpoint::Kind::write) return true;
    const auto first = static_cast<Location>(point.ranges.front().first);
    const auto last = static_cast<Location>(point.ranges.back().last);
    for (std::size_t machine = 0; machine < history.machine_count(); ++machine) {
        if (point.watches(machine) && history.may_have_written(machine, first, last, moment)) return true;
    }
    return false;
}

// Runs ever earlier and longer windows of the history again, until one holds what it is after.
class BackwardJourney : public Journey {
public:
    explicit BackwardJourney(Workbench& bench) : bench_(bench) {}

    bool advance(Cycle /*target*/) override {
        if (!from_) {
            while (until_ > history_.earliest() && !may_lie_just_before(until_))
                until_ = history_.landmark_before(until_);
            if (until_ <= history_.earliest()) return give_up();
            from_ = std::max(until_ - window_, history_.landmark_before(until_));
            history_.go_to(*from_);
            runner_.watch(watch(), origin_ - *from_ < usual_step ? usual_step : Cycles{});
        }
        history_.replay(runner_.end_of_slice(until_), runner_);
        if (history_.now() < until_) return true;

        until_ = *std::exchange(from_, std::nullopt);
        window_ = std::min(8 * window_, watch().wires ? Cycles{std::chrono::hours{1}} : longest_close_window);
        return !judge_window();
    }

    void abandon() override { history_.go_to(origin_); }

protected:
    virtual Watch watch() = 0;

    // False if it is known, with no running, that nothing is to be found back to the landmark before that moment.
    virtual bool may_lie_just_before(Cycle /*moment*/) const { return true; }

    // Returns whether it has arrived.
    virtual bool judge_window() = 0;

    Workbench& bench() const { return bench_; }
    Cycle origin() const { return origin_; }

    void start_again_at(Cycle moment) {
        history_.go_to(moment);
        origin_ = until_ = moment;
        window_ = first_window;
    }

private:
    bool give_up() {
        abandon();
        bench_.transcript.say("there is none in the history, which starts at cycle {}",
                              cycle_number(history_.earliest()));
        return false;
    }

    Workbench& bench_;
    History& history_ = bench_.history;
    WatchingRunner runner_{history_};
    Cycle origin_ = history_.now();
    std::optional<Cycle> from_;  // Of the window that is being run.
    Cycle until_ = origin_;
    Cycles window_ = first_window;
};

class StepBack : public BackwardJourney {
public:
    StepBack(Workbench& workbench, Unit unit, std::uint64_t count)
        : BackwardJourney(workbench), unit_(unit), steps_left_(count) {
        set_goal();
    }

private:
    void set_goal() {
        goal_ = bench().goal(unit_, Direction::backwards);
        wires_ = wires_for(goal_, none_);
    }

    Watch watch() override {
        return {.machines = {machine_}, .wires = wires_, .look = [this] {
                    const lab::Seat& seat = bench().seat(machine_);
                    if (!seat.running()) return Verdict::nothing;
                    if (std::optional<Sighting> sighting = goal_.sight(seat.machine())) {
                        sighting->time = seat.now();
                        sightings_.push_back(*sighting);
                    }
                    return touches(goal_, seat.machine()) ? Verdict::touched : Verdict::nothing;
                }};
    }

    bool judge_window() override {
        const std::vector<Sighting> sightings = std::exchange(sightings_, {});
        const auto arrival = std::find_if(sightings.rbegin(), sightings.rend(), [&](const Sighting& sighting) {
            return goal_.reached(sighting) && (--steps_left_ == 0 || !goal_.repeats);
        });
        if (arrival == sightings.rend()) return false;
        start_again_at(arrival->time);
        if (steps_left_ > 0) set_goal();
        return steps_left_ == 0;
    }

    std::size_t machine_ = bench().selected;
    Unit unit_;
    std::uint64_t steps_left_;
    Goal goal_;
    Breakpoints none_;
    std::function<std::shared_ptr<const Tripwires>()> wires_;
    std::vector<Sighting> sightings_;
};

class SearchBack : public BackwardJourney {
public:
    SearchBack(Workbench& workbench, std::optional<Rule> only)
        : BackwardJourney(workbench), sought_(only ? own_ : workbench.breakpoints) {
        if (only) own_.add(std::move(*only));
    }

private:
    struct Find {
        Cycle time;
        std::size_t machine = 0;
        std::string line;
    };

    Watch watch() override {
        const std::vector<std::size_t> machines = sought_.machines(bench().history.machine_count());
        Watch watch{machines, [this] { return sought_.wires(); },
                    [this, machines] {
                        bool touched = false;
                        for (const std::size_t machine : machines) touched |= sought_.match(bench(), machine, hits_);
                        note_hits();
                        return touched ? Verdict::touched : Verdict::nothing;
                    }};
        if (!sought_.on_cable()) return watch;
        watch.hear = [this](const lab::CableEvent& event) {
            sought_.match(bench(), event, hits_);
            note_hits();
            return Verdict::nothing;
        };
        return watch;
    }

    bool may_lie_just_before(Cycle moment) const override {
        return std::ranges::any_of(sought_.rules(), [&](const Rule& rule) {
            return rule.breakpoint.stops() && may_have_hit(rule.breakpoint, bench().history, moment);
        });
    }

    void note_hits() {
        for (const Hit& hit : hits_) {
            const Cycle now = bench().seat(hit.machine).now();
            if (hit.rule->breakpoint.log_only || now >= origin()) continue;
            latest_ = {now, hit.machine, &sought_ == &own_ ? what_was_caught(bench(), hit) : stop_line(bench(), hit)};
        }
        hits_.clear();
    }

    bool judge_window() override {
        if (!latest_) return false;
        bench().history.go_to(latest_->time);
        if (latest_->machine != bench().selected) bench().select(latest_->machine);
        if (!latest_->line.empty()) bench().transcript.say("{}", latest_->line);
        return true;
    }

    Breakpoints own_;
    Breakpoints& sought_;
    std::vector<Hit> hits_;
    std::optional<Find> latest_;
};

}  // namespace

std::unique_ptr<Journey> step_backwards(Workbench& bench, Unit unit, std::uint64_t count) {
    return std::make_unique<StepBack>(bench, unit, count);
}

std::unique_ptr<Journey> search_backwards(Workbench& bench, std::optional<Rule> only) {
    return std::make_unique<SearchBack>(bench, std::move(only));
}

}  // namespace alto::debugger
