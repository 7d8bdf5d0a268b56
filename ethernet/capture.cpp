#include "ethernet/capture.hpp"

#include <pcap/pcap.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "ethernet/cable.hpp"
#include "support/error.hpp"

namespace alto::ethernet {

Capture::Capture(const Path& path) : path_(path), file_(nullptr, pcap_dump_close) {
    const std::unique_ptr<pcap_t, void (*)(pcap_t*)> format(pcap_open_dead(DLT_EN3MB, 2 * longest_packet), pcap_close);
    file_.reset(pcap_dump_open(format.get(), path.c_str()));
    if (!file_) throw Error("cannot write the capture file {}", pcap_geterr(format.get()));
    flush();
}

void Capture::add(const Frame& frame) {
    Packet high_byte_first(frame.packet.size() + 1);  // Never empty, for fwrite's sake.
    std::ranges::transform(frame.packet, high_byte_first.begin(), swap_bytes);
    const std::int64_t time = std::chrono::floor<std::chrono::microseconds>(frame.start.time_since_epoch()).count();
    const auto size = static_cast<bpf_u_int32>(2 * frame.packet.size());
    const pcap_pkthdr header{{time / 1'000'000, time % 1'000'000}, size, size};
    pcap_dump(reinterpret_cast<u_char*>(file_.get()), &header, reinterpret_cast<const u_char*>(high_byte_first.data()));
}

void Capture::flush() {
    if (pcap_dump_flush(file_.get()) != 0 || ferror(pcap_dump_file(file_.get())) != 0) {
        throw Error("{}: cannot write: {}", path_.string(), std::strerror(errno));
    }
}

}  // namespace alto::ethernet
