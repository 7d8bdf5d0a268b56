#include "ethernet/bridges/nats_connection.hpp"

#include <nats/nats.h>
#include <unistd.h>

#include <algorithm>
#include <asio/ip/address.hpp>
#include <csignal>
#include <ctime>

#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::bridges {
namespace {

// In milliseconds. A server that has gone silent is given up after about three pings.
constexpr std::int64_t connect_timeout = 3000;
constexpr std::int64_t write_timeout = 2000;
constexpr std::int64_t ping_interval = 1000;
constexpr std::int64_t idle_timeout = 60'000;
constexpr int most_unanswered_pings = 2;

constexpr int most_pending_bytes = 16 * mebibyte;

template <typename T>
using NatsHandle = std::unique_ptr<T, void (*)(T*)>;

// libnats does a TLS handshake on a blocking socket with no timeout, so a server that stalls in one would hold the
// thread for ever. While this lives, a signal breaks off the thread's system call every few seconds.
class Impatience {
public:
    Impatience() {
        struct sigaction action {};
        action.sa_handler = [](int) {};
        sigaction(SIGURG, &action, nullptr);
        sigevent event{.sigev_signo = SIGURG, .sigev_notify = SIGEV_THREAD_ID};
        event._sigev_un._tid = gettid();
        if (timer_create(CLOCK_MONOTONIC, &event, &timer_) != 0) throw Error("the system has no timer to spare");
        const itimerspec period{{limit.count()}, {limit.count()}};
        timer_settime(timer_, 0, &period, nullptr);
    }
    ~Impatience() { timer_delete(timer_); }
    Impatience(const Impatience&) = delete;
    Impatience& operator=(const Impatience&) = delete;

    bool has_run_out() const { return HostClock::now() >= start_ + limit; }

private:
    static constexpr std::chrono::seconds limit{5};

    HostTime start_ = HostClock::now();
    timer_t timer_{};
};

bool is_loopback(const std::string& place) {
    std::error_code not_an_address;
    const asio::ip::address address = asio::ip::make_address(place, not_an_address);
    return !not_an_address && address.is_loopback();
}

// libnats writes "(FILE:LINE): cause", and may quote the server, which is not to be trusted with a terminal.
std::string last_nats_error(natsStatus status) {
    const char* last = nats_GetLastError(nullptr);
    std::string text = last == nullptr ? natsStatus_GetText(status) : last;
    if (const std::size_t end = text.find("): "); text.starts_with('(') && end != std::string::npos) {
        text.erase(0, end + 3);
    }
    std::ranges::replace_if(
        text, [](char letter) { return letter < ' ' || letter > '~'; }, ' ');
    return text;
}

void require_ok(natsStatus status) {
    switch (status) {
        case NATS_OK: return;
        case NATS_NO_SERVER: throw Error("no server answers there");
        case NATS_TIMEOUT: throw Error("the server does not answer in time");
        case NATS_SECURE_CONNECTION_WANTED: throw Error("the server does not offer TLS");
        default: throw Error("{}", last_nats_error(status));
    }
}

// libnats words a certificate's fault as "SSL handshake error: CODE:cause:depth=0:cert=...".
Error tls_refusal(const NatsSettings& settings) {
    if (settings.route.transport != Transport::tls) return Error("the server wants TLS; write tls://");
    const std::string text = last_nats_error(NATS_SSL_ERROR);
    const std::vector<std::string_view> parts = split(text, ':');
    if (parts.size() < 4 || !parts[3].starts_with("depth=")) return Error("{}", text);
    return Error("the server's certificate is refused ({}); {}", parts[2],
                 parts[2].ends_with("mismatch") ? "call the server by the name or address that is on it"
                                                : "if it is a private one, give a copy with --net-trust");
}

Error login_refusal(const NatsSettings& settings) {
    if (settings.login) return Error("the server refuses the login; check the user and the password");
    return Error("the server wants a login; put USER:PASSWORD in ALTO_NATS_LOGIN or a file for --net-login");
}

NatsHandle<natsOptions> options_for(const NatsSettings& settings) {
    natsOptions* options = nullptr;
    require_ok(natsOptions_Create(&options));
    NatsHandle<natsOptions> owner(options, natsOptions_Destroy);

    require_ok(natsOptions_SetURL(options, ("nats://" + settings.route.server()).c_str()));
    natsOptions_SetAllowReconnect(options, false);
    natsOptions_SetNoEcho(options, true);
    natsOptions_SetSendAsap(options, true);
    natsOptions_SetTimeout(options, connect_timeout);
    natsOptions_SetWriteDeadline(options, write_timeout);
    natsOptions_SetPingInterval(options, ping_interval);
    natsOptions_SetMaxPingsOut(options, most_unanswered_pings);
    natsOptions_SetErrorHandler(  // The default prints; receive_all counts.
        options, [](natsConnection*, natsSubscription*, natsStatus, void*) {}, nullptr);
    if (const std::optional<Login>& login = settings.login) {
        require_ok(natsOptions_SetUserInfo(options, login->user.c_str(), login->password.c_str()));
    }
    if (settings.route.transport != Transport::tls) return owner;

    // Some builds of libnats check the certificate's name only when told which to expect.
    require_ok(natsOptions_SetSecure(options, true));
    require_ok(natsOptions_SetExpectedHostname(options, settings.route.place.c_str()));
    if (settings.authorities &&
        natsOptions_LoadCATrustedCertificates(options, settings.authorities->c_str()) != NATS_OK) {
        throw Error("{}: cannot read a PEM certificate from it", settings.authorities->string());
    }
    return owner;
}

natsConnection* connect_in_time(const NatsSettings& settings) {
    const NatsHandle<natsOptions> options = options_for(settings);
    const Impatience impatience;
    natsConnection* connection = nullptr;
    const natsStatus status = natsConnection_Connect(&connection, options.get());
    if (status != NATS_OK && impatience.has_run_out()) require_ok(NATS_TIMEOUT);
    if (status == NATS_SSL_ERROR) throw tls_refusal(settings);
    if (status == NATS_CONNECTION_AUTH_FAILED) throw login_refusal(settings);
    require_ok(status);
    return connection;
}

}  // namespace

