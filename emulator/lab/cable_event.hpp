#pragma once

#include <optional>

#include "ethernet/frame.hpp"

namespace alto::lab {

// One station's use of the cable.
struct CableEvent {
    enum class Kind : std::uint8_t {
        frame,      // Sent whole.
        collision,  // From its start bit until it jammed.
        deferral,   // Ready to send, and waiting for carrier to drop.
    };

    Kind kind = Kind::frame;
    std::optional<std::size_t> machine;  // Or the gateway.
    Cycle from;
    Cycle until;
    ethernet::Packet packet;  // As much as was sent.
};

}  // namespace alto::lab
