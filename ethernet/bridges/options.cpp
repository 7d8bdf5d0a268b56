#include "ethernet/bridges/options.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "ethernet/bridges/interfaces.hpp"
#include "support/error.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace alto::bridges {
namespace {

constexpr std::array<std::string_view, 5> prefixes{"local", "udp:", "pcap:", "nats://", "tls://"};
constexpr std::uint16_t default_nats_port = 4222;
constexpr std::size_t longest_cable_name = 64;
constexpr std::size_t longest_login = 4096;
constexpr const char* login_variable = "ALTO_NATS_LOGIN";

bool is_name(std::string_view text, std::string_view punctuation) {
    return !text.empty() && std::ranges::all_of(text, [&](unsigned char letter) {
        return std::isalnum(letter) != 0 || punctuation.find(static_cast<char>(letter)) != std::string_view::npos;
    });
}

[[noreturn]] void refuse_login_on_command_line() {
    throw UsageError("other users can read a command line, so put USER:PASSWORD in {} or a file for --net-login",
                     login_variable);
}

// Reads HOST[:PORT]/CABLE. The text is not quoted back, in case a password was put in it.
void read_server(std::string_view text, Route& route) {
    if (text.find('@') != std::string_view::npos) refuse_login_on_command_line();
    const std::vector<std::string_view> parts = split(text, '/');
    if (parts.size() != 2 || !is_name(parts[1], "-_") || parts[1].size() > longest_cable_name) {
        throw UsageError(
            "end the address with /CABLE, a name of up to {} letters, digits, - and _ that the players share",
            longest_cable_name);
    }
    route.cable = lower_case(parts[1]);

    std::string_view host = parts[0];
    route.port = default_nats_port;
    if (const std::size_t colon = host.rfind(':'); colon != std::string_view::npos && !host.ends_with(']')) {
        const auto port = parse_integer(host.substr(colon + 1), 1, 65535);
        if (!port) throw UsageError("the server's port must be a number from 1 to 65535");
        route.port = static_cast<std::uint16_t>(*port);
        host = host.substr(0, colon);
    }
    const bool bracketed = host.starts_with('[') && host.ends_with(']');
    if (bracketed) host = host.substr(1, host.size() - 2);
    if (!is_name(host, bracketed ? ":." : "-_.")) {
        throw UsageError("the server must be a host name, an IPv4 address, or an IPv6 address in brackets");
    }
    route.place = lower_case(host);
}

Login parse_login(std::string_view text, std::string_view source) {
    text = trim(text);
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos || colon == 0 || text.find('\n') != std::string_view::npos) {
        throw Error("{}: must hold one line, USER:PASSWORD", source);
    }
    // libnats puts both into JSON as they are.
    if (std::ranges::any_of(text,
                            [](unsigned char letter) { return letter == '"' || letter == '\\' || letter < ' '; })) {
        throw Error("{}: a user or password cannot hold a double quote, a backslash or a tab", source);
    }
    return {std::string(trim(text.substr(0, colon))), std::string(trim(text.substr(colon + 1)))};
}

}  // namespace

std::string Route::server() const {
    return place.find(':') == std::string::npos ? fmt::format("{}:{}", place, port)
                                                : fmt::format("[{}]:{}", place, port);
}

std::string Route::name() const {
    return std::string(prefixes.at(static_cast<std::size_t>(transport))) +
           (through_server() ? server() + '/' + cable : place);
}

Route parse_route(std::string_view text) {
    text = trim(text);
    for (const std::string_view kind : {"udp", "pcap"}) {
        if (equal_ignoring_case(text.substr(0, text.size() - (text.ends_with(':') ? 1 : 0)), kind))
            throw UsageError("write {}:INTERFACE; this computer has {}", kind, list_interfaces());
    }
    const auto* const prefix = std::ranges::find_if(
        prefixes, [&](std::string_view start) { return equal_ignoring_case(text.substr(0, start.size()), start); });
    const std::string_view rest = prefix == prefixes.end() ? "" : text.substr(prefix->size());
    if (prefix == prefixes.end() || rest.empty() != (prefix == prefixes.begin())) {
        throw UsageError("write local, udp:INTERFACE, pcap:INTERFACE, nats://HOST:PORT/CABLE or tls://HOST:PORT/CABLE");
    }

    Route route{static_cast<Transport>(prefix - prefixes.begin()), std::string(rest)};
    if (route.through_server()) read_server(rest, route);
    return route;
}

std::optional<Login> read_login(const BridgeOptions& options) {
    if (options.typed_login) return parse_login(*options.typed_login, "the login");
    if (const std::optional<Path>& file = options.login_file) {
        std::error_code absent;  // The login itself, given in place of its file, must not be quoted back.
        if (file->string().find(':') != std::string::npos && !exists(*file, absent)) refuse_login_on_command_line();
        return parse_login(read_text_file(*file, longest_login), file->string());
    }
    const char* text = std::getenv(login_variable);
    return text == nullptr || *text == '\0' ? std::nullopt : std::optional(parse_login(text, login_variable));
}

}  // namespace alto::bridges
