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
    completed_.clear();
    const auto run_gateway = [&](Cycle moment) {
        for (ethernet::Frame& frame : cable.run_gateway(moment, deliver))
            completed_.push_back({std::move(frame), true});
    };
    for (auto next = symbols_.begin(); from < until;) {
        const Cycle boundary = cable.delays_frames() ? ethernet::boundary_after(from) : never;
        from = std::min(boundary, until);
        for (; next != symbols_.end() && next->symbol.start <= from; ++next) {
            run_gateway(next->symbol.start - Cycles{1});
            if (auto frame = cable.carry(next->source, next->symbol, deliver))
                completed_.push_back({std::move(*frame)});
        }
        run_gateway(from);
        if (from == boundary) cable.release_delayed(from, deliver);
    }
}

void Traffic::report(Outside& outside) const {
    for (const Completed& done : completed_)
        done.imported ? outside.frame_imported(done.frame) : outside.frame_sent(done.frame);
}

}  // namespace alto::lab
