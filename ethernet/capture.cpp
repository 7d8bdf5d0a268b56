#include "ethernet/capture.hpp"

#include <array>
#include <cerrno>
#include <cstring>

#include "ethernet/addresses.hpp"
#include "ethernet/cable.hpp"
#include "ethernet/libpcap.hpp"
#include "support/big_endian.hpp"
#include "support/error.hpp"

namespace alto::ethernet {
namespace {

constexpr std::size_t modern_header_words = 8;

// To everyone, from 00:00:AA:01:02:host; then the type, and the count of words.
std::array<Word, modern_header_words> modern_header(const Packet& packet) {
    const Host source = packet.empty() ? Host{} : source_of(packet);
    return {all_ones, all_ones,           all_ones, 0, 0xAA01, word(0x0200 | static_cast<unsigned>(source)),
            0xBEEF,   word(packet.size())};
}

}  // namespace

Capture::Capture(const Path& path, Link link) : path_(path), link_(link), file_(nullptr, Libpcap::load().dump_close) {
    const Libpcap& pcap = Libpcap::load();
    const std::unique_ptr<pcap_t, void (*)(pcap_t*)> format(
        pcap.open_dead(link == Link::modern ? DLT_EN10MB : DLT_EN3MB, 2 * (longest_packet + modern_header_words)),
        pcap.close);
    file_.reset(pcap.dump_open(format.get(), path.c_str()));
    if (!file_) throw Error("cannot write the capture file {}", pcap.geterr(format.get()));
    flush();
}

void Capture::add(const Frame& frame) {
    std::string bytes;
    if (link_ == Link::modern) bytes += bytes_of(modern_header(frame.packet));
    bytes += bytes_of(frame.packet);
    const std::int64_t time = std::chrono::floor<std::chrono::microseconds>(frame.start.time_since_epoch()).count();
    const auto size = static_cast<bpf_u_int32>(bytes.size());
    const pcap_pkthdr header{{time / 1'000'000, time % 1'000'000}, size, size};
    Libpcap::load().dump(reinterpret_cast<u_char*>(file_.get()), &header,
                         reinterpret_cast<const u_char*>(bytes.data()));
}

void Capture::flush() {
    const Libpcap& pcap = Libpcap::load();
    if (pcap.dump_flush(file_.get()) != 0 || ferror(pcap.dump_file(file_.get())) != 0) {
        throw Error("{}: cannot write: {}", path_.string(), std::strerror(errno));
    }
}

}  // namespace alto::ethernet
