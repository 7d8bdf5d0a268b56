#pragma once

#include <concepts>
#include <functional>
#include <optional>
#include <vector>

#include "ethernet/delay_line.hpp"
#include "ethernet/faults.hpp"
#include "ethernet/gateway.hpp"

namespace alto::ethernet {

// From any station to any other: about a kilometre, the longest cable allowed.
inline constexpr Cycles propagation{24};

// Stations can run apart for that long, and so can all meet at its multiples.
constexpr Cycle boundary_after(Cycle moment) { return moment - moment.time_since_epoch() % propagation + propagation; }

// Of a longer frame, only this many words are captured or delayed.
inline constexpr std::size_t longest_packet = 4096;

struct StationCounts {
    std::uint64_t frames_sent = 0;
    std::uint64_t collisions = 0;

    bool operator==(const StationCounts&) const = default;
};

// Carries each station's symbols to all the others. It detects nothing: stations sense carrier and collisions from
// what they hear. Stations are numbered from 0, apart from the gateway.
class Cable {
public:
    struct Deliver {
        template <std::invocable<Station, const Arrival&> ToOne>
        Deliver(ToOne one, std::function<void(const Arrival&)> all = {})
            : to_one(std::move(one)), to_all_others(std::move(all)) {}

        std::function<void(Station listener, const Arrival&)> to_one;
        std::function<void(const Arrival&)> to_all_others;  // If given, a faultless cable calls only this.
    };

    Cable() = default;
    Cable(std::size_t station_count, Faults faults) : faults_(std::move(faults)), taps_(station_count) {}

    // Returns the frame, if this symbol completes one.
    std::optional<Frame> carry(Station source, const Symbol& symbol, const Deliver& deliver);

    // Starts the delayed frames that are due, in the cycle after `now`. Every symbol up to `now` has been carried.
    void release_delayed(Cycle now, const Deliver& deliver);

    // Queues a packet for the gateway to send after `now`. False if too many wait.
    bool import(Import import, Cycle now) { return gateway_.add(std::move(import), now); }

    // No station hears anything new from the gateway up to this cycle, whatever they send.
    Cycle free_of_gateway_until() const { return gateway_.silent_until() + propagation - Cycles{1}; }

    // The gateway waited for carrier to drop or, if it `collided`, sent this much until it jammed.
    struct Setback {
        bool collided = false;
        Cycle from;
        Cycle until;
        Packet sent;
    };

    // Carries what the gateway drives up to `until`, and returns the frames that it completes. Every symbol that it
    // hears by then has been carried.
    std::vector<Frame> run_gateway(Cycle until, const Deliver& deliver, std::vector<Setback>* setbacks = nullptr);

    bool delays_frames() const { return faults_.postpones(); }
    std::size_t station_count() const { return taps_.size(); }
    const Frame& latest_frame(Station station) const { return taps_.at(static_cast<std::size_t>(station)).frame; }
    const StationCounts& counts(Station station) const { return taps_.at(static_cast<std::size_t>(station)).counts; }

    bool operator==(const Cable&) const = default;
    void visit_state(auto& visit) {
        visit("faults", faults_);
        visit("taps", taps_);
        visit("gateway", gateway_);
        visit("gateway_tap", gateway_tap_);
    }

private:
    struct Tap {
        Frame frame;  // The latest that it began.
        Cycle sending_until;
        StationCounts counts;
        DelayLine delayed;
        Cycle relaying_until;

        bool operator==(const Tap&) const = default;
        void visit_state(auto& visit) {
            visit("frame", frame);
            visit("sending_until", sending_until);
            visit("frames_sent", counts.frames_sent);
            visit("collisions", counts.collisions);
            visit("delayed", delayed);
            visit("relaying_until", relaying_until);
        }
    };

    Faults faults_;
    std::vector<Tap> taps_;
    Gateway gateway_;
    Tap gateway_tap_;
};

}  // namespace alto::ethernet
