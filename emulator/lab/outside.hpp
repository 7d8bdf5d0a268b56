#pragma once

#include <optional>

#include "emulator/lab/action.hpp"
#include "emulator/lab/cable_event.hpp"

namespace alto::lab {

// A lab touches no file. What must reach the host goes through here, and by default goes nowhere.
// Machines are numbered from 0, in the lab's order.
class Outside {
public:
    virtual ~Outside() = default;

    virtual void sector_written(std::size_t /*machine*/, const SectorWrite& /*write*/) {}
    virtual void frame_sent(const ethernet::Frame& /*frame*/) {}
    virtual void frame_imported(const ethernet::Frame& /*frame*/) {}  // The gateway has sent it.
    virtual void cable_used(const CableEvent& /*event*/) {}

    // Returns what the drive holds afterwards.
    virtual std::optional<media::Pack> swap_pack(std::size_t /*machine*/, Host /*host*/, const ChangePack& /*change*/) {
        return std::nullopt;
    }
};

}  // namespace alto::lab
