#include <asio/post.hpp>
#include <condition_variable>
#include <thread>

#include "ethernet/bridges/bridge.hpp"
#include "ethernet/bridges/nats_connection.hpp"
#include "ethernet/bridges/outbox.hpp"
#include "support/error.hpp"

namespace alto::bridges {
namespace {

constexpr std::chrono::seconds first_connection_limit{10};
constexpr std::chrono::milliseconds reconnect_pause{500};
constexpr std::chrono::milliseconds farewell_limit{500};

// Keeps a connection up, on threads of its own. Name look-ups and TLS handshakes cannot be interrupted, so those
// threads share it with the bridge and may outlive that.
class NatsWorker : public std::enable_shared_from_this<NatsWorker> {
public:
    NatsWorker(NatsSettings settings, Mooring mooring) : settings_(std::move(settings)), mooring_(std::move(mooring)) {}

    void start() {
        std::unique_lock lock(mutex_);
        std::thread([self = shared_from_this()] { self->run(); }).detach();
        changed_.wait_for(lock, first_connection_limit, [&] { return has_connected_ || finished_; });
        if (has_connected_) return;
        stopping_ = true;
        throw Error("{}", finished_ ? mooring_.meter->read().trouble : "the server does not answer in time");
    }

    // The mooring's `io` is not touched after this.
    void stop() {
        std::unique_lock lock(mutex_);
        stopping_ = true;
        changed_.notify_all();
        changed_.wait_for(lock, farewell_limit, [&] { return finished_; });
    }

    std::optional<Drop> send(std::string_view payload) {
        const std::scoped_lock lock(mutex_);
        if (!connected_) return Drop::link_down;
        if (!outbox_.add(payload)) return Drop::overflow;
        changed_.notify_all();
        return std::nullopt;
    }

private:
    void run() {
        std::unique_lock lock(mutex_, std::defer_lock);
        for (;; lock.unlock()) {
            try {
                NatsConnection connection(settings_);
                use(connection);
            } catch (const Error& error) {
                mooring_.meter->set_trouble(error.what());
            }
            lock.lock();
            if (!has_connected_ || changed_.wait_for(lock, reconnect_pause, [&] { return stopping_; })) break;
        }
        finished_ = true;
        changed_.notify_all();
    }

    void use(NatsConnection& connection) {
        set_connected(true);
        const std::jthread reader([&] {
            connection.receive_all([this](std::string_view payload) { pass_on(payload); }, *mooring_.meter);
            set_connected(false);
        });
        for (auto payload = next_to_publish(); payload && connection.publish(*payload);) payload = next_to_publish();
        connection.close();
    }

    void set_connected(bool connected) {
        const std::scoped_lock lock(mutex_);
        connected_ = connected;
        has_connected_ |= connected;
        mooring_.meter->set_trouble(connected ? "" : "lost the server");
        mooring_.meter->count_drop(Drop::link_down, std::exchange(outbox_, {}).size());
        changed_.notify_all();
    }

    std::optional<std::string> next_to_publish() {
        for (std::unique_lock lock(mutex_); connected_; changed_.wait(lock)) {
            std::optional<std::string> payload = outbox_.take(*mooring_.meter);
            if (payload || stopping_) return payload;
        }
        return std::nullopt;
    }

    void pass_on(std::string_view payload) {
        const std::scoped_lock lock(mutex_);
        if (stopping_) return;
        if (passing_on_ >= queue_capacity) return mooring_.meter->count_drop(Drop::overflow);
        ++passing_on_;
        asio::post(mooring_.io, [this, kept = std::string(payload.substr(0, receive_size))] {
            --passing_on_;
            mooring_.receive(kept);
        });
    }

    const NatsSettings settings_;
    const Mooring mooring_;
    std::atomic<std::size_t> passing_on_ = 0;

    std::mutex mutex_;
    std::condition_variable changed_;
    Outbox outbox_;
    bool connected_ = false;
    bool has_connected_ = false;
    bool stopping_ = false;
    bool finished_ = false;
};

class NatsBridge final : public Bridge {
public:
    explicit NatsBridge(std::shared_ptr<NatsWorker> worker) : worker_(std::move(worker)) { worker_->start(); }
    ~NatsBridge() override { worker_->stop(); }

    std::optional<Drop> send(std::string_view payload) override { return worker_->send(payload); }

private:
    std::shared_ptr<NatsWorker> worker_;
};

}  // namespace

std::unique_ptr<Bridge> open_nats_bridge(const Route& route, const BridgeOptions& options, Mooring mooring) {
    return std::make_unique<NatsBridge>(std::make_shared<NatsWorker>(NatsSettings(route, options), std::move(mooring)));
}

}  // namespace alto::bridges
