#include <linux/sock_diag.h>

#include <asio/ip/udp.hpp>

#include "ethernet/bridges/bridge.hpp"
#include "ethernet/bridges/interfaces.hpp"
#include "support/error.hpp"

namespace alto::bridges {
namespace {

using Udp = asio::ip::udp;

// At both ends, since IFS ignores datagrams from any other.
constexpr std::uint16_t udp_port = 42424;

// The system gives as much of this as it allows.
constexpr int udp_buffer_size = 4 * mebibyte;

class UdpBridge final : public Bridge {
public:
    UdpBridge(std::string name, Mooring mooring)
        : name_(std::move(name)), mooring_(std::move(mooring)), socket_(mooring_.io) {
        open(find_interface(name_));
    }

    std::optional<Drop> send(std::string_view payload) override {
        if (!socket_.is_open()) return Drop::link_down;
        std::error_code failure;
        socket_.send_to(asio::buffer(payload), everyone_, 0, failure);
        if (failure == asio::error::would_block) return Drop::overflow;
        mooring_.meter->set_trouble(failure ? failure.message() : "");
        return failure ? std::optional(Drop::link_down) : std::nullopt;
    }

    // An adapter that is plugged in again has a new index, and one on another network a new broadcast address.
    void check() override {
        count_losses();
        try {
            const HostInterface now = find_interface(name_);
            if (now != interface_ || !socket_.is_open()) open(now);
        } catch (const std::runtime_error& error) {
            socket_.close();
            mooring_.meter->set_trouble(error.what());
        }
    }

private:
    void open(const HostInterface& interface) {
        const std::optional<std::uint32_t> broadcast = interface.broadcast_address;
        if (!broadcast) throw Error("the interface has no IPv4 address; give it one, or use pcap:{}", name_);
        everyone_ = {asio::ip::address_v4(*broadcast), udp_port};

        socket_ = Udp::socket(mooring_.io, Udp::v4());
        if (setsockopt(socket_.native_handle(), SOL_SOCKET, SO_BINDTODEVICE, name_.c_str(),
                       static_cast<socklen_t>(name_.size())) != 0) {
            throw Error("cannot listen on that interface alone: {}", std::strerror(errno));
        }
        socket_.set_option(Udp::socket::reuse_address(true));
        socket_.set_option(Udp::socket::broadcast(true));
        socket_.set_option(Udp::socket::receive_buffer_size(udp_buffer_size));
        socket_.set_option(Udp::socket::send_buffer_size(udp_buffer_size));
        socket_.non_blocking(true);
        std::error_code failure;
        socket_.bind({Udp::v4(), udp_port}, failure);
        if (failure) {
            throw Error("cannot use port {}: {}; ContrAlto and IFS do not share it, so run them on another computer",
                        udp_port, failure.message());
        }
        interface_ = interface;
        lost_by_system_ = 0;
        read(++openings_);
    }

    // A read that was under way on an earlier socket must not go on beside this one's.
    void read(unsigned opening) {
        socket_.async_receive(asio::buffer(read_), [this, opening](std::error_code failure, std::size_t size) {
            if (opening != openings_ || !socket_.is_open()) return;
            if (!failure) mooring_.receive({read_.data(), size});
            read(opening);
        });
    }

    void count_losses() {
        std::array<std::uint32_t, SK_MEMINFO_VARS> facts{};
        socklen_t size = sizeof facts;
        if (getsockopt(socket_.native_handle(), SOL_SOCKET, SO_MEMINFO, facts.data(), &size) != 0) return;
        const std::uint32_t lost = facts[SK_MEMINFO_DROPS];
        mooring_.meter->count_drop(Drop::overflow, lost - std::exchange(lost_by_system_, lost));
    }

    std::string name_;
    Mooring mooring_;
    HostInterface interface_;
    Udp::socket socket_;
    Udp::endpoint everyone_;
    unsigned openings_ = 0;
    std::array<char, receive_size> read_{};
    std::uint32_t lost_by_system_ = 0;
};

}  // namespace

std::unique_ptr<Bridge> open_udp_bridge(const std::string& interface, Mooring mooring) {
    return std::make_unique<UdpBridge>(interface, std::move(mooring));
}

}  // namespace alto::bridges
