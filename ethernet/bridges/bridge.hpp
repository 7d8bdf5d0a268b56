#pragma once

#include <asio/io_context.hpp>
#include <functional>
#include <memory>

#include "ethernet/bridges/options.hpp"
#include "ethernet/bridges/status.hpp"

namespace alto::bridges {

// More than the longest envelope. A longer payload may be cut to this.
inline constexpr std::size_t receive_size = 1500;

// What a bridge is given by the hub.
struct Mooring {
    asio::io_context& io;
    std::shared_ptr<Meter> meter;
    std::function<void(std::string_view payload)> receive;  // Only on the thread that runs `io`.
};

// Carries payloads to everyone else on one transport, and knows nothing of what is in them. It is used on the thread
// that runs its mooring's `io`, never blocks that thread, and is destroyed after `io` has stopped.
class Bridge {
public:
    virtual ~Bridge() = default;

    // Returns why not, if it can tell at once.
    virtual std::optional<Drop> send(std::string_view payload) = 0;

    // Called about once a second.
    virtual void check() {}
};

// Each throws Error, with a text that is to follow the route's name.
std::unique_ptr<Bridge> open_local_bridge(Mooring mooring);
std::unique_ptr<Bridge> open_udp_bridge(const std::string& interface, Mooring mooring);
std::unique_ptr<Bridge> open_pcap_bridge(const std::string& interface, Mooring mooring);
std::unique_ptr<Bridge> open_nats_bridge(const Route& route, const BridgeOptions& options, Mooring mooring);

}  // namespace alto::bridges
