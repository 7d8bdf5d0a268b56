#include "ethernet/gateway.hpp"

#include <xxhash.h>

#include <algorithm>

namespace alto::ethernet {
namespace {

// The microcode's: it counts wakeups of the refresh task, up to 255 of them.
constexpr Cycles backoff_slot{224};
constexpr int backoff_bits = 8;

// Long enough for carrier to drop.
constexpr Cycles least_gap = 4 * bit_time;

}  // namespace

bool Gateway::add(Import import, Cycle now) {
    if (waiting_.size() >= capacity) return false;
    import.due = std::max(import.due, now + Cycles{1});
    const auto place = std::ranges::upper_bound(waiting_, import.due, {}, &Import::due);
    waiting_.insert(place, std::move(import));
    return true;
}

Cycle Gateway::ready_at() const {
    if (waiting_.empty()) return never;
    const Import& first = waiting_.front();
    return std::max({retry_, first.due, last_end_ + std::max(first.gap, least_gap)});
}

Cycle Gateway::silent_until() const { return std::max(unexamined_, ready_at()); }

std::optional<Symbol> Gateway::run_until(Cycle until) {
    Cycle event = sending() ? std::min(symbol_.finish(), signal_.collision_noticed(symbol_)) : silent_until();
    if (!sending() && event <= until) event = signal_.first_without_carrier(event, Signal::Ear::transmitter);
    if (event <= until) return symbol_ = next_symbol(event);
    unexamined_ = until + Cycles{1};
    signal_.forget_before(until - 2 * word_time);
    return std::nullopt;
}

Symbol Gateway::next_symbol(Cycle now) {
    if (!sending()) {
        words_sent_ = 0;
        return {now, Symbol::Kind::start_bit};
    }
    if (signal_.collision_noticed(symbol_) <= now) {
        back_off(now);
        return {now, Symbol::Kind::jam};
    }
    if (symbol_.kind == Symbol::Kind::crc) {
        finish(now);
        return {now, Symbol::Kind::end};
    }
    const Packet& packet = waiting_.front().packet;
    if (words_sent_ < packet.size()) return {now, Symbol::Kind::data, packet[words_sent_++]};
    return {now, Symbol::Kind::crc, crc_of(packet)};
}

void Gateway::back_off(Cycle now) {
    const std::uint64_t mask = (1U << std::min<int>(++collisions_, backoff_bits)) - 1;
    retry_ = now + word_time + static_cast<int>(XXH3_64bits(&now, sizeof now) & mask) * backoff_slot;
    if (collisions_ == most_collisions) finish(now);
}

void Gateway::finish(Cycle now) {
    waiting_.pop_front();
    collisions_ = 0;
    last_end_ = now;
}

}  // namespace alto::ethernet
