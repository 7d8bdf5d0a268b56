#include "ethernet/bridges/claims.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "ethernet/addresses.hpp"

namespace alto::bridges {
namespace {

// Other emulators take an announcement for a packet, so it is one: to the address that no Alto has, of a type that no
// program knows, with a word for each address.
constexpr std::array<Word, 2> announcement_header{0376 << 8, 040554};

constexpr std::chrono::seconds announcement_interval{2};
constexpr std::chrono::seconds rival_memory{7};
constexpr std::chrono::minutes clash_memory{1};
constexpr std::size_t most_rivals = 1024;

}  // namespace

void Claims::ask(std::vector<AddressWish> wishes, HostClock::duration patience, HostTime now) {
    wishes_ = std::move(wishes);
    probing_ = std::ranges::any_of(wishes_, &AddressWish::movable);
    patience_ = patience;
    last_moved_ = now;
    next_announcement_ = now;
}

std::vector<Host> Claims::hosts() const {
    std::vector<Host> hosts(wishes_.size());
    std::ranges::transform(wishes_, hosts.begin(), &AddressWish::host);
    return hosts;
}

void Claims::hear(const Trailer& trailer, const ethernet::Packet& packet, HostTime now) {
    const bool newcomer = !rivals_.contains(trailer.origin);
    if (newcomer && rivals_.size() >= most_rivals) return;
    Rival& rival = rivals_[trailer.origin] = {{}, trailer.kind == Trailer::Kind::probe, now};
    for (std::size_t at = announcement_header.size(); at < packet.size(); ++at) {
        rival.hosts.push_back(static_cast<Host>(packet[at]));
        if (!rival.probing) report_clash(rival.hosts.back(), "another Altissimo", now);
    }
    if (newcomer || rival.probing) next_announcement_ = now;
}

void Claims::hear_foreign(Host source, HostTime now) {
    foreign_.insert(source);
    report_clash(source, "a machine outside Altissimo", now);
}

void Claims::report_clash(Host host, std::string_view with, HostTime now) {
    if (probing_ || std::ranges::find(wishes_, host, &AddressWish::host) == wishes_.end()) return;
    const bool known = clashes_.contains(host) && now - clashes_[host] < clash_memory;
    clashes_[host] = now;
    if (known) return;
    report_(fmt::format("address {:o} is also used by {}, so programs will confuse the two; {}",
                        static_cast<unsigned>(host), with,
                        host == ethernet::server_host ? "run only one server on a cable"
                                                      : "start one of them again with another --host"));
}

std::optional<ethernet::Packet> Claims::announcement(HostTime now) {
    std::erase_if(rivals_, [&](const auto& rival) { return now - rival.second.heard > rival_memory; });
    if (probing_) give_way(now);
    if (wishes_.empty() || now < next_announcement_) return std::nullopt;
    probing_ = probing_ && now - last_moved_ < patience_;
    next_announcement_ = probing_ ? now : now + announcement_interval;

    ethernet::Packet packet(announcement_header.begin(), announcement_header.end());
    for (const Host host : hosts()) packet.push_back(static_cast<Word>(host));
    return packet;
}

// Those who lose one address together would all try the next together, so each skips as many as are ahead of it.
void Claims::give_way(HostTime now) {
    for (AddressWish& wish : wishes_) {
        const std::size_t stronger = wish.movable ? count_stronger(wish.host) : 0;
        if (stronger == 0) continue;
        const std::vector<Host> free = free_hosts(wish.host);
        if (free.empty()) return ask({}, patience_, now);
        wish.host = free[(stronger - 1) % free.size()];
        last_moved_ = now;
    }
}

std::size_t Claims::count_stronger(Host host) const {
    return foreign_.count(host) + std::ranges::count_if(rivals_, [&](const auto& rival) {
               return (!rival.second.probing || rival.first < self_) &&
                      std::ranges::count(rival.second.hosts, host) != 0;
           });
}

std::vector<Host> Claims::free_hosts(Host from) const {
    std::set<Host> taken = foreign_;
    for (const AddressWish& wish : wishes_) taken.insert(wish.host);
    for (const auto& rival : rivals_) taken.insert(rival.second.hosts.begin(), rival.second.hosts.end());

    std::vector<Host> free;
    for (std::size_t tried = 0; tried < ethernet::most_machines; ++tried) {
        from = ethernet::next_host(from);
        if (!taken.contains(from)) free.push_back(from);
    }
    return free;
}

}  // namespace alto::bridges
