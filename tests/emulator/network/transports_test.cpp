#include <fmt/core.h>

#include <csignal>
#include <regex>
#include <set>
#include <thread>

#include "ethernet/addresses.hpp"
#include "ethernet/gateway.hpp"
#include "tests/emulator/network/test_network.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::array transports{"local", "udp", "pcap", "nats"};
constexpr Word lengths_called = 8;

Seconds median(std::vector<Cycles> spans) {
    std::ranges::sort(spans);
    return spans.at(spans.size() / 2);
}

// From each of the caller's four-word packets to its reflection.
Seconds median_round_trip(const std::vector<ethernet::Frame>& frames) {
    std::vector<Cycles> trips;
    for (std::size_t at = 1; at < frames.size(); ++at) {
        if (frames[at].packet.size() == 4 && ethernet::destination_of(frames[at - 1].packet) == Host{0347}) {
            trips.push_back(frames[at].start - frames[at - 1].start);
        }
    }
    return median(trips);
}

using Bridged = EachTransport;
INSTANTIATE_TEST_SUITE_P(Net, Bridged, testing::ValuesIn(transports), transport_name);

TEST_P(Bridged, GuestsOnTwoHostsExchangeTheShortestAndLongestFramesWordForWord) {
    const std::string net = route(GetParam());
    const auto mirror = far().start_alto({guest("mirror"), "--net", net, "--host", "7"});
    const Outcome caller =
        start_guest(near(), "caller", {guest("caller", {"ROUNDS=0"}), "--net", net, "--host", "6"})->wait();
    EXPECT_EQ(caller.status, 0) << caller.err;
    EXPECT_EQ(report_of("caller", Host{6}), lengths_called);
    EXPECT_THAT(caller.err, HasSubstr("dropped: none"));
}

using BridgeSoak = EachTransport;
INSTANTIATE_TEST_SUITE_P(Net, BridgeSoak, testing::ValuesIn(transports), transport_name);

