#pragma once

#include "emulator/debugger/decoders/description.hpp"
#include "ethernet/frame.hpp"

// A decoder for each protocol. It is given a packet of at least two words, and returns nothing if that is not its
// own. The title of its first section sums the packet up.
namespace alto::debugger {

Description describe_pup(const ethernet::Packet& packet);
Description describe_trek(const ethernet::Packet& packet);
Description describe_dregs(const ethernet::Packet& packet);

}  // namespace alto::debugger
