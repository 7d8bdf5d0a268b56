#include "emulator/lab/network.hpp"

#include <fmt/format.h>

namespace alto::lab {
namespace {

// ContrAlto's own address is 42 unless changed, and it cannot be asked.
constexpr Host first_host_on_lan{0100};

// Frames that came while the host was busy elsewhere are spread over as long as they took to come, up to this.
constexpr Cycles longest_spread = std::chrono::milliseconds{50};

Host host_at(const Seat& seat) { return seat.machine().ethernet.host(); }

std::function<pup::WallTime()> calendar(std::optional<std::chrono::sys_days> today) {
    if (!today) return pup::host_wall_time;
    return [days = pup::days_until(pup::host_wall_time(), *today)] {
        return pup::days_later(pup::host_wall_time(), days);
    };
}

}  // namespace

Network::Network(const NetworkOptions& options, pup::Notify notify)
    : notify_(std::move(notify)), on_lan_(std::ranges::any_of(options.bridges.routes, &bridges::Route::on_lan)) {
    if (options.serve || options.date) {
        server_ = std::make_unique<pup::Server>(
            options.serve ? pup::read_boot_files(*options.serve, notify_) : pup::BootFiles{}, notify_,
            calendar(options.date));
        notify_(fmt::format("serving time, names and {}", pup::list_boot_files(server_->files())));
    }
    if (!options.bridges.routes.empty()) hub_ = std::make_unique<bridges::Hub>(options.bridges);
}

LabPlan Network::settle(LabPlan plan) {
    for (MachinePlan& machine : plan.machines) {
        if (machine.images.empty() && machine.boot == Boot{}) machine.boot = diskless_boot().value_or(Boot{});
    }
    if (!hub_) return plan;

    std::vector<bridges::AddressWish> wishes;
    for (const MachinePlan& machine : plan.machines) wishes.push_back({machine.host, !machine.host_is_named});
    Host next = on_lan_ ? first_host_on_lan : ethernet::default_host;
    const auto is_named = [&](const bridges::AddressWish& wish) { return !wish.movable && wish.host == next; };
    for (bridges::AddressWish& wish : wishes) {
        if (!wish.movable) continue;
        while (std::ranges::any_of(wishes, is_named)) next = ethernet::next_host(next);
        wish.host = std::exchange(next, ethernet::next_host(next));
    }

    claimed_ = claim(std::move(wishes));
    std::vector<std::string> addresses;
    for (std::size_t number = 0; number < claimed_.size(); ++number) {
        plan.machines[number].host = claimed_[number];
        addresses.push_back(ethernet::typed_address(claimed_[number]));
    }
    notify_(fmt::format("on the cable as {}", fmt::join(addresses, " ")));
    return plan;
}

// The server's address is claimed too, so that a second server is noticed.
std::vector<Host> Network::claim(std::vector<bridges::AddressWish> wishes) {
    if (server_) wishes.push_back({ethernet::server_host});
    std::vector<Host> hosts = hub_->claim(std::move(wishes));
    if (server_) hosts.pop_back();
    return hosts;
}

void Network::restart(Cycle now) {
    spacer_ = {};
    last_fed_ = bridges::HostClock::now();
    if (hub_) hub_->take_deliveries();  // They came before these machines were there.
    if (server_) server_->restart(now);
}

void Network::change_course(const Lab& lab, Cycle latest) {
    sent_.change_course(lab.now(), latest);
    restart(lab.now());
}

void Network::attach(const Lab& lab) {
    sent_ = {};
    restart(lab.now());
    if (server_ && std::ranges::count(lab.seats(), ethernet::server_host, host_at) != 0) {
        notify_("address 1 is the server's, so the machine that has it gets no answers; give it another with --host");
    }
}

Cycle Network::feed(Lab& lab) {
    if (hub_) {
        defend_addresses(lab);
        import_deliveries(lab);
    }
    if (!server_) return never;

    if (server_->due() <= lab.now()) {
        const ethernet::Frame frame{lab.now(), server_->send(lab.now())};
        import_into(lab, {frame.start, ethernet::turnaround, frame.packet});
        bridge(frame, lab.now() + Cycles{1});
    }
    // No further than a reply could be due, so that where the run is cut makes no difference.
    return std::min(server_->due(), lab.now() + ethernet::turnaround);
}

// A script or a saved state may change them.
void Network::defend_addresses(const Lab& lab) {
    if (std::ranges::equal(claimed_, lab.seats(), {}, {}, host_at)) return;
    std::vector<bridges::AddressWish> wishes;
    for (const Seat& seat : lab.seats()) wishes.push_back({host_at(seat)});
    claimed_ = claim(std::move(wishes));
}

std::vector<bridges::Delivery> Network::take_deliveries() {
    if (!hub_) return {};
    for (const std::string& line : hub_->take_notices()) notify_(line);
    return hub_->take_deliveries();
}

void Network::import_deliveries(Lab& lab) {
    const bridges::HostTime since = std::exchange(last_fed_, bridges::HostClock::now());
    for (bridges::Delivery& delivery : take_deliveries()) {
        const auto waited = std::chrono::floor<Cycles>(Seconds(delivery.arrived - since));
        std::optional<ethernet::Import> import = spacer_.place(
            std::move(delivery.packet), delivery.trailer, lab.now() + std::clamp(waited, Cycles{1}, longest_spread));
        if (!import || !import_into(lab, std::move(*import))) hub_->count_drop(delivery, bridges::Drop::overflow);
    }
}

bool Network::import_into(Lab& lab, ethernet::Import import) {
    if (!lab.import(import)) return false;
    if (chronicle_ != nullptr) chronicle_->intervened(std::move(import));
    return true;
}

// `moment` is the first at which the lab has sent it.
void Network::bridge(const ethernet::Frame& frame, Cycle moment) {
    if (hub_ && (chronicle_ == nullptr || sent_.is_new(frame.packet, moment))) hub_->send(frame);
}

void Network::frame_sent(const ethernet::Frame& frame) {
    bridge(frame, frame.start + ethernet::time_to_send(frame.packet.size()));
    frame_imported(frame);
}

void Network::frame_imported(const ethernet::Frame& frame) {
    if (server_) server_->hear(frame.packet, frame.start + ethernet::time_to_send(frame.packet.size()));
}

std::optional<Boot> Network::diskless_boot() const {
    if (!server_ || server_->files().empty()) return std::nullopt;
    return Boot{true, pup::default_boot_number(server_->files())};
}

std::vector<bridges::BridgeStatus> Network::bridge_status() const {
    return hub_ ? hub_->status() : std::vector<bridges::BridgeStatus>{};
}

}  // namespace alto::lab
