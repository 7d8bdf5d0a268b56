#include "emulator/ui/kiosk/places.hpp"

#include <algorithm>
#include <set>

namespace alto::kiosk {
namespace {

constexpr Cycles silence_of_the_absent = std::chrono::milliseconds{1000};

// Each is longer than it takes to notice that another kiosk has acted. The random part is up to twice as long again.
constexpr Cycles wait_to_fill = std::chrono::milliseconds{400};
constexpr Cycles wait_to_leave = std::chrono::milliseconds{1200};

// Players of one game send to one address. Until our first machine has sent, it is not known which.
std::optional<std::size_t> count_other_players(const lab::Lab& lab, const CableMeter& cable) {
    const auto host_at = [](const lab::Seat& seat) { return seat.machine().ethernet.host(); };
    const auto ours = std::ranges::find(cable.sightings(), host_at(lab.seats().front()), &CableMeter::Sighting::source);
    if (ours == cable.sightings().end()) return std::nullopt;
    std::set<Host> others;
    for (const CableMeter::Sighting& packet : cable.sightings()) {
        if (packet.destination == ours->destination && lab.now() - packet.start < silence_of_the_absent)
            others.insert(packet.source);
    }
    for (const lab::Seat& seat : lab.seats()) others.erase(host_at(seat));
    return others.size();
}

}  // namespace

std::size_t Places::machines_wanted(const lab::Lab& lab, const CableMeter& cable) {
    int step = 0;
    if (const std::optional<std::size_t> others = count_other_players(lab, cable)) {
        if (running_ + *others < lab.seats().size()) step = 1;
        if (running_ + *others > lab.seats().size() && running_ > 1) step = -1;
    }
    if (step != step_) {
        const Cycles wait = step > 0 ? wait_to_fill : wait_to_leave;
        due_ = lab.now() + wait + Cycles{random_() % (2 * wait.count())};
        step_ = step;
    } else if (lab.now() >= due_) {
        running_ += std::exchange(step_, 0);
    }
    return running_;
}

}  // namespace alto::kiosk
