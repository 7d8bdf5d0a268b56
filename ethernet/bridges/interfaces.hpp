#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace alto::bridges {

struct HostInterface {
    unsigned index = 0;
    std::array<char, 6> hardware_address{};
    std::optional<std::uint32_t> broadcast_address;  // Of its first IPv4 subnet.

    bool operator==(const HostInterface&) const = default;
};

// By name.
std::map<std::string, HostInterface> host_interfaces();

// Like "eth0, lo".
std::string list_interfaces();

// Throws Error, naming those that there are, if the host has no such interface.
HostInterface find_interface(const std::string& name);

}  // namespace alto::bridges
