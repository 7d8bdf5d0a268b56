#include "ethernet/bridges/hub.hpp"

#include <algorithm>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <future>
#include <random>
#include <thread>

#include "ethernet/addresses.hpp"
#include "ethernet/bridges/bridge.hpp"
#include "ethernet/bridges/repeats.hpp"
#include "ethernet/bridges/tray.hpp"
#include "support/error.hpp"

namespace alto::bridges {
namespace {

constexpr std::uint8_t most_hops = 8;
constexpr std::chrono::milliseconds patience_nearby{400};
constexpr std::chrono::milliseconds patience_through_server{1000};
constexpr std::chrono::seconds check_interval{1};
constexpr std::chrono::seconds neighbour_memory{5};
constexpr std::size_t most_neighbours = 1024;
constexpr std::size_t most_notices = 256;

Origin random_origin() {
    std::random_device device;
    return Origin{std::uniform_int_distribution<std::uint64_t>()(device)};
}

std::unique_ptr<Bridge> open_bridge(const Route& route, const BridgeOptions& options, Mooring mooring) try {
    switch (route.transport) {
        case Transport::local: return open_local_bridge(std::move(mooring));
        case Transport::udp: return open_udp_bridge(route.place, std::move(mooring));
        case Transport::pcap: return open_pcap_bridge(route.place, std::move(mooring));
        default: return open_nats_bridge(route, options, std::move(mooring));
    }
} catch (const std::runtime_error& error) {
    throw Error("{}: {}", route.name(), error.what());
}

bool carries_frame(const Trailer& trailer) { return trailer.kind <= Trailer::Kind::foreign; }

}  // namespace

class Hub::Exchange {
public:
    explicit Exchange(const BridgeOptions& options) : meters(options.routes.size()), ports_(options.routes.size()) {
        for (std::size_t number = 0; number < ports_.size(); ++number) {
            const Route& route = options.routes[number];
            meters[number] = std::make_shared<Meter>(route.name());
            const auto receive = [this, number](std::string_view payload) { hear(number, payload); };
            ports_[number].bridge = open_bridge(route, options, {io_, meters[number], receive});
            if (route.through_server()) patience_ = patience_through_server;
        }
        tick();
        thread_ = std::jthread([this] { io_.run(); });
    }

    // Through the queue, so that the last frames go first.
    ~Exchange() {
        asio::post(io_, [this] { asio::post(io_, [this] { io_.stop(); }); });
    }

    // Settles on no addresses at all if too few are free.
    std::future<std::vector<Host>> ask(std::vector<AddressWish> wishes) {
        std::promise<std::vector<Host>> promise;
        std::future<std::vector<Host>> answer = promise.get_future();
        asio::post(io_, [this, wishes = std::move(wishes), promise = std::move(promise)]() mutable {
            claims_.ask(std::move(wishes), patience_, HostClock::now());
            awaiting_claims_ = std::move(promise);
            announce();
        });
        return answer;
    }

    void send(const ethernet::Frame& frame) {
        const std::optional<Drop> fault = fault_of_length(frame.packet.size());
        const std::size_t waiting = fault ? 0 : departures_.add(frame);
        if (waiting == 0) {
            for (const std::shared_ptr<Meter>& meter : meters) meter->count_drop(fault.value_or(Drop::overflow));
        }
        if (waiting != 1) return;
        asio::post(io_, [this] {
            for (ethernet::Frame& next : departures_.take()) {
                spread({std::move(next.packet), next_trailer(Trailer::Kind::frame, next.start)});
            }
        });
    }

    std::vector<std::shared_ptr<Meter>> meters;
    Tray<Delivery> deliveries{queue_capacity};
    Tray<std::string> notices{most_notices};

private:
    struct Port {
        std::unique_ptr<Bridge> bridge;
        std::map<Origin, HostTime> neighbours;  // Those that are on this transport themselves.
        bool reported_down = false;
    };

    Trailer next_trailer(Trailer::Kind kind, Cycle start = {}) { return {kind, 0, origin_, sequence_++, start}; }

    // An origin has itself sent its frames wherever it is a neighbour, and foreign machines there would take a copy for
    // a second frame.
    void spread(const Envelope& envelope, std::optional<std::size_t> from = std::nullopt) {
        const Trailer trailer = envelope.trailer.value_or(Trailer{});
        const std::string payload = encode(envelope);
        for (std::size_t number = 0; number < ports_.size(); ++number) {
            if (number == from || ports_[number].neighbours.contains(trailer.origin)) continue;
            const std::optional<Drop> refusal = ports_[number].bridge->send(payload);
            if (carries_frame(trailer)) refusal ? meters[number]->count_drop(*refusal) : meters[number]->count_out();
        }
    }

