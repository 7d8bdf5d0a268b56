#pragma once

#include "ethernet/frame.hpp"

namespace alto::pup {

// The packet that the boot microcode waits for, with our loader in it.
ethernet::Packet breath_of_life();

}  // namespace alto::pup
