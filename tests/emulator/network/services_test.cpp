#include <fmt/core.h>

#include <csignal>
#include <random>

#include "emulator/lab/saved_state.hpp"
#include "ethernet/addresses.hpp"
#include "ethernet/pup/boot_files.hpp"
#include "ethernet/pup/pup.hpp"
#include "support/big_endian.hpp"
#include "tests/emulator/network/test_network.hpp"
#include "tests/helpers/corpus.hpp"
#include "tests/helpers/image.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::test {
namespace {

using testing::HasSubstr;

// Random words in the form of a B-file, whose program is a jump to itself at 01000.
std::vector<Word> random_boot_file(std::size_t words) {
    std::mt19937 dice(static_cast<unsigned>(words));
    std::vector<Word> file(words);
    for (Word& value : file) value = word(dice());
    file[1] = 0;
    file[0400] = 01000;
    file[01000] = 0400;
    return file;
}

// These open no socket, so they need no namespace.
class Served : public testing::Test {
protected:
    Path games = corpus() / "packs/games.dsk";
    Scratch scratch;
    Path folder = scratch.file("boot/ReadMe.txt", "").parent_path();

    void offer(const std::string& name, const std::vector<Word>& words) const {
        scratch.file("boot" / Path(name), bytes_of(words));
    }

    void offer_from(const Path& pack, const std::string& name, const std::string& as) const {
        ASSERT_EQ(run_alto({"pack", "get", pack, name, folder / as}).status, 0);
    }

    std::string run(Arguments more) const {
        more.insert(more.begin(),
                    {"run", "--headless", "--discard-writes", "--serve", folder, "--save-state", scratch / "state",
                     "--screenshot", scratch / "screen.png", "--capture", scratch / "cable.pcap"});
        const Outcome outcome = run_alto(more);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.err;
    }

    void expect_running(const std::vector<Word>& file) const {
        for (const lab::Seat& seat : lab::read_saved_state(scratch / "state").seats) {
            const Machine& machine = seat.machine();
            for (std::size_t at = 0400; at < file.size(); ++at) {
                ASSERT_EQ(machine.peek(location(word(at < 01000 ? at - 0400 : at))), file[at]) << at;
            }
            EXPECT_THAT(machine.cpu.r[6], testing::AnyOf(01000, 01001));
        }
    }

    int black_dots(int top, int bottom, int left = 0) const {
        const Image screen(scratch / "screen.png");
        int count = 0;
        for (int y = top; y < bottom; ++y) {
            for (int x = left; x < screen.width; ++x) count += screen.black(x, y) ? 1 : 0;
        }
        return count;
    }

