#pragma once

#include <deque>
#include <set>

#include "ethernet/pup/alto_time.hpp"
#include "ethernet/pup/boot_files.hpp"
#include "ethernet/pup/boot_transfer.hpp"

namespace alto::pup {

// What the name server calls an address, like Alto42.
std::string host_name(Host host);

// What an Alto expects to find on its cable: routing, time, names, echo and boot files. It opens nothing and keeps
// emulated time. Only the time of day comes from the host.
class Server {
public:
    Server(BootFiles files, Notify notify, std::function<WallTime()> wall_time = host_wall_time)
        : files_(std::move(files)), notify_(std::move(notify)), wall_time_(std::move(wall_time)) {}
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    const BootFiles& files() const { return files_; }

    // No answer is due sooner than the turnaround time after `end`.
    void hear(const ethernet::Packet& packet, Cycle end);

    // When `send` is next to be called. It sends no faster than the cable carries.
    Cycle due() const;
    ethernet::Packet send(Cycle now);

    // Forgets what it was doing, and starts afresh at `now`, which may be earlier than before.
    void restart(Cycle now);

private:
    struct Reply {
        Cycle due;
        Pup pup;
    };

    ethernet::Packet next_packet(Cycle now);
    void reply(const Pup& request, std::uint8_t type, std::string data);
    void answer_miscellaneous(const Pup& request);
    void look_up_name(const Pup& request);
    void look_up_address(const Pup& request);
    void send_directory(const Pup& request);
    void start_transfer(const Pup& request);

    BootFiles files_;
    Notify notify_;
    std::function<WallTime()> wall_time_;
    std::set<Word> reported_missing_;

    Cycle reply_time_;  // For the packet being heard.
    Cycle free_from_;
    Cycle next_breath_;
    Cycle next_routes_;
    std::deque<Reply> replies_;
    std::map<Host, BootTransfer> transfers_;
};

}  // namespace alto::pup
