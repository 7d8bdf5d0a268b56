#include "tests/roms/running/devices.hpp"

namespace alto::test {

void DiskJob::prepare(Rig& rig, Word command, Word address, const media::Sector& buffers, Word next) const {
    rig.poke(block, {next, 0, command, header(), label(), data(), disk_succeeded, disk_failed, 0, address});
    rig.poke(header(), {buffers.header.begin(), buffers.header.end()});
    rig.poke(label(), {buffers.label.begin(), buffers.label.end()});
    rig.poke(data(), {buffers.data.begin(), buffers.data.end()});
}

media::Sector DiskJob::buffers(const Rig& rig) const {
    media::Sector sector;
    std::ranges::copy(rig.peek(header(), sector.header.size()), sector.header.begin());
    std::ranges::copy(rig.peek(label(), sector.label.size()), sector.label.begin());
    std::ranges::copy(rig.peek(data(), sector.data.size()), sector.data.begin());
    return sector;
}

void DiskJob::run(Rig& rig) const {
    rig.run(line_time);  // The sector task clears 521 as it starts.
    rig.poke(0521, {block});
    ASSERT_TRUE(rig.run_until([&] { return rig.peek(0521) == 0; }, 10 * frame_time));
}

media::Sector random_sector(Dice& dice, media::SectorIndex index) {
    media::Sector sector{.header = {0, media::real_address(index)}};
    for (Word& value : sector.label) value = dice.between(1, all_ones);
    for (Word& value : sector.data) value = dice.any();
    return sector;
}

media::Pack random_pack(Dice& dice, media::DriveKind kind) {
    media::Pack pack(kind);
    for (Word number = 0; number < 3 * media::sectors_per_cylinder; ++number) {
        const media::SectorIndex index{number};
        pack.write(index, random_sector(dice, index));
    }
    return pack;
}

void start_ethernet(Rig& rig, Word command) {
    rig.poke(ether::status, {0});
    rig.machine.ethernet.startf(command);
    rig.run(2 * line_time);
}

void start_receiving(Rig& rig, Word buffer_size) {
    rig.poke(ether::input, {buffer_size, ether::input_buffer});
    start_ethernet(rig, ether::receive);
}

void start_sending(Rig& rig, const ethernet::Packet& packet) {
    rig.poke(ether::output, {word(packet.size()), ether::output_buffer});
    rig.poke(ether::output_buffer, packet);
    start_ethernet(rig, ether::send);
}

Word await_post(Rig& rig, Cycles limit) {
    rig.run_until([&] { return rig.peek(ether::status) != 0; }, limit);
    return rig.peek(ether::status);
}

void put_on_cable(Rig& rig, const ethernet::Packet& packet) {
    for (const ethernet::Symbol& symbol : symbols_of(ethernet::Frame{rig.machine.now + Cycles{10}, packet})) {
        rig.machine.ethernet.hear({.symbol = symbol});
    }
}

std::vector<ethernet::Packet> take_sent_packets(Rig& rig) {
    using Kind = ethernet::Symbol::Kind;
    std::vector<ethernet::Packet> packets;
    ethernet::Packet packet;
    for (const ethernet::Symbol& symbol : std::exchange(rig.outputs.ethernet.symbols, {})) {
        if (symbol.kind == Kind::start_bit) packet.clear();
        if (symbol.kind == Kind::data) packet.push_back(symbol.value);
        if (symbol.kind == Kind::end) packets.push_back(packet);
    }
    return packets;
}

}  // namespace alto::test
