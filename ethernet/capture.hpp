#pragma once

#include <memory>

#include "ethernet/frame.hpp"
#include "support/files.hpp"

struct pcap_dumper;

namespace alto::ethernet {

// A pcap file of link type 2, experimental Ethernet: packets high byte first, without CRC, stamped in emulated time.
class Capture {
public:
    explicit Capture(const Path& path);

    void add(const Frame& frame);

    // Lets readers see all that was added. Throws Error if the file did not take it.
    void flush();

private:
    Path path_;
    std::unique_ptr<pcap_dumper, void (*)(pcap_dumper*)> file_;
};

}  // namespace alto::ethernet