    std::ptrdiff_t count_pups(std::uint8_t type) const {
        return std::ranges::count_if(read_capture(scratch / "cable.pcap"), [&](const ethernet::Frame& frame) {
            const std::optional<pup::Received> received = pup::decode(frame.packet);
            return received && received->pup.type == type;
        });
    }
};

TEST_F(Served, AMachineWithNoPackLoadsEveryWordOfTheShortestAndLongestFiles) {
    for (const std::size_t words :
         {std::size_t{01001}, std::size_t{01400}, std::size_t{05123}, pup::largest_boot_file / 2}) {
        offer("Only.boot", random_boot_file(words));
        EXPECT_EQ(run({"--seconds", "1.5"}), "alto: serving time, names and 100 Only.boot\n");
        expect_running(random_boot_file(words));
    }
}

TEST_F(Served, XeroxsRomRunsOurLoaderAndAsksByNumber) {
    SKIP_WITHOUT_CORPUS();
    offer("NetExec.boot", random_boot_file(02000));
    offer("177001-Chosen.boot", random_boot_file(03000));
    run({"--roms", corpus() / "proms/contralto", "--boot", "net:177001", "--seconds", "0.5"});
    expect_running(random_boot_file(03000));
}

TEST_F(Served, SoakOfMachinesBootsAtOnceOnALossyCable) {
    offer("Only.boot", random_boot_file(04000));
    const std::string lab = fmt::format("[[machine]]\ncount = {}\n[cable]\nloss = 0.2\n", test::soaking() ? 40 : 4);
    run({scratch.file("lab.toml", lab), "--seconds", test::soaking() ? "12" : "7"});
    expect_running(random_boot_file(04000));
}

TEST_F(Served, ABootEndsInTheSameStateAtAnySpeed) {
    offer("Only.boot", random_boot_file(010000));
    run({"--seconds", "0.2", "--machines", "2"});
    const std::string flat_out = read_file(scratch / "state", mebibyte);
    run({"--seconds", "0.2", "--machines", "2", "--speed", "0.7"});
    EXPECT_TRUE(read_file(scratch / "state", mebibyte) == flat_out);
}

TEST_F(Served, AMissingFileIsNamedOnce) {
    offer("Only.boot", random_boot_file(02000));
    EXPECT_EQ(run({"--boot", "net:5", "--seconds", "3"}),
              "alto: serving time, names and 100 Only.boot\n"
              "alto: machine 42 asks for boot file 5, but the server has 100 Only.boot\n");
}

// Petal draws a white frame on black.
TEST_F(Served, XeroxsBootFileStartsFromOurLoaderAndFromTheExecutives) {
    SKIP_WITHOUT_CORPUS();
    offer_from(games, "Petal.boot", "10-Petal.boot");
    const Path script = scratch.file("script", "14000ms TypeLine netexec\n3000ms Command Quit\n");
    for (const Arguments& start : {Arguments{"--seconds", "2"}, Arguments{games, "--script", script}}) {
        run(start);
        EXPECT_EQ(black_dots(20, 21), 606);
        EXPECT_THAT(black_dots(52, 53), testing::AllOf(testing::Gt(50), testing::Lt(150)));
    }
}

// At the least, "Date and Time Unknown" must give way to something else.
TEST_F(Served, TheExecutiveShowsTheDate) {
    SKIP_WITHOUT_CORPUS();
    const auto right_of_first_line = [&] {
        const Image screen(scratch / "screen.png");
        std::string dots;
        for (int dot = 0; dot < 200 * 10; ++dot) dots += screen.black(330 + dot % 200, 82 + dot / 200) ? '#' : ' ';
        return dots;
    };
    run_alto(
        {"run", games, "--headless", "--discard-writes", "--seconds", "16", "--screenshot", scratch / "screen.png"});
    const std::string unknown = right_of_first_line();
    run({games, "--seconds", "16"});
    EXPECT_THAT(right_of_first_line(), testing::AllOf(HasSubstr("#"), testing::Ne(unknown)));
}

TEST_F(Served, ADateNeedsNoFolderAndIsWhatTheExecutiveIsTold) {
    SKIP_WITHOUT_CORPUS();
    run_alto({"run", games, "--headless", "--discard-writes", "--seconds", "16", "--date", "1985-06-01", "--capture",
              scratch / "cable.pcap"});
    constexpr std::uint8_t time_reply = 0207;
    std::vector<Seconds> errors;
    for (const ethernet::Frame& frame : read_capture(scratch / "cable.pcap")) {
        const std::optional<pup::Received> received = pup::decode(frame.packet);
        if (!received || received->pup.type != time_reply) continue;
        using namespace std::chrono;
        std::string_view data = received->pup.data;
        const sys_seconds told = sys_days{1901y / 1 / 1} + seconds{take_number(data, 4)};
        errors.emplace_back(abs(told - (sys_days{1985y / 6 / 1} + 12h)));
    }
    ASSERT_FALSE(errors.empty());
    EXPECT_LT(errors.front(), std::chrono::hours{27}) << "any time of day, in any zone";
}

TEST_F(Served, PupTestFindsTheServerByNameAndIsEchoed) {
    SKIP_WITHOUT_CORPUS();
    run({corpus() / "packs/diag.dsk", "--script",
         scratch.file("script",
                      "14000ms TypeLine puptest\n4000ms Type e\n500ms TypeLine server\n1000ms Command Quit\n")});
    EXPECT_GT(count_pups(2), 50);
    EXPECT_EQ(count_pups(3), 0);
}

TEST_F(Served, FtpMovesAFileToAMachineGivenByNameOrAddress) {
    SKIP_WITHOUT_CORPUS();
    const Path pack = scratch / "receiver.dsk";
    run_alto({"pack", "new", pack, "--from", games});
    run_alto({"pack", "rm", pack, "Chess.run"});
    scratch.file("42", "14000ms TypeLine ftp\n");
    scratch.file("43",
                 "14000ms TypeLine ftp alto42 store/s battleship.run named.run\n"
                 "22000ms TypeLine ftp 0'#42'# store/s battleship.run numbered.run\n15000ms Command Quit\n");
    const Path lab = scratch.file("lab.toml",
                                  "[[machine]]\nimage = 'receiver.dsk'\nscript = '42'\n"
                                  "[[machine]]\nimage = 'receiver.dsk'\nscript = '43'\n");
    EXPECT_EQ(run_alto({"run", lab, "--headless", "--serve", folder}).status, 0);
    const std::string original = run_alto({"pack", "get", games, "battleship.run", "-"}).out;
    ASSERT_FALSE(original.empty());
    for (const char* copy : {"named.run", "numbered.run"}) {
        EXPECT_TRUE(run_alto({"pack", "get", pack, copy, "-"}).out == original) << copy;
    }
}

TEST_F(Served, TcpdumpReadsTheCaptureWhileItIsWritten) {
    offer("Only.boot", random_boot_file(02000));
    const Path capture = scratch / "modern.pcap";
    const Process running(
        alto_command({"run", "--headless", "--speed", "1", "--serve", folder, "--capture-ethernet", capture}));
    EXPECT_TRUE(eventually([&] {
        const std::string lines = Process({"tcpdump", "-nr", capture, "ether proto 0xbeef"}).wait().out;
        return lines.find("00:00:aa:01:02:22 > ff:ff:ff:ff:ff:ff") != std::string::npos;
    }));
}

using ServedAcrossABridge = TwoHosts;

TEST_F(ServedAcrossABridge, AProgramOfOursBootsFromAnotherHostAndASecondServerIsReported) {
    guest("caller", {"ROUNDS=0"}, ".boot");
    const auto server =
        far().start_alto({guest("mirror"), "--net", "udp:lan", "--serve", scratch.path(), "--host", "7"});
    start_guest(near(), "caller", {"--net", "udp:lan", "--boot", "net:100", "--host", "6"})->wait();
    EXPECT_EQ(report_of("caller", Host{6}), 8);

    const auto second = near().start_alto({"--net", "udp:lan", "--serve", scratch.path()});
    EXPECT_TRUE(eventually_says(*server, "run only one server on a cable"));
    server->signal(SIGTERM);
    EXPECT_EQ(server->wait().status, 0);
}

}  // namespace
}  // namespace alto::test
