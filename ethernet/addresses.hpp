#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ethernet/frame.hpp"

namespace alto::ethernet {

inline constexpr Host default_host{042};
inline constexpr Host server_host{1};

// As many as there are addresses that next_host gives.
inline constexpr std::size_t most_machines = 250;

// The following address, wrapping, that neither the hardware, the services nor a game has a use for.
Host next_host(Host host);

// Reads an octal address from 1 to 376.
std::optional<Host> parse_host(std::string_view octal);

// As Alto programs want it typed, like 0#42#. Network 0 is "this one".
std::string typed_address(Host host);

// Of a packet that is not empty.
inline Host destination_of(const Packet& packet) { return static_cast<Host>(packet.front() >> 8); }
inline Host source_of(const Packet& packet) { return static_cast<Host>(packet.front() & 0377); }

}  // namespace alto::ethernet
