#include <fmt/core.h>

#include "ethernet/addresses.hpp"
#include "tests/emulator/network/test_network.hpp"
#include "tests/helpers/corpus.hpp"
#include "tests/helpers/image.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::test {
namespace {

struct Box {
    int left, top, width, height;
};

constexpr Box long_scan{38, 6, 246, 246};
constexpr Box message_line{40, 276, 490, 10};

// Of the rarer colour, because a new message flashes.
int ink_in(const Image& screen, const Box& box) {
    int black = 0;
    for (int dot = 0; dot < box.width * box.height; ++dot) {
        black += screen.black(box.left + dot % box.width, box.top + dot / box.width) ? 1 : 0;
    }
    return std::min(black, box.width * box.height - black);
}

// Two players of the 1979 Trek, at rest in Sol with no gravity. Each sends a message.
class TrekPlayers : public TwoHosts {
protected:
    static constexpr std::array players{"42", "43"};

    // Each state is 23 seconds from power-on, with the game under way. `cable` is for its lab file.
    void prepare(int message_delay, const std::string& cable = "") {
        for (const std::string host : players) {
            const bool first = host == players[0];
            scratch.file(host + ".script",
                         fmt::format("{}ms TypeLine trek/bg{}\n{}ms TypeLine hi\n", first ? 15000 : 16000,
                                     first ? 'r' : 'k', 1000 * message_delay + (first ? 7000 : 6000)));
            const std::string lab = fmt::format("[[machine]]\nimage = '{}'\nhost = {}\nscript = '{}.script'\n",
                                                (corpus() / "packs/games.dsk").string(), host, host);
            const Outcome outcome =
                near()
                    .start_alto({scratch.file(host + ".toml", lab + fmt::format(fmt::runtime(cable), host)),
                                 "--seconds", "23", "--save-state", scratch / host})
                    ->wait();
            ASSERT_EQ(outcome.status, 0) << outcome.err;
        }
    }

    std::unique_ptr<Process> play(const TestHost& host, const std::string& player, const std::string& name,
                                  Arguments more) const {
        more.insert(more.end(), {"--load-state", scratch / player, "--screenshot", scratch / (name + ".png"),
                                 "--capture", scratch / (name + ".pcap")});
        return host.start_alto(more);
    }

    // Compared with the same time spent alone, each must end with the other's ship on its scan and message below it.
    void expect_a_game(const std::string& net, const std::string& seconds, const std::string& speed = "1") const {
        SCOPED_TRACE(net);
        const Arguments options{"--net", net, "--seconds", seconds, "--speed", speed};
        const auto first = play(near(), players[0], players[0], options);
        EXPECT_EQ(play(far(), players[1], players[1], options)->wait().status, 0);
        EXPECT_EQ(first->wait().status, 0);
        for (const std::string player : players) {
            play(near(), player, "alone", {"--seconds", seconds})->wait();
            const Image alone(scratch / "alone.png");
            const Image together(scratch / (player + ".png"));
            EXPECT_GT(ink_in(together, long_scan), ink_in(alone, long_scan) + 5) << player;
            EXPECT_EQ(ink_in(alone, message_line), 0) << player;
            EXPECT_GT(ink_in(together, message_line), 200) << player;
        }
    }
};

TEST_F(TrekPlayers, SeeEachOtherAcrossEachTransport) {
    SKIP_WITHOUT_CORPUS();
    prepare(0);
    for (const char* transport : {"local", "udp", "pcap", "nats"}) expect_a_game(route(transport), "3");
}

// The messages are typed near the end of the partition, by when each has dropped the other's ship.
TEST_F(TrekPlayers, SoakThroughLossDelayAndATenSecondPartition) {
    SKIP_WITHOUT_CORPUS();
    prepare(11, "[cable]\nloss = 0.2\ndelay = 0.1\n[[cable.partition]]\nhosts = [{}]\nstart = 25\nstop = 35\n");
    expect_a_game(route("udp"), test::soaking() ? "30" : "17", test::soaking() ? "1" : "3");
}

}  // namespace
}  // namespace alto::test
