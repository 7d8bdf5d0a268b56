#include "ethernet/bridges/envelope.hpp"

#include "support/big_endian.hpp"

namespace alto::bridges {
namespace {

// A later version may add fields at the end, or kinds.
constexpr std::string_view trailer_mark = "Alt1";
constexpr std::size_t trailer_size = 24;

}  // namespace

std::optional<Drop> fault_of_length(std::size_t words) {
    if (words == 0) return Drop::malformed;
    return words > longest_bridged_packet ? std::optional(Drop::oversized) : std::nullopt;
}

std::string encode(const Envelope& envelope) {
    std::string bytes;
    put_number(bytes, envelope.packet.size(), 2);
    bytes += bytes_of(envelope.packet);
    if (const std::optional<Trailer>& trailer = envelope.trailer) {
        bytes += trailer_mark;
        put_number(bytes, static_cast<std::uint8_t>(trailer->kind), 1);
        put_number(bytes, trailer->hops, 1);
        put_number(bytes, static_cast<std::uint64_t>(trailer->origin), 8);
        put_number(bytes, trailer->sequence, 4);
        put_number(bytes, cycle_number(trailer->start), 6);
    }
    return bytes;
}

std::variant<Envelope, Drop> decode(std::string_view payload) {
    if (payload.size() < 2) return Drop::malformed;
    const std::size_t words = take_number(payload, 2);
    if (const std::optional<Drop> fault = fault_of_length(words)) return *fault;
    if (payload.size() < 2 * words) return Drop::malformed;

    Envelope envelope{words_of(payload.substr(0, 2 * words))};
    payload.remove_prefix(2 * words);
    if (payload.size() < trailer_size || !payload.starts_with(trailer_mark)) return envelope;

    payload.remove_prefix(trailer_mark.size());
    envelope.trailer = {.kind = static_cast<Trailer::Kind>(take_number(payload, 1)),
                        .hops = static_cast<std::uint8_t>(take_number(payload, 1)),
                        .origin = Origin{take_number(payload, 8)},
                        .sequence = static_cast<std::uint32_t>(take_number(payload, 4)),
                        .start = Cycle{Cycles{take_number(payload, 6)}}};
    if (envelope.trailer->kind > Trailer::Kind::claim) return Drop::malformed;
    return envelope;
}

}  // namespace alto::bridges
