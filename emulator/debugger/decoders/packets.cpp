#include "emulator/debugger/decoders/packets.hpp"

#include <fmt/core.h>

#include "emulator/debugger/decoders/protocols.hpp"

namespace alto::debugger {
namespace {

constexpr std::size_t header_words = 2;
constexpr Word breath_of_life_type = 0602;

Description describe_contents(const ethernet::Packet& packet) {
    if (packet.size() < header_words) return {{"Too short to have a type"}};
    if (packet[1] == breath_of_life_type) return {{"Breath of life: a boot loader"}};
    for (const auto decoder : {describe_pup, describe_trek, describe_dregs}) {
        if (Description description = decoder(packet); !description.empty()) return description;
    }
    return {{fmt::format("Type {:o}", packet[1])}};
}

}  // namespace

Description describe_packet(const ethernet::Packet& packet) {
    Description description = describe_contents(packet);
    if (packet.size() < header_words) return description;
    const unsigned destination = bits<0, 7>(packet[0]);
    description.insert(description.begin(), {fmt::format("Ethernet: {} words", packet.size()),
                                             {{"from", fmt::format("{:o}", bits<8, 15>(packet[0]))},
                                              {"to", destination == 0 ? "everyone" : fmt::format("{:o}", destination)},
                                              {"type", fmt::format("{:o}", packet[1])}}});
    return description;
}

std::string summarise_packet(const ethernet::Packet& packet) {
    std::string contents = describe_contents(packet).front().title;
    if (packet.empty()) return contents;
    return fmt::format("{:o} > {:o}  {}", bits<8, 15>(packet[0]), bits<0, 7>(packet[0]), contents);
}

}  // namespace alto::debugger