    void hear(std::size_t from, std::string_view payload) {
        std::variant<Envelope, Drop> decoded = decode(payload);
        if (const Drop* fault = std::get_if<Drop>(&decoded)) return meters[from]->count_drop(*fault);
        auto& [packet, marked] = std::get<Envelope>(decoded);
        if (marked && marked->origin == origin_) return;  // Broadcasts come back to their sender.

        const HostTime now = HostClock::now();
        Trailer trailer = marked ? *marked : next_trailer(Trailer::Kind::foreign);
        bool is_new = !marked || repeats_.is_new(trailer);
        if (is_new && trailer.kind == Trailer::Kind::foreign) {
            is_new = repeats_.is_new_foreign(packet, marked ? static_cast<std::uint64_t>(trailer.origin) : from, now);
            claims_.hear_foreign(ethernet::source_of(packet), now);
        }

        if (!carries_frame(trailer)) {
            std::map<Origin, HostTime>& neighbours = ports_[from].neighbours;
            if (trailer.hops == 0 && neighbours.size() < most_neighbours) neighbours[trailer.origin] = now;
            if (is_new) claims_.hear(trailer, packet, now);
        } else if (!is_new) {
            meters[from]->count_drop(Drop::repeated);
        } else if (deliveries.add({packet, trailer, now, from}) == 0) {
            meters[from]->count_drop(Drop::overflow);
        } else {
            meters[from]->count_in();
        }
        if (is_new && ports_.size() > 1 && trailer.hops++ < most_hops) spread({std::move(packet), trailer}, from);
    }

    void announce() {
        if (const std::optional<ethernet::Packet> packet = claims_.announcement(HostClock::now())) {
            spread({*packet, next_trailer(claims_.settled() ? Trailer::Kind::claim : Trailer::Kind::probe)});
        }
        if (!awaiting_claims_ || !claims_.settled()) return;
        awaiting_claims_->set_value(claims_.hosts());
        awaiting_claims_.reset();
    }

    void check(std::size_t number, HostTime now) {
        Port& port = ports_[number];
        port.bridge->check();
        std::erase_if(port.neighbours,
                      [&](const auto& neighbour) { return now - neighbour.second > neighbour_memory; });

        const BridgeStatus status = meters[number]->read();
        const bool down = !status.trouble.empty();
        if (std::exchange(port.reported_down, down) == down) return;
        notices.add(status.name + (down ? ": " + status.trouble + "; trying again" : ": working again"));
    }

    void tick() {
        announce();
        if (const HostTime now = HostClock::now(); now >= next_check_) {
            for (std::size_t number = 0; number < ports_.size(); ++number) check(number, now);
            next_check_ = now + check_interval;
        }
        timer_.expires_after(Claims::tick);
        timer_.async_wait([this](std::error_code /*cancelled*/) { tick(); });
    }

    const Origin origin_ = random_origin();
    Tray<ethernet::Frame> departures_{queue_capacity};
    asio::io_context io_{1};

    // The rest belongs to the thread.
    std::vector<Port> ports_;
    std::uint32_t sequence_ = 0;
    Repeats repeats_;
    Claims claims_{origin_, [this](const std::string& line) { notices.add(line); }};
    HostClock::duration patience_ = patience_nearby;
    std::optional<std::promise<std::vector<Host>>> awaiting_claims_;
    asio::steady_timer timer_{io_};
    HostTime next_check_;
    std::jthread thread_;
};

Hub::Hub(const BridgeOptions& options) : exchange_(std::make_unique<Exchange>(options)) {}

Hub::~Hub() = default;

std::vector<Host> Hub::claim(std::vector<AddressWish> wishes) {
    const std::size_t count = wishes.size();
    std::vector<Host> hosts = exchange_->ask(std::move(wishes)).get();
    if (hosts.size() != count) throw Error("the cable has too few free addresses; ask for fewer machines");
    return hosts;
}

void Hub::send(const ethernet::Frame& frame) { exchange_->send(frame); }

std::vector<Delivery> Hub::take_deliveries() {
    std::vector<Delivery> deliveries = exchange_->deliveries.take();
    const HostTime oldest = HostClock::now() - longest_wait;
    const auto fresh = std::ranges::lower_bound(deliveries, oldest, {}, &Delivery::arrived);
    std::for_each(deliveries.begin(), fresh, [&](const Delivery& late) { count_drop(late, Drop::stale); });
    deliveries.erase(deliveries.begin(), fresh);
    return deliveries;
}

void Hub::count_drop(const Delivery& delivery, Drop reason) { exchange_->meters[delivery.bridge]->count_drop(reason); }

std::vector<std::string> Hub::take_notices() { return exchange_->notices.take(); }

std::vector<BridgeStatus> Hub::status() const {
    std::vector<BridgeStatus> all(exchange_->meters.size());
    std::ranges::transform(exchange_->meters, all.begin(), &Meter::read);
    return all;
}

}  // namespace alto::bridges
