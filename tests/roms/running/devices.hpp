#pragma once

#include "ethernet/frame.hpp"
#include "tests/roms/running/rig.hpp"

// What a program does to use the disk and the Ethernet.
namespace alto::test {

// A command's seal and its actions on the header, label and data.
namespace disk_command {
inline constexpr Word read_all = 044000, check_read_read = 044100, check_check_read = 044120,
                      check_check_write = 044130, check_write_write = 044150, write_all = 044250, seek_only = 044002;
}

inline constexpr Word disk_succeeded = 010, disk_failed = 020;  // The interrupts that commands ask for.
inline constexpr Word disk_good = 07400;

// A command block with its buffers behind it.
struct DiskJob {
    Word block = 0;

    explicit DiskJob(unsigned number) : block(word(010001 + 0440 * number)) {}
    Word header() const { return block + 012; }
    Word label() const { return block + 014; }
    Word data() const { return block + 024; }

    void prepare(Rig& rig, Word command, Word address, const media::Sector& buffers = {}, Word next = 0) const;
    Word status(const Rig& rig) const { return rig.peek(block + 1) & 07777; }
    media::Sector buffers(const Rig& rig) const;

    // Starts the chain that this job heads, and waits for it to empty.
    void run(Rig& rig) const;
};

media::Sector random_sector(Dice& dice, media::SectorIndex index);

// Its first three cylinders hold random labels and data.
media::Pack random_pack(Dice& dice, media::DriveKind kind = media::DriveKind::diablo31);

namespace ether {
inline constexpr Word status = 0600, words_left = 0602, load = 0603, input = 0604, output = 0606, host = 0610;
inline constexpr Word send = 1, receive = 2, reset = 3;
inline constexpr Word input_buffer = 02000, output_buffer = 04000;
inline constexpr Word input_done = 0377, output_done = 0777;
}  // namespace ether

void start_ethernet(Rig& rig, Word command);
void start_receiving(Rig& rig, Word buffer_size);
void start_sending(Rig& rig, const ethernet::Packet& packet);

// Returns the status, or 0 if none is posted in that time.
Word await_post(Rig& rig, Cycles limit = frame_time / 4);

// Another station starts to send it shortly.
void put_on_cable(Rig& rig, const ethernet::Packet& packet);

// The whole packets that the machine has sent since the last call.
std::vector<ethernet::Packet> take_sent_packets(Rig& rig);

}  // namespace alto::test
