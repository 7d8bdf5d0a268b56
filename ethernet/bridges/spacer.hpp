#pragma once

#include "ethernet/bridges/envelope.hpp"
#include "ethernet/gateway.hpp"

namespace alto::bridges {

// Decides when bridged frames go on the cable. An Alto hears nothing until its program has restarted the receiver, so
// frames must not come closer together than they were sent, however the host's network bunches them.
class Spacer {
public:
    // The most that a frame is held back, beyond the turnaround time, to follow the one before as it did when sent.
    static constexpr Cycles longest_hold = std::chrono::milliseconds{1};

    // Returns nothing if the cable could not take the frame within longest_wait.
    std::optional<ethernet::Import> place(ethernet::Packet packet, const Trailer& trailer, Cycle arrival);

private:
    Cycle free_from_;  // When the last frame placed will end.
    std::optional<Origin> last_origin_;
    Cycle last_sent_end_;  // On its origin's clock.
};

}  // namespace alto::bridges
