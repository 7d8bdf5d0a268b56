#pragma once

#include "emulator/debugger/decoders/description.hpp"
#include "ethernet/frame.hpp"

// Any words at all are safe to decode: what cannot be read is said to be so.
namespace alto::debugger {

// The Ethernet header, then what the packet's protocol holds, if it is known.
Description describe_packet(const ethernet::Packet& packet);

// One line, such as "42 > 0  Pup time request".
std::string summarise_packet(const ethernet::Packet& packet);

}  // namespace alto::debugger
