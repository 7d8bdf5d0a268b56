#pragma once

#include <deque>
#include <optional>

#include "ethernet/signal.hpp"

namespace alto::ethernet {

// Time enough for a program to restart its receiver after a packet. Xerox's boot loader needs about half of it.
inline constexpr Cycles turnaround = std::chrono::milliseconds{1};

// With the start bit and the CRC.
constexpr Cycles time_to_send(std::size_t words) { return bit_time + static_cast<int>(words + 1) * word_time; }

// A packet from beyond the cable: from a bridge or a server.
struct Import {
    Cycle due;
    Cycles gap{};  // The least time after the import before it.
    Packet packet;

    bool operator==(const Import&) const = default;
    void visit_state(auto& visit) {
        visit("due", due);
        visit("gap", gap);
        visit("packet", packet);
    }
};

// The station that speaks for everything beyond the cable. It defers, collides and backs off as an Alto does.
class Gateway {
public:
    static constexpr Station station{0177775};
    static constexpr std::size_t capacity = 8192;

    // Refuses if it is full. Imports leave in the order in which they are due.
    bool add(Import import, Cycle now);

    void hear(const Arrival& arrival) { signal_.add(arrival); }

    // When the first packet that waits would start on a quiet cable.
    Cycle ready_at() const;

    // It drives nothing before this, whatever it hears.
    Cycle silent_until() const;

    // The next symbol that it drives, if that starts by `until`. It must have heard all that starts by then.
    std::optional<Symbol> run_until(Cycle until);

    bool operator==(const Gateway&) const = default;
    void visit_state(auto& visit) {
        visit("waiting", waiting_);
        visit("signal", signal_);
        visit("unexamined", unexamined_);
        visit("last_end", last_end_);
        visit("retry", retry_);
        visit("collisions", collisions_);
        visit("symbol_start", symbol_.start);
        visit("symbol_kind", symbol_.kind);
        visit("symbol_value", symbol_.value);
        visit("words_sent", words_sent_);
        visit.require(symbol_.kind <= Symbol::Kind::jam && (!sending() || !waiting_.empty()));
        visit.require(collisions_ < most_collisions);
    }

private:
    static constexpr std::uint8_t most_collisions = 16;

    bool sending() const { return symbol_.kind <= Symbol::Kind::crc; }
    Symbol next_symbol(Cycle now);
    void back_off(Cycle now);
    void finish(Cycle now);

    std::deque<Import> waiting_;
    Signal signal_;
    Cycle unexamined_{Cycles{1}};
    Cycle last_end_;
    Cycle retry_;
    std::uint8_t collisions_ = 0;  // Of the first that waits.
    Symbol symbol_;
    std::uint32_t words_sent_ = 0;
};

}  // namespace alto::ethernet
