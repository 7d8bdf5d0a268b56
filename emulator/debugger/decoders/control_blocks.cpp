#include "emulator/debugger/decoders/control_blocks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "emulator/debugger/decoders/display_list.hpp"
#include "emulator/debugger/decoders/packets.hpp"
#include "ethernet/cable.hpp"

namespace alto::debugger {
namespace {

constexpr Word disk_chain_head = 0521;
constexpr Word output_count = 0606;
constexpr Word output_pointer = 0607;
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
    Description description{
        {"Display",
         {memory.detail("first block", display_list_head, block_link), vertical.detail("field interrupt", 0421),
          refresh.detail("mouse x", 0424, signed_count), refresh.detail("mouse y", 0425, signed_count),
          vertical.detail("cursor x", 0426, signed_count), vertical.detail("cursor y", 0427, signed_count)}}};
    for (const Band& band : display_list(machine)) {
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
    Description description{
        {"Disk",
         {memory.detail("first command", disk_chain_head, block_link), memory.detail("status", 0522, disk_status),
          memory.detail("last address", 0523, disk_address), memory.detail("sector interrupt", 0524)}}};
    std::vector<Word> seen;
    for (Word block = memory[disk_chain_head];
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
    Description description{
        {"Ethernet",
         {memory.detail("status", 0600, ethernet_status), memory.detail("interrupt", 0601),
          memory.detail("left in buffer", 0602, word_count), memory.detail("load", 0603, ethernet_load),
          memory.detail("input size", 0604, word_count), memory.detail("input buffer", 0605),
          memory.detail("output size", output_count, word_count), memory.detail("output buffer", output_pointer),
          memory.detail("accepts host", 0610, accepted_host)}}};

    ethernet::Packet packet(std::min<std::size_t>(memory[output_count], ethernet::longest_packet));
    int address = memory[output_pointer];
    for (Word& value : packet) value = memory[address++];
    if (!packet.empty()) description.push_back({"Output buffer: " + summarise_packet(packet)});
    return description;
}

}  // namespace alto::debugger
