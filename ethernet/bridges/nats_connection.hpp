#pragma once

#include <functional>
#include <memory>

#include "ethernet/bridges/options.hpp"
#include "ethernet/bridges/status.hpp"

namespace alto::bridges {

struct NatsSettings {
    // Throws Error if the login would cross a network in the clear.
    NatsSettings(Route to, const BridgeOptions& options);

    Route route;
    std::optional<Login> login;
    std::optional<Path> authorities;
};

// One connection to a NATS server, subscribed to one cable. Every call may block. It does not reconnect: libnats would
// send what it had held back meanwhile, and might take the login to other servers that this one names.
class NatsConnection {
public:
    explicit NatsConnection(const NatsSettings& settings);  // Throws Error.
    ~NatsConnection();

    bool publish(std::string_view payload);

    // Returns when the connection has closed. It may run beside the other calls.
    void receive_all(const std::function<void(std::string_view)>& receive, Meter& meter);
    void close();

private:
    struct Handles;

    std::string subject_;
    std::unique_ptr<Handles> handles_;
};

}  // namespace alto::bridges
