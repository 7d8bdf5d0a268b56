#include <arpa/inet.h>
#include <net/if.h>
#include <netpacket/packet.h>

#include <csignal>
#include <random>

#include "ethernet/addresses.hpp"
#include "roms/built_in.hpp"
#include "support/big_endian.hpp"
#include "tests/emulator/network/test_network.hpp"

namespace alto::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

// Speaks as ContrAlto does, through plain sockets: it knows no trailer.
class ForeignPeer {
public:
    ForeignPeer(const TestHost& host, bool raw, const std::string& interface = "lan", bool share_port = true)
        : raw_(raw) {
        host.inside([&] {
            socket_ = Descriptor(socket(raw ? AF_PACKET : AF_INET, (raw ? SOCK_RAW : SOCK_DGRAM) | SOCK_CLOEXEC, 0));
            const int yes = 1;
            if (share_port) setsockopt(socket_.number(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
            setsockopt(socket_.number(), SOL_SOCKET, SO_BROADCAST, &yes, sizeof yes);
            setsockopt(socket_.number(), SOL_SOCKET, SO_BINDTODEVICE, interface.c_str(),
                       static_cast<socklen_t>(interface.size()));
            const sockaddr_ll link{AF_PACKET, htons(0xBEEF), static_cast<int>(if_nametoindex(interface.c_str()))};
            const sockaddr_in port{AF_INET, htons(42424)};
            EXPECT_EQ(raw ? bind(socket_.number(), reinterpret_cast<const sockaddr*>(&link), sizeof link)
                          : bind(socket_.number(), reinterpret_cast<const sockaddr*>(&port), sizeof port),
                      0);
        });
    }

    void send(const std::string& payload) const {
        const std::string bytes = raw_ ? "\xff\xff\xff\xff\xff\xff\0\0\xaa\1\2\x11\xbe\xef"s + payload : payload;
        const sockaddr_in everyone{AF_INET, htons(42424), {INADDR_BROADCAST}};
        sendto(socket_.number(), bytes.data(), bytes.size(), 0,
               raw_ ? nullptr : reinterpret_cast<const sockaddr*>(&everyone), raw_ ? 0 : sizeof everyone);
    }

    // Of all that has come so far, with the framing that the others require.
    int count(const std::string& start) {
        std::array<char, 2000> buffer{};
        sockaddr_in from{};
        socklen_t from_size = sizeof from;
        for (ssize_t size = 0;
             (size = recvfrom(socket_.number(), buffer.data(), buffer.size(), MSG_DONTWAIT,
                              raw_ ? nullptr : reinterpret_cast<sockaddr*>(&from), &from_size)) >= 0;) {
            const std::string bytes(buffer.data(), size);
            EXPECT_TRUE(raw_ ? bytes.starts_with("\xff\xff\xff\xff\xff\xff") && size >= 60
                             : from.sin_port == htons(42424));
            heard_.push_back(bytes.substr(raw_ ? 14 : 0));
        }
        return static_cast<int>(
            std::ranges::count_if(heard_, [&](const std::string& one) { return one.starts_with(start); }));
    }

private:
    bool raw_;
    Descriptor socket_;
    std::vector<std::string> heard_;
};

// From host 21 to the mirror, and from the mirror at 7 back.
const std::string lan_call = "\0\3\xe7\x11\x12\x34\0\xff"s;
const std::string lan_reflection = "\0\3\x11\7\xed\xcb\xff\0"s;

class Lan : public EachTransport {
protected:
    static bool raw() { return GetParam() == "pcap"s; }

    // It has answered one call, of two words, when this returns.
    std::unique_ptr<Process> start_mirror(ForeignPeer& peer, Arguments more = {}) {
        more.insert(more.end(), {guest("mirror"), "--net", route(GetParam()), "--host", "7"});
        std::unique_ptr<Process> mirror = start_guest(near(), "mirror", more);
        await_mirror(peer);
        return mirror;
    }

    static void await_mirror(ForeignPeer& peer) {
        const int before = peer.count("\0\2\x11\7"s);
        EXPECT_TRUE(eventually([&] {
            peer.send("\0\2\xe7\x11\0\0"s);
            return peer.count("\0\2\x11\7"s) > before;
        }));
    }

    static std::string stop(Process& process) {
        process.signal(SIGTERM);
        const Outcome outcome = process.wait();
        EXPECT_EQ(outcome.status, 0);
        return outcome.err;
    }
};

INSTANTIATE_TEST_SUITE_P(Net, Lan, testing::Values("udp", "pcap"), transport_name);

TEST_P(Lan, AFrameThatAPeerSendsTwiceIsAnsweredTwiceThoughBridgesFormALoop) {
    ForeignPeer peer(far(), raw());
    const auto relay = start_guest(far(), "relay", {"--net", route(GetParam()), "--net", "local", "--host", "5"});
    ASSERT_TRUE(eventually_says(*relay, "on the cable"));
    const auto mirror = start_mirror(peer, {"--net", "local"});
    peer.send(lan_call);
    peer.send(lan_call + "padding");
    await_mirror(peer);

    EXPECT_EQ(peer.count(lan_reflection), 2);
    EXPECT_EQ(peer.count(lan_call), raw() ? 0 : 2);  // Only as its own broadcasts come back to it.
    EXPECT_THAT(stop(*mirror), HasSubstr("repeated"));
    for (const char* name : {"mirror", "relay"}) {
        const auto has_three_words = [](const ethernet::Frame& frame) { return frame.packet.size() == 3; };
        EXPECT_TRUE(eventually([&] { return std::ranges::count_if(frames_at(name), has_three_words) == 4; })) << name;
    }
}

TEST_P(Lan, BadInputIsCountedAndAFloodIsSurvived) {
    ForeignPeer peer(far(), raw());
    const auto mirror = start_mirror(peer);
    for (const std::string& bad : {""s, "\1"s, "\0\0\0\0"s, "\1\0cut short"s, "\1\xff"s + std::string(1022, 'x')})
        peer.send(bad);
    await_mirror(peer);

    std::mt19937 dice(1);
    for (int number = 0; number < 20'000; ++number) {
        std::string payload = "\0\x50\x20\x11"s;
        while (payload.size() < 200) payload.push_back(static_cast<char>(dice()));
        peer.send(payload);
    }
    await_mirror(peer);
    EXPECT_THAT(stop(*mirror), testing::ContainsRegex("dropped: 4 malformed, 1 oversized, [0-9]+ overflow"));
}

TEST_P(Lan, AForeignMachineWithOurAddressIsReported) {
    ForeignPeer peer(far(), raw());
    const auto mirror = start_mirror(peer);
    peer.send("\0\2\0\7\0\0"s);
    EXPECT_TRUE(eventually_says(*mirror, "address 7 is also used by a machine outside Altissimo"));
}

TEST_P(Lan, HearsOnlyTheNamedInterface) {
    near().wire_to(far(), "other", "10.9.1");
    ForeignPeer peer(far(), raw());
    const auto mirror = start_mirror(peer);
    ForeignPeer(far(), raw(), "other").send(lan_call);
    await_mirror(peer);
    EXPECT_EQ(peer.count(lan_reflection), 0);
}

TEST_P(Lan, WorksAgainAfterTheInterfaceWasDown) {
    ForeignPeer peer(far(), raw());
    const auto mirror = start_mirror(peer);
    near().ip("link set lan down");
    EXPECT_TRUE(eventually_says(*mirror, "trying again"));
    near().ip("link set lan up");
    EXPECT_TRUE(eventually_says(*mirror, "working again"));
    await_mirror(peer);
}

TEST_P(Lan, WorksAgainWhenTheAdapterComesBackOnAnotherSubnet) {
    ForeignPeer first(far(), raw());
    const auto mirror = start_mirror(first);
    near().ip("link delete lan");
    EXPECT_TRUE(eventually_says(*mirror, "trying again"));
    near().wire_to(far(), "lan", "10.9.7");
    ForeignPeer second(far(), raw());
    await_mirror(second);
}

using LanErrors = TwoHosts;

TEST_F(LanErrors, SayWhatToDo) {
    const auto failure = [&](const std::string& net, Arguments command = {}) {
        command.insert(command.end(), {alto_binary(), "run", "--headless", "--seconds", "0", "--net", net});
        const Outcome outcome = near().start(command)->wait();
        EXPECT_EQ(outcome.status, 1) << net;
        return outcome.err;
    };
    EXPECT_THAT(failure("udp:eth9"), HasSubstr("udp:eth9: no such interface; this computer has lan, lo"));
    EXPECT_THAT(failure("pcap:lan@if2"), HasSubstr("no such interface"));
    EXPECT_THAT(failure("pcap:lan", {"setpriv", "--bounding-set=-net_raw"}),
                HasSubstr("sudo setcap cap_net_raw=ep '/"));

    const ForeignPeer selfish(near(), false, "lan", false);
    EXPECT_THAT(failure("udp:lan"), HasSubstr("cannot use port 42424"));
    near().ip("address flush dev lan");
    EXPECT_THAT(failure("udp:lan"), HasSubstr("has no IPv4 address"));
}

// This exists only when ALTO_PALO names Palo's simulator, palos. It runs our ROM, from files in its own format.
using PaloSoak = EachTransport;

std::vector<const char*> palo_binaries() {
    const char* binary = std::getenv("ALTO_PALO");
    return binary == nullptr ? std::vector<const char*>{} : std::vector{binary};
}

INSTANTIATE_TEST_SUITE_P(Net, PaloSoak, testing::ValuesIn(palo_binaries()));
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(PaloSoak);

TEST_P(PaloSoak, ExchangesFramesWithUsAsMirrorAndAsCaller) {
    std::string microcode;
    std::string constants;
    for (const auto& instruction : roms::built_in_firmware().rom0) put_number(microcode, instruction.logical, 4);
    constants += bytes_of(roms::built_in_firmware().constants);
    far().ip("route add default dev lan");
    const auto start_palo = [&](const Path& pack) {
        return far().start({"env", "SDL_VIDEODRIVER=dummy", GetParam(), "-ii_1krom", "-e", "7", "-1", pack, "-m",
                            scratch.file("microcode", microcode), "-c", scratch.file("constants", constants)});
    };
    // Our side pauses, because Palo loses some of the frames that come straight after one of its own.
    const Path caller = guest("caller", {"ROUNDS=20", "PAUSE=3"});
    const Path mirror = guest("mirror", {"PAUSE=3"});
    {
        const auto palo = start_palo(guest("mirror"));
        start_guest(near(), "caller", {caller, "--net", "udp:lan", "--host", "6"})->wait();
        EXPECT_EQ(report_of("caller", Host{6}), 28);
    }
    const auto palo = start_palo(guest("caller", {"ROUNDS=20"}));
    const auto ours = start_guest(near(), "mirror", {mirror, "--net", "udp:lan", "--host", "6"});
    eventually([&] { return report_of("mirror", Host{7}).has_value(); });
    EXPECT_EQ(report_of("mirror", Host{7}), 28);
}

}  // namespace
}  // namespace alto::test
