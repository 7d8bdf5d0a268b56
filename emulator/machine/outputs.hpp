#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "emulator/machine/disk_drives.hpp"
#include "emulator/machine/ethernet_interface.hpp"
#include "emulator/machine/picture.hpp"
#include "emulator/machine/tripwires.hpp"

namespace alto {

// Everything that leaves a machine. Whoever runs it takes these events and decides what becomes of them.
struct Outputs {
    Picture picture;
    std::vector<SectorWrite> sector_writes;
    EthernetOutput ethernet;

    // STARTF with one of the two bits that no device uses, which is how a guest talks to a script. The engine stops
    // straight after it.
    static constexpr Word host_call_bits = 060000;
    std::optional<Word> host_call;

    std::shared_ptr<const Tripwires> tripwires;
    Cycle tripped = never;  // The earliest, by the machine's own clock, until somebody clears it.
};

}  // namespace alto
