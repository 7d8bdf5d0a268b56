#include "ethernet/cable.hpp"

#include <xxhash.h>

#include <array>

namespace alto::ethernet {
namespace {

constexpr Station relay{0177776};  // The sender of delayed frames.

// The luck of one frame on its way to one station. Hashing, unlike a generator, owes nothing to the order of asking.
class Luck {
public:
    Luck(const Faults& faults, Cycle start, Station source, Station listener)
        : faults_(faults), start_(start), source_(source), listener_(listener) {}

    bool cut_off() const {
        return std::ranges::any_of(faults_.partitions, [&](const Partition& partition) {
            return partition.separates(source_, listener_, start_);
        });
    }
    bool lost() const { return happens(faults_.loss, 1); }
    bool held() const { return happens(faults_.reorder, 2); }
    Cycles delay() const { return faults_.delay + Cycles{draw(3) % (faults_.jitter.count() + 1)}; }

private:
    std::uint64_t draw(std::int64_t purpose) const {
        const std::array key{cycle_number(start_), static_cast<std::int64_t>(source_),
                             static_cast<std::int64_t>(listener_), purpose};
        return XXH3_64bits_withSeed(key.data(), sizeof key, faults_.seed);
    }
    bool happens(Chance chance, std::int64_t purpose) const {
        return chance != Chance{} &&
               static_cast<Chance>(draw(purpose) % static_cast<unsigned>(Chance::certain)) < chance;
    }

    const Faults& faults_;
    Cycle start_;
    Station source_;
    Station listener_;
};

}  // namespace

std::optional<Frame> Cable::carry(Station source, const Symbol& symbol, const Deliver& deliver) {
    Tap& tap = source == Gateway::station ? gateway_tap_ : taps_.at(static_cast<std::size_t>(source));
    Frame& frame = tap.frame;
    const bool complete = symbol.kind == Symbol::Kind::end;
    tap.sending_until = symbol.finish();
    if (symbol.kind == Symbol::Kind::start_bit) frame = {symbol.start, {}};
    if (symbol.kind == Symbol::Kind::data && frame.packet.size() < longest_packet) frame.packet.push_back(symbol.value);
    if (symbol.kind == Symbol::Kind::jam) ++tap.counts.collisions;
    if (complete) ++tap.counts.frames_sent;

    // A frame that is lost or delayed still takes its turn on the cable, so contention stays real.
    const Symbol heard{symbol.start + propagation, symbol.kind, symbol.value};
    if (source != Gateway::station) gateway_.hear({source, heard});
    const bool all_alike = deliver.to_all_others && faults_.none();
    if (all_alike) deliver.to_all_others({source, heard});
    for (std::size_t number = 0; !all_alike && number < taps_.size(); ++number) {
        const auto listener = static_cast<Station>(number);
        const Luck luck(faults_, frame.start, source, listener);
        if (listener == source || luck.cut_off()) continue;
        deliver.to_one(listener, {source, heard, delays_frames() || luck.lost()});
        if (complete && delays_frames() && !luck.lost()) {
            taps_[number].delayed.add(std::max(frame.start + luck.delay(), heard.start), frame.packet, luck.held());
        }
    }
    return complete ? std::optional(frame) : std::nullopt;
}

std::vector<Frame> Cable::run_gateway(Cycle until, const Deliver& deliver, std::vector<Setback>* setbacks) {
    std::vector<Frame> frames;
    while (const std::optional<Symbol> symbol = gateway_.run_until(until)) {
        if (std::optional<Frame> frame = carry(Gateway::station, *symbol, deliver)) frames.push_back(std::move(*frame));
        if (setbacks == nullptr) continue;
        if (symbol->kind == Symbol::Kind::start_bit && gateway_.ready_at() < symbol->start)
            setbacks->push_back({false, gateway_.ready_at(), symbol->start});
        if (symbol->kind == Symbol::Kind::jam)
            setbacks->push_back({true, gateway_tap_.frame.start, symbol->start, gateway_tap_.frame.packet});
    }
    return frames;
}

void Cable::release_delayed(Cycle now, const Deliver& deliver) {
    for (std::size_t number = 0; number < taps_.size(); ++number) {
        Tap& tap = taps_[number];
        if (tap.delayed.empty() || now < std::max(tap.sending_until, tap.relaying_until) + propagation) continue;
        std::optional<Packet> packet = tap.delayed.take(now);
        if (!packet) continue;
        for (const Symbol& symbol : symbols_of({now + Cycles{1}, std::move(*packet)})) {
            deliver.to_one(static_cast<Station>(number), {relay, symbol});
            tap.relaying_until = symbol.finish();
        }
    }
}

}  // namespace alto::ethernet
