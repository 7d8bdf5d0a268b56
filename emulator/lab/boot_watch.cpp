#include "emulator/lab/boot_watch.hpp"

#include <fmt/core.h>

#include "emulator/machine/reserved_words.hpp"
#include "toolchain/image/image.hpp"

namespace alto::lab {
namespace {

constexpr Cycles patience = std::chrono::seconds{8};

bool holds_program(const media::Pack& pack, Word address) {
    const std::optional<media::SectorIndex> index = media::sector_at(address);
    return index && pack.holds(*index) && pack.sector(*index).data != media::Sector{}.data;
}

std::optional<std::string> diagnose(const Machine& machine, Word boot_keys, Cycles waited) {
    if (bit<15>(boot_keys)) {  // BS, which asks for the network.
        if (waited < patience) return std::nullopt;
        if (!machine.switches.down(Key::bs)) return "has asked for its boot file, and has shown nothing since";
        return "is waiting for a network boot, and no server has answered; --serve DIR starts one";
    }
    const unsigned unit = bits<14, 14>(boot_keys);
    const std::optional<media::Pack>& pack = machine.disk.drives().pack(unit);
    if (!pack)
        return fmt::format("has no bootable pack in drive {}; open a .dsk image, or name one after 'alto run'", unit);
    if (!holds_program(*pack, boot_keys)) {
        return fmt::format("has a pack in drive {} that is not bootable: there is nothing at disk address {:o}", unit,
                           boot_keys);
    }
    if (waited < patience) return std::nullopt;
    return fmt::format(
        "has shown nothing since it was started, so the pack in drive {} may not be bootable on this model", unit);
}

}  // namespace

bool runs_our_program(const Machine& machine) {
    constexpr std::size_t room_for_block = 32;
    std::array<Word, room_for_block> block{};
    Word address = toolchain::memory_map::parameter_block;
    for (Word& value : block) value = machine.peek(location(address++));
    return toolchain::set_parameters(block, {});
}

std::optional<std::string> BootWatch::look_at(const Seat& seat) {
    const Machine& machine = seat.machine();
    if (done_ || !seat.running()) return std::nullopt;
    if (!since_) since_ = machine.now;
    if (machine.now == *since_ || machine.switches.down(Key::bs)) boot_keys_ = word(~machine.switches.keyboard(0));

    // The boot microcode needs a moment to clear the display list that was there before.
    const Cycles waited = machine.now - *since_;
    if (waited < frame_time) return std::nullopt;
    // One of ours need not open a screen.
    const bool booted =
        machine.peek(location(reserved::display_list)) != 0 || (waited >= patience && runs_our_program(machine));
    std::optional<std::string> hint = booted ? std::nullopt : diagnose(machine, boot_keys_, waited);
    done_ = booted || hint;
    return hint;
}

}  // namespace alto::lab
