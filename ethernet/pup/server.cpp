#include "ethernet/pup/server.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "ethernet/addresses.hpp"
#include "ethernet/gateway.hpp"
#include "ethernet/pup/breath_of_life.hpp"
#include "support/big_endian.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace alto::pup {
namespace {

constexpr std::uint8_t our_network = 1;

constexpr std::uint32_t routing_socket = 2;
constexpr std::uint32_t miscellaneous_socket = 4;
constexpr std::uint32_t echo_socket = 5;
constexpr std::uint32_t transfer_socket = 01000;

enum PupType : std::uint8_t {
    echo_me = 1,
    echo = 2,
    bad_echo = 3,
    routes_request = 0200,
    routes_reply = 0201,
    text_time_request = 0200,
    text_time_reply = 0201,
    time_request = 0206,
    time_reply = 0207,
    name_request = 0220,
    name_reply = 0221,
    lookup_error = 0222,
    address_request = 0223,
    address_reply = 0224,
    boot_request = 0244,
    directory_request = 0257,
    directory_reply = 0260,
};

// Xerox's servers breathed every five seconds; a machine waits that much less to boot.
constexpr Cycles breath_interval = std::chrono::seconds{1};
constexpr Cycles first_breath = std::chrono::milliseconds{20};
constexpr Cycles routes_interval = std::chrono::seconds{30};

constexpr std::size_t most_replies = 1024;
constexpr std::size_t most_reported_missing = 32;
constexpr std::string_view name_prefix = "Alto";

constexpr Port server_port(std::uint32_t socket) { return {our_network, ethernet::server_host, socket}; }

// One network, attached directly.
std::string routing_table() { return {our_network, our_network, static_cast<char>(ethernet::server_host), 0}; }

bool is_for_server(Host host) { return host == Host{} || host == ethernet::server_host; }

// Every address has a name, because an idle Alto gives no sign that it is there.
std::optional<Host> host_named(std::string_view name) {
    if (equal_ignoring_case(name, host_name(ethernet::server_host))) return ethernet::server_host;
    if (!equal_ignoring_case(name.substr(0, name_prefix.size()), name_prefix)) return std::nullopt;
    return ethernet::parse_host(name.substr(name_prefix.size()));
}

std::string directory_entry(Word number, const BootFile& file) {
    std::string entry;
    put_number(entry, number, 2);
    put_number(entry, alto_seconds({file.date}), 4);
    put_number(entry, file.name.size(), 1);
    entry += file.name;
    entry.resize(entry.size() + entry.size() % 2);
    return entry;
}

}  // namespace

std::string host_name(Host host) {
    return host == ethernet::server_host ? "Server" : fmt::format("{}{:o}", name_prefix, static_cast<unsigned>(host));
}

void Server::restart(Cycle now) {
    free_from_ = now;
    next_breath_ = next_routes_ = now + first_breath;
    replies_.clear();
    transfers_.clear();
}

void Server::hear(const ethernet::Packet& packet, Cycle end) {
    const std::optional<Received> received = decode(packet);
    if (!received || !is_for_server(ethernet::destination_of(packet))) return;
    const Pup& pup = received->pup;
    if (!is_for_server(pup.destination.host) || is_for_server(pup.source.host) ||
        pup.destination.network > our_network) {
        return;
    }

    reply_time_ = end + ethernet::turnaround;
    const std::uint32_t socket = pup.destination.socket;
    if (socket == echo_socket && pup.type == echo_me) reply(pup, received->damaged ? bad_echo : echo, pup.data);
    if (received->damaged) return;
    if (socket == routing_socket && pup.type == routes_request) reply(pup, routes_reply, routing_table());
    if (socket == miscellaneous_socket) answer_miscellaneous(pup);
    if (const auto transfer = transfers_.find(pup.source.host);
        socket == transfer_socket && transfer != transfers_.end()) {
        transfer->second.hear(pup, reply_time_);
    }
}