NatsSettings::NatsSettings(Route to, const BridgeOptions& options)
    : route(std::move(to)), login(read_login(options)), authorities(options.authorities) {
    if (!login || route.transport == Transport::tls) return;
    if (route.place == "localhost") route.place = "127.0.0.1";  // Whatever a resolver would make of it.
    if (!is_loopback(route.place)) throw Error("a password goes to another computer only over TLS; write tls://");
}

struct NatsConnection::Handles {
    NatsHandle<natsConnection> connection{nullptr, natsConnection_Destroy};
    NatsHandle<natsSubscription> subscription{nullptr, natsSubscription_Destroy};
};

NatsConnection::NatsConnection(const NatsSettings& settings)
    : subject_("altissimo." + settings.route.cable), handles_(std::make_unique<Handles>()) {
    natsConnection* connection = connect_in_time(settings);
    handles_->connection.reset(connection);

    natsSubscription* subscription = nullptr;
    require_ok(natsConnection_SubscribeSync(&subscription, connection, subject_.c_str()));
    handles_->subscription.reset(subscription);
    require_ok(natsSubscription_SetPendingLimits(subscription, queue_capacity, most_pending_bytes));

    require_ok(natsConnection_FlushTimeout(connection, connect_timeout));
    if (const char* text = nullptr; natsConnection_GetLastError(connection, &text) == NATS_NOT_PERMITTED) {
        throw Error("the server does not let this login use the subject {}", subject_);
    }
}

NatsConnection::~NatsConnection() = default;

bool NatsConnection::publish(std::string_view payload) {
    return natsConnection_Publish(handles_->connection.get(), subject_.c_str(), payload.data(),
                                  static_cast<int>(payload.size())) == NATS_OK;
}

void NatsConnection::receive_all(const std::function<void(std::string_view)>& receive, Meter& meter) {
    natsSubscription* subscription = handles_->subscription.get();
    for (std::int64_t counted = 0;;) {
        natsMsg* message = nullptr;
        const natsStatus status = natsSubscription_NextMsg(&message, subscription, idle_timeout);
        const NatsHandle<natsMsg> owner(message, natsMsg_Destroy);
        if (status == NATS_OK) {
            receive({natsMsg_GetData(message), static_cast<std::size_t>(natsMsg_GetDataLength(message))});
        } else if (status != NATS_TIMEOUT && status != NATS_SLOW_CONSUMER) {
            return;
        } else if (std::int64_t lost = 0; natsSubscription_GetDropped(subscription, &lost) == NATS_OK) {
            meter.count_drop(Drop::overflow, lost - std::exchange(counted, lost));
        }
    }
}

void NatsConnection::close() { natsConnection_Close(handles_->connection.get()); }

}  // namespace alto::bridges
