#include "ethernet/pup/pup.hpp"

#include <bit>

#include "support/big_endian.hpp"

namespace alto::pup {
namespace {

constexpr std::size_t ethernet_header_words = 2;
constexpr std::size_t pup_overhead = 22;  // In bytes: the header and the checksum.
constexpr std::size_t port_size = 6;
constexpr Word no_checksum = all_ones;

Word checksum_of(std::span<const Word> words) {
    Word sum = 0;
    for (const Word value : words) {
        const unsigned wide = sum + value;
        sum = std::rotl(word(wide + (wide >> 16)), 1);
    }
    return sum == no_checksum ? 0 : sum;
}

}  // namespace

std::string port_bytes(const Port& port) {
    std::string bytes{static_cast<char>(port.network), static_cast<char>(port.host)};
    put_number(bytes, port.socket, 4);
    return bytes;
}

Port port_in(std::string_view bytes) {
    return {static_cast<std::uint8_t>(take_number(bytes, 1)), static_cast<Host>(take_number(bytes, 1)),
            static_cast<std::uint32_t>(take_number(bytes, 4))};
}

ethernet::Packet encode(const Pup& pup) {
    std::string bytes{static_cast<char>(pup.destination.host), static_cast<char>(pup.source.host)};
    put_number(bytes, pup_packet_type, 2);
    put_number(bytes, pup_overhead + pup.data.size(), 2);
    put_number(bytes, pup.type, 2);
    put_number(bytes, pup.id, 4);
    bytes += port_bytes(pup.destination) + port_bytes(pup.source) + pup.data;
    if (bytes.size() % 2 != 0) bytes += pup.filler;

    ethernet::Packet packet = words_of(bytes);
    packet.push_back(checksum_of(std::span(packet).subspan(ethernet_header_words)));
    return packet;
}

std::optional<Received> decode(const ethernet::Packet& packet) {
    if (packet.size() <= ethernet_header_words || packet[1] != pup_packet_type) return std::nullopt;
    const std::size_t length = packet[ethernet_header_words];
    const std::size_t word_count = (length + 1) / 2;
    if (length < pup_overhead || length > pup_overhead + most_pup_data ||
        packet.size() < ethernet_header_words + word_count) {
        return std::nullopt;
    }
    const std::span<const Word> words = std::span(packet).subspan(ethernet_header_words, word_count);

    const std::string bytes = bytes_of(words);
    std::string_view rest = std::string_view{bytes}.substr(3);
    Pup pup{.type = static_cast<std::uint8_t>(take_number(rest, 1)),
            .id = static_cast<std::uint32_t>(take_number(rest, 4)),
            .destination = port_in(rest),
            .source = port_in(rest.substr(port_size)),
            .data = std::string(rest.substr(2 * port_size, length - pup_overhead))};
    if (length % 2 != 0) pup.filler = rest[2 * port_size + pup.data.size()];
    return Received{pup, words.back() != no_checksum && words.back() != checksum_of(words.first(word_count - 1))};
}

}  // namespace alto::pup