// An Alto learns its network's number from the ports of a reply. PupTest compares even the filler of an echo.
void Server::reply(const Pup& request, std::uint8_t type, std::string data) {
    if (replies_.size() >= most_replies) return;
    const Port client{our_network, request.source.host, request.source.socket};
    replies_.push_back(
        {reply_time_,
         {type, request.id, client, server_port(request.destination.socket), std::move(data), request.filler}});
}

void Server::answer_miscellaneous(const Pup& request) {
    switch (request.type) {
        case text_time_request: return reply(request, text_time_reply, time_as_text(wall_time_()));
        case time_request: return reply(request, time_reply, time_as_words(wall_time_()));
        case name_request: return look_up_name(request);
        case address_request: return look_up_address(request);
        case directory_request: return send_directory(request);
        case boot_request: return start_transfer(request);
        default: return;
    }
}

void Server::look_up_name(const Pup& request) {
    const std::optional<Host> host = host_named(trim(request.data));
    if (!host) return reply(request, lookup_error, "No such name; the machine at address 42 is Alto42");
    reply(request, name_reply, port_bytes({our_network, *host}));
}

void Server::look_up_address(const Pup& request) {
    const Port port = request.data.size() < port_bytes({}).size() ? Port{} : port_in(request.data);
    if (port.host == Host{} || port.network > our_network) return reply(request, lookup_error, "No such address");
    reply(request, address_reply, host_name(port.host));
}

void Server::send_directory(const Pup& request) {
    std::string entries;
    for (const auto& [number, file] : files_) {
        const std::string entry = directory_entry(number, file);
        if (entries.size() + entry.size() > most_pup_data) reply(request, directory_reply, std::exchange(entries, {}));
        entries += entry;
    }
    if (!entries.empty()) reply(request, directory_reply, entries);
}

// A number that is not here gets no answer, since another server may have it.
void Server::start_transfer(const Pup& request) {
    const Word number = word(request.id);
    if (const auto file = files_.find(number); file != files_.end()) {
        const Port client{our_network, request.source.host, request.source.socket};
        transfers_.insert_or_assign(
            client.host, BootTransfer(file->second.bytes, server_port(transfer_socket), client, reply_time_));
    } else if (reported_missing_.size() < most_reported_missing && reported_missing_.insert(number).second) {
        notify_(fmt::format("machine {:o} asks for boot file {:o}, but the server has {}",
                            static_cast<unsigned>(request.source.host), number, list_boot_files(files_)));
    }
}

Cycle Server::due() const {
    Cycle first = std::min(
        {next_routes_, files_.empty() ? never : next_breath_, replies_.empty() ? never : replies_.front().due});
    for (const auto& transfer : transfers_) first = std::min(first, transfer.second.due());
    return std::max(first, free_from_);
}

ethernet::Packet Server::send(Cycle now) {
    ethernet::Packet packet = next_packet(now);
    free_from_ = now + ethernet::time_to_send(packet.size()) + ethernet::turnaround;
    return packet;
}

ethernet::Packet Server::next_packet(Cycle now) {
    if (!files_.empty() && next_breath_ <= now) {
        next_breath_ = now + breath_interval;
        return breath_of_life();
    }
    if (next_routes_ <= now) {
        next_routes_ = now + routes_interval;
        return encode(
            {routes_reply, 0, {our_network, Host{}, routing_socket}, server_port(routing_socket), routing_table()});
    }
    if (!replies_.empty() && replies_.front().due <= now) {
        const Pup first = std::move(replies_.front().pup);
        replies_.pop_front();
        return encode(first);
    }
    const auto next = std::ranges::min_element(transfers_, {}, [](const auto& entry) { return entry.second.due(); });
    const Pup block = next->second.send(now);
    if (next->second.due() == never) transfers_.erase(next);
    return encode(block);
}

}  // namespace alto::pup
