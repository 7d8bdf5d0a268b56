#include "ethernet/bridges/interfaces.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <netpacket/packet.h>

#include <cstring>
#include <memory>

#include "support/error.hpp"

namespace alto::bridges {
namespace {

std::uint32_t ipv4_of(const sockaddr* address) {
    return ntohl(reinterpret_cast<const sockaddr_in*>(address)->sin_addr.s_addr);
}

void note_address(const ifaddrs& entry, HostInterface& interface) {
    if (interface.index == 0) interface.index = if_nametoindex(entry.ifa_name);
    if (entry.ifa_addr == nullptr) return;
    if (entry.ifa_addr->sa_family == AF_PACKET) {
        std::memcpy(interface.hardware_address.data(), reinterpret_cast<const sockaddr_ll*>(entry.ifa_addr)->sll_addr,
                    interface.hardware_address.size());
    } else if (entry.ifa_addr->sa_family == AF_INET && !interface.broadcast_address) {
        // A subnet of one or two addresses has no broadcast address of its own.
        const std::uint32_t host_part = ~ipv4_of(entry.ifa_netmask);
        interface.broadcast_address = host_part <= 1 ? INADDR_BROADCAST : ipv4_of(entry.ifa_addr) | host_part;
    }
}

}  // namespace

std::map<std::string, HostInterface> host_interfaces() {
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0) throw Error("cannot list the interfaces: {}", std::strerror(errno));
    const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> list(first, freeifaddrs);

    std::map<std::string, HostInterface> interfaces;
    for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
        note_address(*entry, interfaces[entry->ifa_name]);
    }
    return interfaces;
}

std::string list_interfaces() {
    std::string names;
    for (const auto& interface : host_interfaces()) names += (names.empty() ? "" : ", ") + interface.first;
    return names;
}

HostInterface find_interface(const std::string& name) {
    std::map<std::string, HostInterface> interfaces = host_interfaces();
    if (!interfaces.contains(name)) throw Error("no such interface; this computer has {}", list_interfaces());
    return interfaces[name];
}

}  // namespace alto::bridges
