#include <fmt/core.h>

#include "emulator/debugger/decoders/protocols.hpp"
#include "ethernet/pup/pup.hpp"

namespace alto::debugger {
namespace {

struct PupKind {
    std::uint8_t type;
    std::uint32_t socket;  // At either end; 0 if the type means the same on all.
    std::string_view name;
};

constexpr std::array<PupKind, 33> pup_kinds{{
    {1, 0, "echo me"},
    {2, 0, "echo"},
    {3, 0, "bad echo"},
    {4, 0, "error"},
    {010, 0, "connection request"},
    {011, 0, "abort"},
    {012, 0, "end"},
    {013, 0, "end reply"},
    {020, 0, "stream data"},
    {021, 0, "stream data to acknowledge"},
    {022, 0, "stream acknowledgement"},
    {023, 0, "stream mark"},
    {024, 0, "stream interrupt"},
    {025, 0, "stream interrupt reply"},
    {026, 0, "stream mark to acknowledge"},
    {030, 0, "EFTP data"},
    {031, 0, "EFTP acknowledgement"},
    {032, 0, "EFTP end"},
    {033, 0, "EFTP abort"},
    {0200, 2, "routes request"},
    {0201, 2, "routes"},
    {0200, 4, "text time request"},
    {0201, 4, "text time"},
    {0206, 4, "time request"},
    {0207, 4, "time"},
    {0220, 4, "name lookup"},
    {0221, 4, "name reply"},
    {0222, 4, "lookup error"},
    {0223, 4, "address lookup"},
    {0224, 4, "address reply"},
    {0244, 4, "boot file request"},
    {0257, 4, "boot directory request"},
    {0260, 4, "boot directory"},
}};

std::string name_of_pup(const pup::Pup& pup) {
    for (const PupKind& kind : pup_kinds) {
        const bool here = kind.socket == 0 || kind.socket == pup.destination.socket || kind.socket == pup.source.socket;
        if (kind.type == pup.type && here) return std::string(kind.name);
    }
    return fmt::format("type {:o}", pup.type);
}

// As Alto programs write it.
std::string port_text(const pup::Port& port) {
    return fmt::format("{:o}#{:o}#{:o}", port.network, static_cast<unsigned>(port.host), port.socket);
}

}  // namespace

Description describe_pup(const ethernet::Packet& packet) {
    if (packet[1] != pup::pup_packet_type) return {};
    const std::optional<pup::Received> received = pup::decode(packet);
    if (!received) return {{"Pup with a wrong length"}};
    const pup::Pup& pup = received->pup;
    Section section{fmt::format("Pup {}{}", name_of_pup(pup), received->damaged ? ", damaged" : ""),
                    {{"from", port_text(pup.source)},
                     {"to", port_text(pup.destination)},
                     {"type", fmt::format("{:o}", pup.type)},
                     {"ID", fmt::format("{:o}", pup.id)},
                     {"checksum", received->damaged ? "wrong" : "good"}}};
    if (!pup.data.empty())
        section.details.push_back({"data", fmt::format("{} bytes: {}", pup.data.size(), quoted_text(pup.data))});
    return {section};
}

}  // namespace alto::debugger
