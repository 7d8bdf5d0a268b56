#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "ethernet/bridges/status.hpp"
#include "ethernet/frame.hpp"

namespace alto::bridges {

// In words. Palo stops receiving for good after a longer one.
inline constexpr std::size_t longest_bridged_packet = 510;

// Names one of our processes, for as long as it runs.
enum class Origin : std::uint64_t {};

// What we put after the packet's words, where other emulators do not look.
struct Trailer {
    enum class Kind : std::uint8_t {
        frame,    // Sent on the origin's cable.
        foreign,  // Heard with no trailer by the origin, and passed on.
        probe,    // The addresses that the origin would like.
        claim,    // The addresses that it has.
    };

    Kind kind = Kind::frame;
    std::uint8_t hops = 0;  // How often it has been passed from one bridge to another.
    Origin origin{};
    std::uint32_t sequence = 0;
    Cycle start;  // On the origin's clock.

    bool operator==(const Trailer&) const = default;
};

// A packet as every transport carries it: the count of its words, then the words, all high byte first.
struct Envelope {
    ethernet::Packet packet;
    std::optional<Trailer> trailer;

    bool operator==(const Envelope&) const = default;
};

// Why a packet of this many words cannot be bridged, if so.
std::optional<Drop> fault_of_length(std::size_t words);

std::string encode(const Envelope& envelope);
std::variant<Envelope, Drop> decode(std::string_view payload);

}  // namespace alto::bridges
