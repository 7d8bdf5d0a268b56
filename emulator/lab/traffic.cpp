#include "emulator/lab/traffic.hpp"

#include <algorithm>

namespace alto::lab {

void Traffic::gather(std::span<const Seat> seats, Cycle since) {
    symbols_.clear();
    int senders = 0;
    for (std::size_t number = 0; number < seats.size(); ++number) {
        const Seat& seat = seats[number];
        if (seat.sent().empty()) continue;
        ++senders;
        const auto first = std::ranges::upper_bound(seat.sent(), since - seat.lag(), {}, &ethernet::Symbol::start);
        std::for_each(first, seat.sent().end(), [&](const ethernet::Symbol& symbol) {
            symbols_.push_back(
                {static_cast<ethernet::Station>(number), {symbol.start + seat.lag(), symbol.kind, symbol.value}});
        });
    }
    if (senders > 1)
        std::ranges::stable_sort(symbols_, {}, [](const ethernet::Arrival& sent) { return sent.symbol.start; });
}

void Traffic::carry(ethernet::Cable& cable, Cycle from, Cycle until, const ethernet::Cable::Deliver& deliver) {
    events_.clear();
    const auto run_gateway = [&](Cycle moment) {
        const std::ptrdiff_t earlier = std::ssize(events_);
        std::vector<ethernet::Cable::Setback> setbacks;
        for (ethernet::Frame& frame : cable.run_gateway(moment, deliver, &setbacks)) {
            const Cycle end = frame.start + ethernet::time_to_send(frame.packet.size());
            events_.push_back({CableEvent::Kind::frame, std::nullopt, frame.start, end, std::move(frame.packet)});
        }
        if (setbacks.empty()) return;
        for (ethernet::Cable::Setback& setback : setbacks) {
            events_.push_back({setback.collided ? CableEvent::Kind::collision : CableEvent::Kind::deferral,
                               std::nullopt, setback.from, setback.until, std::move(setback.sent)});
        }
        std::ranges::stable_sort(events_.begin() + earlier, events_.end(), {}, &CableEvent::until);
    };
    for (auto next = symbols_.begin(); from < until;) {
        const Cycle boundary = cable.delays_frames() ? ethernet::boundary_after(from) : never;
        from = std::min(boundary, until);
        for (; next != symbols_.end() && next->symbol.start <= from; ++next) {
            run_gateway(next->symbol.start - Cycles{1});
            const auto machine = static_cast<std::size_t>(next->source);
            const Cycle end = next->symbol.start;
            if (auto frame = cable.carry(next->source, next->symbol, deliver))
                events_.push_back({CableEvent::Kind::frame, machine, frame->start, end, std::move(frame->packet)});
            if (next->symbol.kind != ethernet::Symbol::Kind::jam) continue;
            const ethernet::Frame& attempt = cable.latest_frame(next->source);
            events_.push_back({CableEvent::Kind::collision, machine, attempt.start, end, attempt.packet});
        }
        run_gateway(from);
        if (from == boundary) cable.release_delayed(from, deliver);
    }
}

void Traffic::exchange(std::span<Seat> seats, ethernet::Cable& cable, Cycle from, Outside& outside) {
    gather(seats, from);
    carry(cable, from, seats.front().now(), [&](ethernet::Station listener, const ethernet::Arrival& arrival) {
        seats[static_cast<std::size_t>(listener)].hear(arrival);
    });
    for (std::size_t number = 0; number < seats.size(); ++number) seats[number].commit(number, outside);
    report(outside);
}

void Traffic::report(Outside& outside) const {
    for (const CableEvent& event : events_) {
        outside.cable_used(event);
        if (event.kind != CableEvent::Kind::frame) continue;
        const ethernet::Frame frame{event.from, event.packet};
        event.machine ? outside.frame_sent(frame) : outside.frame_imported(frame);
    }
}

}  // namespace alto::lab
