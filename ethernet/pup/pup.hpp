#pragma once

#include <optional>
#include <string>

#include "ethernet/frame.hpp"

namespace alto::pup {

inline constexpr Word pup_packet_type = 01000;
inline constexpr std::size_t most_pup_data = 532;

struct Port {
    std::uint8_t network = 0;  // 0 is "this one".
    Host host{};               // 0 is everyone.
    std::uint32_t socket = 0;

    auto operator<=>(const Port&) const = default;
};

// Xerox's internet datagram. What a type means depends on the socket.
struct Pup {
    std::uint8_t type = 0;
    std::uint32_t id = 0;
    Port destination;
    Port source;
    std::string data;
    char filler = 0;  // After data of odd length.

    bool operator==(const Pup&) const = default;
};

struct Received {
    Pup pup;
    bool damaged = false;  // Its checksum is wrong.
};

// With the Ethernet header, addressed to the Pup's own hosts.
ethernet::Packet encode(const Pup& pup);

// Nothing, if the packet is no Pup.
std::optional<Received> decode(const ethernet::Packet& packet);

// Six bytes, as in a header.
std::string port_bytes(const Port& port);
Port port_in(std::string_view bytes);

}  // namespace alto::pup
