#pragma once

#include <memory>

#include "ethernet/bridges/claims.hpp"
#include "ethernet/bridges/options.hpp"

namespace alto::bridges {

struct Delivery {
    ethernet::Packet packet;
    Trailer trailer;
    HostTime arrived;
    std::size_t bridge = 0;
};

// A process's bridges, joined to each other and to its cable. A thread of its own passes frames between them and
// defends its addresses, even while the machines are paused. Only the constructor and `claim` ever wait for the
// network.
class Hub {
public:
    explicit Hub(const BridgeOptions& options);  // Throws Error, naming the bridge that cannot open.
    ~Hub();

    // Returns an address for each wish, in place of any claimed before. It waits for objections only if a wish is
    // movable. Throws Error if too few are free.
    std::vector<Host> claim(std::vector<AddressWish> wishes);

    void send(const ethernet::Frame& frame);

    // What has arrived since the last call, each frame once and none of our own.
    std::vector<Delivery> take_deliveries();
    void count_drop(const Delivery& delivery, Drop reason);

    // Lines for the user, about clashing addresses and bridges that fail or recover.
    std::vector<std::string> take_notices();
    std::vector<BridgeStatus> status() const;

private:
    class Exchange;
    std::unique_ptr<Exchange> exchange_;
};

}  // namespace alto::bridges
