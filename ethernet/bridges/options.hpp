#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace alto::bridges {

enum class Transport : std::uint8_t { local, udp, pcap, nats, tls };

// Where one bridge leads. It never holds a credential.
struct Route {
    Transport transport = Transport::local;
    std::string place;  // An interface, or a server's name or address.
    std::uint16_t port = 0;
    std::string cable;

    // Other emulators and real Altos may be there.
    bool on_lan() const { return transport == Transport::udp || transport == Transport::pcap; }
    bool through_server() const { return transport == Transport::nats || transport == Transport::tls; }

    std::string server() const;  // HOST:PORT
    std::string name() const;    // As parse_route reads it.

    bool operator==(const Route&) const = default;
};

// Reads `local`, `udp:INTERFACE`, `pcap:INTERFACE`, `nats://HOST[:PORT]/CABLE` or `tls://...`. Throws UsageError.
Route parse_route(std::string_view text);

struct BridgeOptions {
    std::vector<Route> routes;
    std::optional<Path> login_file;          // In place of the variable ALTO_NATS_LOGIN.
    std::optional<Path> authorities;         // Certificates to trust, besides the system's.
    std::optional<std::string> typed_login;  // USER:PASSWORD, in place of both.
};

struct Login {
    std::string user;
    std::string password;
};

// Reads USER:PASSWORD from the file or the environment. No Error quotes it.
std::optional<Login> read_login(const BridgeOptions& options);

}  // namespace alto::bridges
