#include "emulator/lab/boot_watch.hpp"

namespace alto::lab {
namespace {

constexpr Word display_list_address = 0420;
constexpr Cycles patience = std::chrono::seconds{8};

std::optional<std::string> diagnose(const Machine& machine, Cycles waited, bool from_network) {
    if (from_network) {
        if (waited < patience) return std::nullopt;
        if (!machine.switches.down(Key::bs)) return "has asked for its boot file, and has shown nothing since";
        return "is waiting for a network boot, and no server has answered";
    }
    const std::optional<media::Pack>& pack = machine.disk.drives().pack(0);
    if (!pack) return "has no bootable pack in drive 0; open a .dsk image, or name one after 'alto run'";
    if (pack->sector({}).data == media::Sector{}.data)
        return "has a pack in drive 0 that is not bootable: its first sector is empty";
    if (waited < patience) return std::nullopt;
    return "has shown nothing since it was started, so the pack in drive 0 may not be bootable on this model";
}

}  // namespace

std::optional<std::string> BootWatch::look_at(const Seat& seat) {
    const Machine& machine = seat.machine();
    if (done_ || !seat.running()) return std::nullopt;
    if (!since_) since_ = machine.now;
    from_network_ |= machine.switches.down(Key::bs);

    // The boot microcode needs a moment to clear the display list that was there before.
    const Cycles waited = machine.now - *since_;
    if (waited < frame_time) return std::nullopt;
    const bool showing = machine.peek(location(display_list_address)) != 0;
    std::optional<std::string> hint = showing ? std::nullopt : diagnose(machine, waited, from_network_);
    done_ = showing || hint;
    return hint;
}

}  // namespace alto::lab
