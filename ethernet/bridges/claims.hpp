#pragma once

#include <functional>
#include <map>
#include <set>
#include <vector>

#include "ethernet/bridges/envelope.hpp"

namespace alto::bridges {

struct AddressWish {
    Host host{};
    bool movable = false;  // Any free address will do, from this one on.
};

// One process's side of sharing out Ethernet addresses. It probes for those that it would like, and gives way to
// whoever has them or is probing with a lower origin. When nobody has objected for a while they are its own: it answers
// every newcomer with them and never moves again, since programs read their address only once.
class Claims {
public:
    using Report = std::function<void(const std::string&)>;

    // How often `announcement` is to be called.
    static constexpr std::chrono::milliseconds tick{50};

    Claims(Origin self, Report report) : self_(self), report_(std::move(report)) {}

    // `patience` must cover the way to the furthest process and back.
    void ask(std::vector<AddressWish> wishes, HostClock::duration patience, HostTime now);

    bool settled() const { return !probing_; }
    std::vector<Host> hosts() const;  // None, if too few were free.

    void hear(const Trailer& trailer, const ethernet::Packet& packet, HostTime now);
    void hear_foreign(Host source, HostTime now);

    // What to send now, if anything: as a claim if settled, and otherwise as a probe.
    std::optional<ethernet::Packet> announcement(HostTime now);

private:
    struct Rival {
        std::vector<Host> hosts;
        bool probing = false;
        HostTime heard;
    };

    void give_way(HostTime now);
    std::size_t count_stronger(Host host) const;
    std::vector<Host> free_hosts(Host from) const;
    void report_clash(Host host, std::string_view with, HostTime now);

    Origin self_;
    Report report_;
    std::vector<AddressWish> wishes_;
    bool probing_ = false;
    HostClock::duration patience_{};
    HostTime last_moved_;
    HostTime next_announcement_;
    std::map<Origin, Rival> rivals_;
    std::set<Host> foreign_;
    std::map<Host, HostTime> clashes_;
};

}  // namespace alto::bridges
