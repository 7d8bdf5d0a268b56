#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>

#include "ethernet/bridges/bridge.hpp"
#include "ethernet/bridges/interfaces.hpp"
#include "ethernet/libpcap.hpp"
#include "support/error.hpp"

namespace alto::bridges {
namespace {

using PcapHandle = std::unique_ptr<pcap_t, decltype(&pcap_close)>;

constexpr std::size_t header_size = 14;
constexpr std::size_t shortest_host_frame = 60;
constexpr int pcap_buffer_size = 8 * mebibyte;
constexpr int frames_per_turn = 64;

PcapHandle open_capture(const ethernet::Libpcap& pcap, const std::string& interface) {
    std::array<char, PCAP_ERRBUF_SIZE> message{};
    PcapHandle handle(pcap.create(interface.c_str(), message.data()), pcap.close);
    if (!handle) throw Error("{}", message.data());
    pcap.set_snaplen(handle.get(), header_size + receive_size);
    pcap.set_immediate_mode(handle.get(), 1);
    pcap.set_buffer_size(handle.get(), pcap_buffer_size);

    const int status = pcap.activate(handle.get());
    if (status == PCAP_ERROR_PERM_DENIED) {
        std::error_code unknown;
        throw Error("no right to capture; use udp:{}, or grant it: sudo setcap cap_net_raw=ep '{}'", interface,
                    std::filesystem::read_symlink("/proc/self/exe", unknown).string());
    }
    if (status < 0) throw Error("{}", status == PCAP_ERROR ? pcap.geterr(handle.get()) : pcap.statustostr(status));
    if (pcap.datalink(handle.get()) != DLT_EN10MB) throw Error("not an Ethernet interface; use udp:{}", interface);

    bpf_program filter{};
    const bool filtering = pcap.compile(handle.get(), &filter, "ether proto 0xbeef", 1, PCAP_NETMASK_UNKNOWN) == 0 &&
                           pcap.setfilter(handle.get(), &filter) == 0;
    pcap.freecode(&filter);
    if (!filtering) throw Error("{}", pcap.geterr(handle.get()));
    if (pcap.setnonblock(handle.get(), 1, message.data()) != 0) throw Error("{}", message.data());
    return handle;
}

class PcapBridge final : public Bridge {
public:
    PcapBridge(std::string interface, Mooring mooring)
        : interface_(std::move(interface)), mooring_(std::move(mooring)), readable_(mooring_.io) {
        open();
    }

    std::optional<Drop> send(std::string_view payload) override {
        if (!handle_) return Drop::link_down;
        std::string frame = header_ + std::string(payload);
        frame.resize(std::max(frame.size(), shortest_host_frame));
        if (pcap_.inject(handle_.get(), frame.data(), frame.size()) >= 0) return std::nullopt;
        if (errno == EAGAIN || errno == ENOBUFS) return Drop::overflow;
        close();
        return Drop::link_down;
    }

    void check() override {
        if (pcap_stat counts{}; handle_ && pcap_.stats(handle_.get(), &counts) == 0) {
            mooring_.meter->count_drop(Drop::overflow, counts.ps_drop - std::exchange(lost_by_system_, counts.ps_drop));
        }
        try {
            if (!handle_) open();
        } catch (const Error&) {
            return;  // The first cause stands, and the next check tries again.
        }
    }

private:
    // The source is the adapter's own address, as from IFS: Wi-Fi passes no other.
    void open() {
        const std::array<char, 6> source = find_interface(interface_).hardware_address;
        header_ = std::string(6, '\xff') + std::string(source.data(), source.size()) + "\xbe\xef";
        handle_ = open_capture(pcap_, interface_);
        lost_by_system_ = 0;
        readable_.assign(fcntl(pcap_.get_selectable_fd(handle_.get()), F_DUPFD_CLOEXEC, 0));
        mooring_.meter->set_trouble("");
        asio::post(mooring_.io, [this] { read(); });
    }

    void close() {
        mooring_.meter->set_trouble(pcap_.geterr(handle_.get()));
        readable_.close();
        handle_.reset();
    }

    void read() {
        for (int count = 0; handle_; ++count) {
            if (count == frames_per_turn) return asio::post(mooring_.io, [this] { read(); });
            pcap_pkthdr* header = nullptr;
            const u_char* bytes = nullptr;
            const int status = pcap_.next_ex(handle_.get(), &header, &bytes);
            if (status < 0) return close();
            if (status == 0) return wait();
            const std::string_view frame(reinterpret_cast<const char*>(bytes), header->caplen);
            mooring_.receive(frame.substr(std::min(header_size, frame.size())));
        }
    }

    void wait() {
        readable_.async_wait(asio::posix::stream_descriptor::wait_read, [this](std::error_code failure) {
            if (!failure) read();
        });
    }

    const ethernet::Libpcap& pcap_ = ethernet::Libpcap::load();
    std::string interface_;
    Mooring mooring_;
    std::string header_;
    PcapHandle handle_{nullptr, pcap_.close};
    asio::posix::stream_descriptor readable_;
    unsigned lost_by_system_ = 0;
};

}  // namespace

std::unique_ptr<Bridge> open_pcap_bridge(const std::string& interface, Mooring mooring) {
    return std::make_unique<PcapBridge>(interface, std::move(mooring));
}

}  // namespace alto::bridges
