#pragma once

#include <pcap/pcap.h>

namespace alto::ethernet {

// libpcap is loaded when first needed, so that all else runs without it. Each member is the function pcap_MEMBER.
class Libpcap {
public:
    // Throws Error, saying which features are off, if the library is not installed.
    static const Libpcap& load();

private:
    struct Symbol {
        void* address;

        template <typename Function>
        operator Function*() const {
            return reinterpret_cast<Function*>(address);
        }
    };

    explicit Libpcap(void* library) : library_(library) {}
    Symbol find(const char* name) const;

    void* library_;

public:
    decltype(&pcap_activate) activate = find("pcap_activate");
    decltype(&pcap_close) close = find("pcap_close");
    decltype(&pcap_compile) compile = find("pcap_compile");
    decltype(&pcap_create) create = find("pcap_create");
    decltype(&pcap_datalink) datalink = find("pcap_datalink");
    decltype(&pcap_dump) dump = find("pcap_dump");
    decltype(&pcap_dump_close) dump_close = find("pcap_dump_close");
    decltype(&pcap_dump_file) dump_file = find("pcap_dump_file");
    decltype(&pcap_dump_flush) dump_flush = find("pcap_dump_flush");
    decltype(&pcap_dump_open) dump_open = find("pcap_dump_open");
    decltype(&pcap_freecode) freecode = find("pcap_freecode");
    decltype(&pcap_get_selectable_fd) get_selectable_fd = find("pcap_get_selectable_fd");
    decltype(&pcap_geterr) geterr = find("pcap_geterr");
    decltype(&pcap_inject) inject = find("pcap_inject");
    decltype(&pcap_next_ex) next_ex = find("pcap_next_ex");
    decltype(&pcap_open_dead) open_dead = find("pcap_open_dead");
    decltype(&pcap_set_buffer_size) set_buffer_size = find("pcap_set_buffer_size");
    decltype(&pcap_set_immediate_mode) set_immediate_mode = find("pcap_set_immediate_mode");
    decltype(&pcap_set_snaplen) set_snaplen = find("pcap_set_snaplen");
    decltype(&pcap_setfilter) setfilter = find("pcap_setfilter");
    decltype(&pcap_setnonblock) setnonblock = find("pcap_setnonblock");
    decltype(&pcap_stats) stats = find("pcap_stats");
    decltype(&pcap_statustostr) statustostr = find("pcap_statustostr");
};

}  // namespace alto::ethernet
