#pragma once

#include <memory>

#include "ethernet/frame.hpp"
#include "support/files.hpp"

struct pcap_dumper;

namespace alto::ethernet {

// A pcap file of packets, high byte first, without CRC, stamped in emulated time.
class Capture {
public:
    enum class Link : std::uint8_t {
        experimental,  // Type 2: the packets alone. tcpdump refuses it.
        modern,        // Type 1: in Ethernet frames of type 0xBEEF, as ContrAlto sends them.
    };

    explicit Capture(const Path& path, Link link = Link::experimental);

    void add(const Frame& frame);

    // Lets readers see all that was added. Throws Error if the file did not take it.
    void flush();

private:
    Path path_;
    Link link_;
    std::unique_ptr<pcap_dumper, void (*)(pcap_dumper*)> file_;
};

}  // namespace alto::ethernet
