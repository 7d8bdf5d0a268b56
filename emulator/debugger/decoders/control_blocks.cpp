#include "emulator/debugger/decoders/control_blocks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "emulator/debugger/decoders/display_list.hpp"
#include "emulator/debugger/decoders/packets.hpp"
#include "emulator/machine/reserved_words.hpp"
#include "ethernet/cable.hpp"

namespace alto::debugger {
namespace {

constexpr std::size_t most_disk_commands = 32;

std::string plain_word(Word value) { return fmt::format("{:o}", value); }
std::string signed_count(Word value) { return fmt::format("{}", static_cast<std::int16_t>(value)); }
std::string word_count(Word value) { return fmt::format("{} words", value); }
std::string block_link(Word value) { return value == 0 ? "none" : plain_word(value); }

// Memory as one task sees it.
class TaskMemory {
public:
    TaskMemory(const Machine& machine, Task task)
        : machine_(machine), bank_(machine.memory_registers.normal_bank(task)) {}

    Word operator[](int address) const { return machine_.peek(place(address)); }

    Detail detail(std::string name, int address, std::string (*explain)(Word) = plain_word) const {
        return {std::move(name), explain((*this)[address]), place(address)};
    }

private:
    Location place(int address) const { return location(word(address), bank_); }

    const Machine& machine_;
    unsigned bank_;
};

// The names of the bits that are set, each after a comma. The last name is for bit `last`.
std::string flag_names(Word value, int last, std::initializer_list<std::string_view> names) {
    std::string text;
    int number = last + 1 - static_cast<int>(names.size());
    for (const std::string_view name : names) {
        if (bit<0>(word(value << number++))) text += fmt::format(", {}", name);
    }
    return text;
}

std::string band_format(Word value) {
    return fmt::format("{} words a line after a margin of {}{}", bits<8, 15>(value), bits<2, 7>(value),
                       flag_names(value, 1, {"half resolution", "white on black"}));
}

std::string disk_status(Word value) {
    constexpr std::array endings{"good", "hardware error", "check failed", "illegal sector"};
    if (value == 0) return "pending";
    return fmt::format(
        "{} at sector {}{}", endings[bits<14, 15>(value)], bits<0, 3>(value),
        flag_names(value, 13, {"seek failed", "seeking", "not ready", "data late", "idle", "checksum error"}));
}

std::string disk_command(Word value) {
    constexpr std::array actions{"read", "check", "write", "write"};
    constexpr unsigned seal = 0110;
    if (bits<0, 7>(value) != seal) return fmt::format("{:o}, which lacks the seal", value);
    const std::string job = bit<14>(value) ? "seek only"
                                           : fmt::format("{} header, {} label, {} data", actions[bits<8, 9>(value)],
                                                         actions[bits<10, 11>(value)], actions[bits<12, 13>(value)]);
    return job + flag_names(value, 15, {"other drive"});
}

std::string disk_address(Word value) {
    if (value == all_ones) return "unknown";
    return fmt::format("drive {}, cylinder {}, head {}, sector {}{}", bits<14, 14>(value), bits<4, 12>(value),
                       bits<13, 13>(value), bits<0, 3>(value), flag_names(value, 15, {"restore"}));
}

// The low byte is the board's status, in which 0 means trouble.
std::string ethernet_status(Word value) {
    constexpr std::array reasons{"input done",   "output done", "buffer overflow",  "too many collisions",
                                 "empty buffer", "reset",       "impossible branch"};
    if (value == 0) return "pending";
    if (bits<0, 7>(value) >= reasons.size()) return plain_word(value);
    return reasons[bits<0, 7>(value)] +
           flag_names(word(~value), 15,
                      {"data late", "collision", "bad CRC", "input command", "output command", "ended inside a word"});
}

// A 1 is shifted in at each attempt to send.
std::string ethernet_load(Word value) { return fmt::format("{:o}, attempts {}", value, std::popcount(value)); }

std::string accepted_host(Word value) { return value == 0 ? "0, all packets" : plain_word(value); }

}  // namespace

Description describe_display(const Machine& machine) {
    const TaskMemory memory(machine, Task::display_horizontal);
    const TaskMemory vertical(machine, Task::display_vertical);
    const TaskMemory refresh(machine, Task::refresh);
    Description description{{"Display",
                             {memory.detail("first block", reserved::display_list, block_link),
                              vertical.detail("field interrupt", reserved::field_channels),
                              refresh.detail("mouse x", reserved::mouse_x, signed_count),
                              refresh.detail("mouse y", reserved::mouse_y, signed_count),
                              vertical.detail("cursor x", reserved::cursor_x, signed_count),
                              vertical.detail("cursor y", reserved::cursor_y, signed_count)}}};
    for (const DisplayBand& band : display_list(machine)) {
        const Word block = address_of(band.block);
        description.push_back(
            {fmt::format("Block {:o}: rows {} to {}", block, band.top, band.top + band.height - 1),
             {memory.detail("next", block, block_link), memory.detail("format", block + 1, band_format),
              memory.detail("bitmap", block + 2), memory.detail("lines a field", block + 3, signed_count)}});
    }
    return description;
}

Description describe_disk(const Machine& machine) {
    const TaskMemory memory(machine, Task::disk_sector);
    Description description{{"Disk",
                             {memory.detail("first command", reserved::disk_commands, block_link),
                              memory.detail("status", reserved::disk_status, disk_status),
                              memory.detail("last address", reserved::disk_address, disk_address),
                              memory.detail("sector interrupt", reserved::sector_channels)}}};
    std::vector<Word> seen;
    for (Word block = memory[reserved::disk_commands];
         block != 0 && seen.size() < most_disk_commands && std::ranges::count(seen, block) == 0;
         block = memory[block]) {
        seen.push_back(block);
        description.push_back(
            {fmt::format("Command {:o}", block),
             {memory.detail("next", block, block_link), memory.detail("status", block + 1, disk_status),
              memory.detail("command", block + 2, disk_command), memory.detail("header", block + 3),
              memory.detail("label", block + 4), memory.detail("data", block + 5),
              memory.detail("success interrupt", block + 6), memory.detail("failure interrupt", block + 7),
              memory.detail("address", block + 011, disk_address)}});
    }
    return description;
}

Description describe_ethernet(const Machine& machine) {
    const TaskMemory memory(machine, Task::ethernet);
    Description description{{"Ethernet",
                             {memory.detail("status", reserved::ethernet_status, ethernet_status),
                              memory.detail("interrupt", reserved::ethernet_channels),
                              memory.detail("left in buffer", reserved::ethernet_words_left, word_count),
                              memory.detail("load", reserved::ethernet_load, ethernet_load),
                              memory.detail("input size", reserved::ethernet_input_count, word_count),
                              memory.detail("input buffer", reserved::ethernet_input_pointer),
                              memory.detail("output size", reserved::ethernet_output_count, word_count),
                              memory.detail("output buffer", reserved::ethernet_output_pointer),
                              memory.detail("accepts host", reserved::ethernet_host, accepted_host)}}};

    ethernet::Packet packet(std::min<std::size_t>(memory[reserved::ethernet_output_count], ethernet::longest_packet));
    int address = memory[reserved::ethernet_output_pointer];
    for (Word& value : packet) value = memory[address++];
    if (!packet.empty()) description.push_back({"Output buffer: " + summarise_packet(packet)});
    return description;
}

}  // namespace alto::debugger
