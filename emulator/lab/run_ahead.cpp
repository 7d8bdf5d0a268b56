#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>

#include "emulator/lab/lockstep.hpp"

namespace alto::lab {
namespace {

constexpr Cycles shortest_window{600};
constexpr Cycles longest_window = Memory::longest_undo;

constexpr int most_changes = 6;  // In what talkers send, before they are stepped together.

// Less work than this is done before another thread could wake.
constexpr Cycles worth_sharing{60'000};

// Each machine runs a whole window on its own, on the guess that it will hear only what is known to be sent. When one
// turns out to send something else, those that have run go back and run again. What a machine does depends only on
// what it has heard earlier, so this settles on the one outcome that lockstep gives, in whatever order it is done.
class RunAhead : public Runner {
public:
    RunAhead(EngineKind kind, unsigned threads) : kind_(kind), arena_(static_cast<int>(threads)), engines_(threads) {}

    void advance(std::vector<Seat>& seats, ethernet::Cable& cable, Cycle until, Outside& outside) override {
        const Cycle from = seats.front().now();
        const bool nothing_to_hear = next_meeting(seats, cable, frame_time) > from + longest_window;
        if (nothing_to_hear || until - from <= ethernet::propagation)
            return plain_.advance(seats, cable, until, outside);

        attempts_.resize(seats.size());
        for (Attempt& attempt : attempts_) attempt.marked = attempt.ran = false;
        seats_ = &seats;
        from_ = from;
        end_ = std::min(until, from + window_);
        settle(cable);

        std::swap(cable, next_cable_);
        for (std::size_t number = 0; number < seats.size(); ++number) {
            attempts_[number].talks = !seats[number].sent().empty() || seats[number].machine().ethernet.wants_to_send();
            seats[number].commit(number, outside);
        }
        traffic_.report(outside);
    }

private:
    enum class Audience : std::uint8_t { talkers, everyone };

    // One machine's latest try at the window.
    struct alignas(64) Attempt {
        std::optional<Seat::Checkpoint> checkpoint;
        std::vector<ethernet::Arrival> heard;
        std::vector<ethernet::Arrival> to_hear_alone;  // On a cable with faults.
        bool marked = false;
        bool ran = false;
        bool talks = false;
    };

    // By all that is known to be sent now.
    void for_each_to_hear(std::size_t number, const auto& visit) const {
        for (const ethernet::Arrival& arrival : attempts_[number].to_hear_alone) visit(arrival);
        for (const ethernet::Arrival& arrival : for_everyone_) {
            if (arrival.source != static_cast<ethernet::Station>(number)) visit(arrival);
        }
    }

    void note_heard(std::size_t number) {
        std::vector<ethernet::Arrival>& heard = attempts_[number].heard;
        heard.clear();
        for_each_to_hear(number, [&](const ethernet::Arrival& arrival) { heard.push_back(arrival); });
    }

    bool stands(std::size_t number) const {
        const Attempt& attempt = attempts_[number];
        if (!attempt.ran) return false;
        bool same = true;
        auto heard = attempt.heard.begin();
        for_each_to_hear(number, [&](const ethernet::Arrival& arrival) {
            same = same && heard != attempt.heard.end() && *heard++ == arrival;
        });
        return same && heard == attempt.heard.end();
    }

    // Those likely to send go first, so that the rest need run only once.
    void settle(const ethernet::Cable& cable) {
        int surprises = 0;
        for (;;) {
            settle_talkers(cable);
            carry(cable, Audience::everyone);
            if (run_listeners(surprises == 0)) {
                ++surprises;
            } else if (!cut_short_for_call()) {
                break;
            }
        }
        window_ =
            std::clamp(surprises == 0 ? window_ * 105 / 100 : window_ * 80 / 100, shortest_window, longest_window);
    }

    // Trying one after another settles frames that follow each other. A collision would take a try for every few
    // cycles of it, so then the talkers go in lockstep instead.
    void settle_talkers(const ethernet::Cable& cable) {
        talkers_.clear();
        for (std::size_t number = 0; number < attempts_.size(); ++number) {
            if (attempts_[number].talks) talkers_.push_back(number);
        }
        if (talkers_.empty()) return;
        for (int changes = 0; changes <= most_changes; ++changes) {
            carry(cable, Audience::talkers);
            std::partition(talkers_.begin(), talkers_.end(),
                           [&](std::size_t number) { return !(*seats_)[number].sent().empty(); });
            if (std::ranges::none_of(talkers_, [&](std::size_t number) { return changes_its_mind(number); })) return;
        }
        step_talkers_together(cable);
        carry(cable, Audience::talkers);
        for (const std::size_t number : talkers_) note_heard(number);
    }

    // Runs a talker again if it must, and returns whether it then sends something else.
    bool changes_its_mind(std::size_t number) {
        if (stands(number)) return false;
        sent_before_ = (*seats_)[number].sent();
        try_window(number, plain_.engine());
        return (*seats_)[number].sent() != sent_before_;
    }

    void step_talkers_together(const ethernet::Cable& cable) {
        for (const std::size_t number : talkers_) restart(number);
        const ethernet::Cable::Deliver deliver(
            [&](ethernet::Station listener, const ethernet::Arrival& arrival) {
                const auto number = static_cast<std::size_t>(listener);
                if (attempts_[number].talks) (*seats_)[number].hear(arrival);
            },
            [&](const ethernet::Arrival& arrival) {
                for (const std::size_t number : talkers_) {
                    if (static_cast<ethernet::Station>(number) != arrival.source) (*seats_)[number].hear(arrival);
                }
            });
        next_cable_ = cable;
        for (Cycle now = from_; now < end_;) {
            const Cycle next = std::min({ethernet::boundary_after(now), end_, next_cable_.free_of_gateway_until()});
            for (const std::size_t number : talkers_) (*seats_)[number].run_until(next, stepper_);
            traffic_.gather(*seats_, now);
            traffic_.carry(next_cable_, std::exchange(now, next), next, deliver);
        }
    }

    void carry(const ethernet::Cable& cable, Audience audience) {
        next_cable_ = cable;
        for (Attempt& attempt : attempts_) attempt.to_hear_alone.clear();
        for_everyone_.clear();
        traffic_.gather(*seats_, from_);
        const auto to_one = [&](ethernet::Station listener, const ethernet::Arrival& arrival) {
            Attempt& attempt = attempts_[static_cast<std::size_t>(listener)];
            if (attempt.talks || audience == Audience::everyone) attempt.to_hear_alone.push_back(arrival);
        };
        traffic_.carry(next_cable_, from_, end_,
                       {to_one, [&](const ethernet::Arrival& arrival) { for_everyone_.push_back(arrival); }});
    }

    // Returns whether one of them sent something. After one surprise it is best to stop, and after more to find all.
    bool run_listeners(bool stop_at_surprise) {
        std::atomic<bool> surprised = false;
        const auto run_one = [&](std::size_t number) {
            if ((stop_at_surprise && surprised.load(std::memory_order_relaxed)) || stands(number)) return;
            try_window(number, this_thread_engine());
            if (attempts_[number].talks) surprised = true;
        };
        if (engines_.size() > 1 && (end_ - from_) * std::ssize(attempts_) >= worth_sharing) {
            arena_.execute([&] { tbb::parallel_for(std::size_t{0}, attempts_.size(), run_one, affinity_); });
        } else {
            for (std::size_t number = 0; number < attempts_.size(); ++number) run_one(number);
        }
        return surprised;
    }

    Seat& restart(std::size_t number) {
        Attempt& attempt = attempts_[number];
        Seat& seat = (*seats_)[number];
        std::exchange(attempt.marked, true) ? seat.go_back(*attempt.checkpoint) : seat.mark(attempt.checkpoint);
        attempt.ran = true;
        return seat;
    }

    void try_window(std::size_t number, Engine& engine) {
        Attempt& attempt = attempts_[number];
        Seat& seat = restart(number);
        note_heard(number);
        for (const ethernet::Arrival& arrival : attempt.heard) seat.hear(arrival);
        seat.run_until(end_, engine);
        attempt.talks |= !seat.sent().empty();
    }

    // A guest's call stops everyone. Returns whether the window must be run again for that.
    bool cut_short_for_call() {
        const Cycle first_call = std::ranges::min_element(*seats_, {}, &Seat::call_due)->call_due();
        if (first_call >= end_) return false;
        end_ = first_call;
        for (Attempt& attempt : attempts_) attempt.ran = false;
        return true;
    }

    Engine& this_thread_engine() {
        const int slot = tbb::this_task_arena::current_thread_index();
        if (slot <= 0) return plain_.engine();
        std::optional<Engine>& engine = engines_[slot];
        return engine ? *engine : engine.emplace(kind_);
    }

    EngineKind kind_;
    tbb::task_arena arena_;
    tbb::affinity_partitioner affinity_;
    Lockstep plain_{kind_};
    Engine stepper_{EngineKind::reference};       // Quicker over a few cycles.
    std::vector<std::optional<Engine>> engines_;  // By thread; the first thread shares plain_'s.
    Cycles window_ = longest_window;

    // Of the present window.
    std::vector<Seat>* seats_ = nullptr;
    Cycle from_;
    Cycle end_;
    std::vector<Attempt> attempts_;
    std::vector<ethernet::Arrival> for_everyone_;  // On a cable without faults.
    std::vector<std::size_t> talkers_;
    std::vector<ethernet::Symbol> sent_before_;
    Traffic traffic_;
    ethernet::Cable next_cable_;
};

}  // namespace

std::unique_ptr<Runner> make_runner(EngineKind kind, unsigned threads) {
    if (kind == EngineKind::reference) return std::make_unique<Lockstep>();
    const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
    return std::make_unique<RunAhead>(kind, threads == 0 ? cores : std::min(threads, cores));
}

}  // namespace alto::lab
