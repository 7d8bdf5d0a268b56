#include <sys/resource.h>

#include "tests/emulator/run_command/run_fixture.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::test {
namespace {

// Host 42 sends numbered packets, about a hundred a second, and host 43 logs them.
struct Labs : RunFixture {
    Labs() {
        make_pack("t.dsk", talker_guest());
        make_pack("l.dsk", listener_guest());
    }

    std::vector<Word> heard_with(std::string_view talker, std::string_view rest) {
        scratch.file("lab.toml",
                     fmt::format("[[machine]]\nimage = 't.dsk'\n{}\n[[machine]]\nimage = 'l.dsk'\n{}", talker, rest));
        const std::vector<lab::Seat> seats = seats_after("lab.toml --seconds 1 --capture c.pcap");
        sent = read_capture("c.pcap");
        std::vector<Word> heard;
        for (Word at = guest_log; seats[1].machine().peek(location(at)) != 0; ++at) {
            heard.push_back(seats[1].machine().peek(location(at)));
        }
        return heard;
    }

    static double time_of(const ethernet::Frame& frame) { return Seconds(frame.start.time_since_epoch()).count(); }

    // The numbers of the packets sent at the times that `chosen` accepts.
    std::vector<Word> sent_when(const auto& chosen) const {
        std::vector<Word> numbers;
        for (const ethernet::Frame& frame : sent) {
            if (chosen(time_of(frame))) numbers.push_back(frame.packet.at(1));
        }
        return numbers;
    }

    std::vector<ethernet::Frame> sent;
};

TEST_F(Labs, EveryPacketIsHeardCountedAndCaptured) {
    const std::vector<Word> heard = heard_with("", "");
    ASSERT_GT(heard.size(), 50U);
    EXPECT_EQ(heard, sent_when([](double /*time*/) { return true; }));
    EXPECT_EQ(count(0, "frames_sent"), std::ssize(heard));
    EXPECT_EQ(count(1, "frames_received"), std::ssize(heard));
    EXPECT_EQ(count(0, "frames_received") + count(0, "collisions"), 0);
    EXPECT_EQ(sent[1].packet.at(2) & 0377, 042);
}

TEST_F(Labs, TcpdumpReadsTheCaptureInModernFrames) {
    run("t.dsk --seconds 0.2 --capture-ethernet c.pcap");
    const Outcome dump = Process({"sh", "-c", "tcpdump -r - --count ether proto 0xbeef <c.pcap"}).wait();
    EXPECT_GT(count(0, "frames_sent"), 5);
    EXPECT_EQ(dump.out, fmt::format("{} packets\n", count(0, "frames_sent"))) << dump.err;
}

TEST_F(Labs, MachinesRunFromTheirStartToTheirStopAndTheLastStopEndsTheRun) {
    const std::vector<Word> heard = heard_with("start = 0.2\nstop = 0.7", "stop = 0.5");
    EXPECT_NEAR(seconds(), 0.7, 1e-5);
    ASSERT_FALSE(sent.empty());
    EXPECT_NEAR(time_of(sent.front()), 0.25, 0.05);
    EXPECT_EQ(heard, sent_when([](double time) { return time < 0.5 + Seconds(lab::boot_stagger).count(); }));
}

TEST_F(Labs, LossFollowsTheSeed) {
    const std::vector<Word> heard = heard_with("", "[cable]\nloss = 0.5\nseed = 1");
    EXPECT_NEAR(static_cast<double>(heard.size()) / count(0, "frames_sent"), 0.5, 0.2);
    EXPECT_EQ(heard_with("", "[cable]\nloss = 0.5\nseed = 1"), heard);
    EXPECT_NE(heard_with("", "[cable]\nloss = 0.5\nseed = 2"), heard);
}

TEST_F(Labs, DelayHoldsEveryPacketBack) {
    const std::vector<Word> heard = heard_with("", "[cable]\ndelay = 0.4");
    EXPECT_GT(heard.size(), 30U);
    EXPECT_EQ(heard, sent_when([](double time) { return time < 0.6; }));
}

TEST_F(Labs, ReorderingLetsLaterPacketsPassAndLosesNone) {
    const std::vector<Word> heard = heard_with("", "[cable]\nreorder = 0.3");
    EXPECT_FALSE(std::ranges::is_sorted(heard));
    EXPECT_THAT(heard, testing::IsSupersetOf(sent_when([](double time) { return time < 0.9; })));
}

TEST_F(Labs, APartitionLastsFromItsStartToItsStop) {
    const std::vector<Word> heard = heard_with("", "[[cable.partition]]\nhosts = [43]\nstart = 0.3\nstop = 0.6");
    EXPECT_EQ(heard, sent_when([](double time) { return time < 0.3 || time >= 0.6; }));
}

// One machine speaks when all have booted, and all the others answer in the same instant.
struct CrowdSoak : RunFixture {};

TEST_F(CrowdSoak, BackoffGetsAFrameThroughFromEveryMachineEachOfWhichTakesUnderEightMegabytes) {
    const int machines = test::soaking() ? 250 : 40;
    for (const bool answers : {false, true}) {
        BootSector guest;
        guest.light_screen();
        if (answers) receive_packet(guest);
        send_count(guest, 3);
        guest.halt();
        make_pack(answers ? "answerer.dsk" : "caller.dsk", guest);
    }
    scratch.file("lab.toml", fmt::format("[[machine]]\nimage = 'answerer.dsk'\ncount = {}\n"
                                         "[[machine]]\nimage = 'caller.dsk'\nstart = 0.01",
                                         machines - 1));
    run(fmt::format("lab.toml --discard-writes --seconds {}", 0.12 + 0.0024 * machines));
    for (int machine = 0; machine < machines; ++machine) EXPECT_EQ(count(machine, "frames_sent"), 1) << machine;
    EXPECT_GT(count(0, "collisions"), 0);

    rusage children{};
    getrusage(RUSAGE_CHILDREN, &children);
    EXPECT_LT(children.ru_maxrss, machines * 8 * 1000);
}

}  // namespace
}  // namespace alto::test
