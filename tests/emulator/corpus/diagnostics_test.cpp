#include "emulator/media/file_system.hpp"
#include "support/big_endian.hpp"
#include "tests/emulator/run_command/run_fixture.hpp"
#include "tests/helpers/corpus.hpp"
#include "tests/helpers/screen_text.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::test {
namespace {

// Xerox's own diagnostics judge the machine, on Xerox's microcode.
struct XeroxSoftware : RunFixture {
    void SetUp() override {
        SKIP_WITHOUT_CORPUS();
        std::filesystem::copy_file(corpus() / "packs/diag.dsk", "diag.dsk");
        std::filesystem::create_directory_symlink(corpus() / "proms/contralto", "proms");
    }

    void run_with(std::string_view line, std::string_view script = "") {
        scratch.file("script", script);
        run(fmt::format("{} --roms proms --script script --discard-writes --screenshot screen.png", line));
    }

    static std::string click(std::string_view place, std::string_view button = "Left") {
        return fmt::format("300ms MouseMoveAbsolute {0}\n200ms MouseDown {1}\n200ms MouseUp {1}\n", place, button);
    }

    // Some programs carry their own font, which starts at word `start` of their file.
    static bool shows(std::string_view text, const char* font = "SysFont.al", int start = 0) {
        const media::FileSystem files(media::read_pack("diag.dsk"), "diag.dsk");
        const std::vector<Word> words = words_of(files.read(font));
        return shows_text(Image("screen.png"), text, {words.begin() + start, words.end()});
    }

    static bool blank(int top, int bottom) {
        const Image screen("screen.png");
        const auto row = [&](int y) { return screen.greys.begin() + y * screen.width; };
        return std::count(row(top), row(bottom), 0) == 0;
    }
};

// Errors would be listed around the verdict on the ACSOURCE ROM. A pass takes over three minutes.
TEST_F(XeroxSoftware, SoakMadtestFindsNoError) {
    const bool soak = test::soaking();
    run_with(fmt::format("diag.dsk --seconds {}", soak ? 720 : 30), "16000ms TypeLine madtest");
    EXPECT_TRUE(shows(fmt::format("MAD error summary Alto 42#, {} passes", soak ? 3 : 0)));
    EXPECT_TRUE(blank(96, 118) && blank(132, 290));
}

TEST_F(XeroxSoftware, TheEthernetDiagnosticGetsEveryEchoBack) {
    const std::string start = "16000ms TypeLine edp\n6000ms KeyUp A\n";
    scratch.file("server", start + click("220,274"));
    scratch.file("user", start + click("80,106") + "300ms TypeLine 42\n" + click("220,304") + "1000ms KeyUp A\n" +
                             click("80,214") + "1000ms Command quit");
    scratch.file(
        "lab.toml",
        "machine = [{image = 'diag.dsk', host = 43, script = 'user'}, {image = 'diag.dsk', script = 'server'}]");
    run_with("lab.toml --capture c.pcap");
    std::map<Word, int> by_type;
    for (const ethernet::Frame& frame : read_capture("c.pcap")) ++by_type[frame.packet.at(1)];
    const int requests = by_type[0700];
    EXPECT_GT(requests, 100);
    EXPECT_EQ(by_type[0701], requests);

    // Stop may come before the last echo is counted.
    const auto tally_is = [&](int successes) {
        return shows(fmt::format("Attempts= {}   Successes= {}   Failures= 0", requests, successes), "EDP.run", 9805);
    };
    EXPECT_TRUE(tally_is(requests) || tally_is(requests - 1));
}

// It writes random labels and data to every sector of its cylinders, checks them, and would list each error.
TEST_F(XeroxSoftware, SoakTheDiskExerciserFindsNoError) {
    const bool soak = test::soaking();
    const std::string ten_cylinders = "300ms MouseMoveAbsolute 160,145\n300ms Type 9\n" + click("160,145");
    run_with(fmt::format("diag.dsk --seconds {} --save-state state", soak ? 140 : 45),
             "16000ms TypeLine diex\n5000ms Type _\n2000ms KeyUp A\n" + click("350,121", "Middle") +
                 (soak ? "" : ten_cylinders) + click("435,73"));
    EXPECT_TRUE(shows(">> Testing ..... Done", "DiEx.run", 11983));
    EXPECT_TRUE(blank(580, 808));

    const media::SectorIndex last = media::sector_index(soak ? 202 : 9, 1, 11);
    const lab::SavedState state = lab::read_saved_state("state");
    EXPECT_FALSE(state.seats[0].machine().disk.drives().pack(0).value().sector(last) ==
                 media::read_pack("diag.dsk").sector(last));
}

TEST_F(XeroxSoftware, APackBootsAndIsReadAsADiablo44) {
    const media::Pack small = media::read_pack("diag.dsk");
    media::Pack large(media::DriveKind::diablo44);
    for (const media::SectorIndex index : small.indexes()) large.write(index, small.sector(index));
    make_pack("diag.dsk44", large);
    run_with("diag.dsk44 --seconds 20", "14000ms TypeLine madtest");
    EXPECT_TRUE(shows("MadTest of May 22, 1979"));
    EXPECT_FALSE(shows("MadTest of May 23, 1979"));
}

}  // namespace
}  // namespace alto::test
