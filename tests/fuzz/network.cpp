#include "emulator/debugger/decoders/packets.hpp"
#include "ethernet/addresses.hpp"
#include "ethernet/bridges/claims.hpp"
#include "ethernet/bridges/repeats.hpp"
#include "ethernet/bridges/spacer.hpp"
#include "ethernet/cable.hpp"
#include "ethernet/pup/server.hpp"
#include "support/big_endian.hpp"
#include "tests/fuzz/targets.hpp"

namespace alto::fuzz {
namespace {

// An input is a series of messages, each after a byte of milliseconds to wait and two of length.
struct Message {
    std::chrono::milliseconds pause;
    std::string_view bytes;
};

std::vector<Message> messages_in(std::string_view input) {
    std::vector<Message> messages;
    while (input.size() >= 3) {
        const std::chrono::milliseconds pause{take_number(input, 1)};
        const std::size_t size = take_number(input, 2);
        messages.push_back({pause, input.substr(0, size)});
        input.remove_prefix(messages.back().bytes.size());
    }
    return messages;
}

std::string message_of(std::string_view bytes) {
    std::string message(1, 10);
    put_number(message, bytes.size(), 2);
    return message.append(bytes);
}

// From a bridge's payload to the symbols that a machine hears.
void run_frames(std::string_view input) {
    using bridges::Trailer;
    bridges::HostTime now;
    Cycle cycle;
    bridges::Claims claims(bridges::Origin{5}, [](const std::string&) {});
    claims.ask({{Host{042}, true}, {Host{043}, false}, {Host{0375}, true}}, std::chrono::milliseconds{400}, now);
    bridges::Repeats repeats;
    bridges::Spacer spacer;
    ethernet::Cable cable(1, {});
    for (const auto& [pause, payload] : messages_in(input)) {
        now += pause;
        cycle += pause;
        claims.announcement(now);
        cable.run_gateway(cycle, [](ethernet::Station, const ethernet::Arrival&) {});

        const auto decoded = bridges::decode(payload);
        const auto* envelope = std::get_if<bridges::Envelope>(&decoded);
        if (envelope == nullptr) continue;
        expect(bridges::decode(encode(*envelope)) == decoded, "an envelope is passed on as it came");
        const Trailer trailer = envelope->trailer.value_or(Trailer{Trailer::Kind::foreign});
        debugger::describe_packet(envelope->packet);
        if (envelope->trailer && !repeats.is_new(trailer)) continue;
        if (trailer.kind == Trailer::Kind::foreign) {
            repeats.is_new_foreign(envelope->packet, static_cast<std::uint64_t>(trailer.origin), now);
            claims.hear_foreign(ethernet::source_of(envelope->packet), now);
        }
        if (trailer.kind > Trailer::Kind::foreign) {
            claims.hear(trailer, envelope->packet, now);
        } else if (auto import = spacer.place(envelope->packet, trailer, cycle)) {
            cable.import(std::move(*import), cycle);
        }
    }
    for (const Host host : claims.hosts()) expect(host != Host{0}, "nobody takes the broadcast address");
}

Seeds frames_seeds() {
    using bridges::Trailer;
    std::string seed = message_of(bridges::encode({{042, 01000, 7}}));
    for (const auto kind : {Trailer::Kind::frame, Trailer::Kind::foreign, Trailer::Kind::probe, Trailer::Kind::claim}) {
        bridges::Claims other(bridges::Origin{3}, [](const std::string&) {});
        other.ask({{Host{042}, true}}, {}, {});
        const Trailer trailer{kind, 0, bridges::Origin{3}, static_cast<std::uint32_t>(kind), Cycle{Cycles{9000}}};
        seed += message_of(bridges::encode({other.announcement({}).value(), trailer}));
    }
    return {seed};
}

void run_pup(std::string_view input) {
    const pup::BootFiles files{{010, {"NetExec.boot", {}, std::string(1500, 'x')}}, {0100, {"Small.boot", {}, "x"}}};
    pup::Server server(files, [](const std::string&) {});
    Cycle now;
    for (const auto& [pause, bytes] : messages_in(input)) {
        ethernet::Packet packet = words_of(bytes);
        if (const auto received = pup::decode(packet)) {
            const auto again = pup::decode(encode(received->pup));
            expect(again && !again->damaged && again->pup == received->pup, "a Pup reads as it was written");
            if (pause.count() % 2 == 0) packet = encode(received->pup);  // With a right checksum.
        }
        debugger::describe_packet(packet);
        server.hear(packet, now);
        for (now += 4 * pause; server.due() <= now;) {
            expect(server.send(server.due()).size() <= bridges::longest_bridged_packet, "an answer can be bridged");
        }
    }
}

Seeds pup_seeds() {
    Seeds seeds;
    const auto request = [](std::uint8_t type, std::uint32_t socket, std::string data = {}, std::uint32_t id = 010) {
        return message_of(
            bytes_of(pup::encode({type, id, {0, Host{0}, socket}, {0, Host{042}, 020}, std::move(data)})));
    };
    for (const std::uint8_t type : std::initializer_list<std::uint8_t>{0200, 0202, 0204, 0206, 0244, 0257})
        seeds.push_back(request(type, 4));
    seeds.push_back(request(0220, 4, "Alto42") + request(0220, 4, "1#42#3"));
    seeds.push_back(request(0223, 4, pup::port_bytes({1, Host{042}, 0})));
    seeds.push_back(request(0200, 2) + request(1, 5, "echo"));
    seeds.push_back(request(0244, 4) + request(031, 020, {}, 0) + request(031, 020, {}, 1) + request(033, 020));
    return seeds;
}

}  // namespace

std::vector<Target> network_targets() { return {{"frames", run_frames, frames_seeds}, {"pup", run_pup, pup_seeds}}; }

}  // namespace alto::fuzz