// The long form is the benchmark whose figures are in the manual.
TEST_P(BridgeSoak, CarriesASaturatedCableWithNoLoss) {
    const std::string net = route(GetParam());
    for (const unsigned words : test::soaking() ? std::vector{510U, 279U, 13U} : std::vector{510U}) {
        const unsigned count = std::min((test::soaking() ? 1'800'000 : 100'000) / words, 60'000U);
        const auto listener = start_guest(far(), "listener", {guest("mirror"), "--net", net, "--host", "7"});
        ASSERT_TRUE(eventually_says(*listener, "on the cable"));
        const Path flood = guest("flood", {fmt::format("COUNT={}u", count), fmt::format("WORDS={}", words)});
        start_guest(near(), "flood", {flood, "--net", net, "--host", "6"})->wait();
        ASSERT_TRUE(eventually([&] { return report_of("listener", Host{6}).has_value(); }));

        const std::vector<ethernet::Frame> heard = frames_at("listener");
        ASSERT_EQ(heard.size(), count + 1);
        for (unsigned number = 0; number < count; ++number) ASSERT_EQ(heard[number].packet.at(1), number);
        const Seconds span = heard.back().start - heard.front().start;
        fmt::print("{}: {} frames of {} words, {:.0f} a second, cable {:.1f}% busy, none lost\n", GetParam(), count,
                   words, count / span.count(), 100 * count * Seconds(ethernet::time_to_send(words)) / span);
    }
}

TEST_P(BridgeSoak, AddsLittleDelay) {
    const Word rounds = test::soaking() ? 2000 : 50;
    const Path caller = guest("caller", {fmt::format("ROUNDS={}", rounds)});
    const Path mirror = guest("mirror");
    const Path lab = scratch.file("lab.toml", fmt::format("[[machine]]\nimage = '{}'\n[[machine]]\nimage = '{}'\n",
                                                          caller.string(), mirror.string()));
    start_guest(near(), "direct", {lab, "--seconds", "1"})->wait();

    const std::string net = route(GetParam());
    const auto other = near().start_alto({mirror, "--net", net, "--host", "7"});
    start_guest(near(), "bridged", {caller, "--net", net, "--host", "6"})->wait();
    EXPECT_EQ(report_of("bridged", Host{6}), lengths_called + rounds);

    const Seconds added = (median_round_trip(frames_at("bridged")) - median_round_trip(frames_at("direct"))) / 2;
    fmt::print("{}: adds {:.2f} ms each way\n", GetParam(), 1000 * added.count());
    if (test::soaking()) {
        EXPECT_LT(added, std::chrono::milliseconds{2});
    }
}

class Crowd : public TwoHosts {
protected:
    // Each must claim an address of its own, hear all the others and never itself.
    void call_the_roll(const std::vector<Arguments>& routes) {
        const Path image = guest("roll_call", {fmt::format("OTHERS={}", routes.size() - 1)});
        std::vector<std::unique_ptr<Process>> processes;
        for (Arguments arguments : routes) {
            arguments.push_back(image);
            processes.push_back(
                start_guest(processes.size() % 2 == 0 ? near() : far(), std::to_string(processes.size()), arguments));
        }
        std::set<Host> hosts;
        for (std::size_t number = 0; number < processes.size(); ++number) {
            const std::string said = processes[number]->wait().err;
            std::smatch address;
            ASSERT_TRUE(std::regex_search(said, address, std::regex("on the cable as 0#([0-7]+)#"))) << said;
            const Host host = ethernet::parse_host(address.str(1)).value_or(Host{});
            EXPECT_TRUE(hosts.insert(host).second) << said;
            EXPECT_EQ(report_of(std::to_string(number), host), 0) << said;
            EXPECT_THAT(said, Not(HasSubstr("also used")));
        }
    }
};

TEST_F(Crowd, SoakOfProcessesSharesOneCableThroughTwoNatsServers) {
    const auto first = start_nats({"--cluster_name", "c", "--cluster", "nats://127.0.0.1:6222"});
    const auto second = start_nats({"--cluster_name", "c", "--cluster", "nats://127.0.0.1:6223", "--port", "4223",
                                    "--routes", "nats://127.0.0.1:6222"});
    ASSERT_TRUE(eventually_says(*second, "Route connection created"));
    std::vector<Arguments> routes(test::soaking() ? 32 : 6);
    for (std::size_t number = 0; number < routes.size(); ++number) {
        routes[number] = {"--net", fmt::format("nats://10.9.0.1:{}/hall", 4222 + number / 2 % 2)};
    }
    call_the_roll(routes);
}

TEST_F(Crowd, ProcessesWithSeveralBridgesJoinThoseWithOne) {
    const std::string nats = route("nats");
    call_the_roll({{"--net", "local"},
                   {"--net", "local", "--net", "udp:lan"},
                   {"--net", "udp:lan", "--net", "pcap:lan", "--net", nats},
                   {"--net", nats, "--net", "local"},
                   {"--net", "pcap:lan"}});
}

using Addresses = TwoHosts;

TEST_F(Addresses, AnIdleMachineDefendsItsAddressAndAKilledOneFreesIt) {
    const auto join = [&](Arguments more) {
        more.insert(more.end(), {"--net", "local", "--seconds", "0.2"});
        return near().start_alto(more)->wait().err;
    };
    const auto first = near().start_alto({"--net", "local", "--machines", "2"});
    ASSERT_TRUE(eventually_says(*first, "on the cable as 0#42# 0#43#"));
    EXPECT_THAT(join({}), HasSubstr("on the cable as 0#44#\n"));
    EXPECT_THAT(join({"--machines", "249"}), HasSubstr("too few free addresses"));

    const Path lab = scratch.file("lab.toml", "[[machine]]\n[[machine]]\nhost = 44\n");
    EXPECT_THAT(join({lab}), testing::ContainsRegex("on the cable as 0#4[56]# 0#44#"));

    join({"--host", "43"});
    EXPECT_TRUE(eventually_says(*first, "address 43 is also used by another Altissimo"));

    first->signal(SIGKILL);
    first->wait();
    EXPECT_THAT(join({}), HasSubstr("on the cable as 0#42#\n"));
    EXPECT_TRUE(std::filesystem::is_empty(scratch / "altissimo-cable"));
}

using LocalBridge = TwoHosts;

TEST_F(LocalBridge, JoinsTwoGamesOfTrekThatHaveNoPrivileges) {
    const auto play = [&](const char* seconds) {
        return near().start({"setpriv", "--bounding-set=-all", alto_binary(), "run", "trek", "--net", "local",
                             "--headless", "--seconds", seconds});
    };
    const auto first = play("600");
    ASSERT_TRUE(eventually_says(*first, "0#42#"));
    EXPECT_THAT(play("3")->wait().err, testing::ContainsRegex("0#43#.*local: [1-9][0-9]* frames in, [1-9]"));
}

TEST_F(LocalBridge, AStoppedProcessHoldsUpNobody) {
    const auto stopped = near().start_alto({"--net", "local", "--host", "5"});
    ASSERT_TRUE(eventually_says(*stopped, "on the cable"));
    stopped->signal(SIGSTOP);
    const auto mirror = far().start_alto({guest("mirror"), "--net", "local", "--host", "7"});
    start_guest(near(), "caller", {guest("caller", {"ROUNDS=500"}), "--net", "local", "--host", "6"})->wait();
    EXPECT_EQ(report_of("caller", Host{6}), lengths_called + 500);
}

TEST_F(LocalBridge, RefusesAFolderThatOthersCanEnter) {
    std::filesystem::create_directory(scratch / "altissimo-cable");
    std::filesystem::permissions(scratch / "altissimo-cable", std::filesystem::perms::all);
    const Outcome outcome = near().start_alto({"--net", "local", "--seconds", "0"})->wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("is not a folder that only you can use"));
}

using Sockets = TwoHosts;

TEST_F(Sockets, NoneIsOpenedWithoutABridgeAndLocalOpensNoneToTheNetwork) {
    const auto sockets_of = [&](Arguments arguments, const char* kinds) {
        arguments.insert(arguments.end(), {"--speed", "1", "--serve", scratch.path()});
        const auto process = near().start_alto(arguments);
        EXPECT_TRUE(eventually_says(*process, "no bootable pack"));
        return near().start({"ss", "--no-header", kinds})->wait().out;
    };
    EXPECT_EQ(sockets_of({}, "-atuwx0"), "");
    EXPECT_EQ(sockets_of({"--net", "local"}, "-atuw0"), "");
    EXPECT_THAT(sockets_of({"--net", "udp:lan"}, "-atuw0"), HasSubstr("%lan:42424"));
}

}  // namespace
}  // namespace alto::test
