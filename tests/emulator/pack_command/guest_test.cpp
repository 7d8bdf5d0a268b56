#include "emulator/media/pack_image.hpp"
#include "tests/emulator/media/samples.hpp"
#include "tests/emulator/pack_command/command_fixture.hpp"
#include "tests/helpers/corpus.hpp"
#include "tests/helpers/screen_text.hpp"

namespace alto::media {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

// Xerox's own software judges what `alto pack` wrote.
struct Guest : test::PackCommandFixture {
    std::string games = test::corpus() / "packs/games.dsk";

    void run(const std::string& disk, const std::string& script, const char* machines = "1") const {
        const test::Outcome outcome =
            test::run_alto({"run", disk, "--roms", test::corpus() / "proms/contralto", "--headless", "--machines",
                            machines, "--script", scratch.file("input.script", script + "Command Quit\n"),
                            "--screenshot", scratch / "screen.png"});
        EXPECT_EQ(outcome.status, 0) << outcome.err;
    }

    bool screen_shows(std::string_view text) const {
        return test::shows_text(test::Image(scratch / "screen.png"), text,
                                words_of(output_of({"get", games, "SysFont.al", "-"})));
    }
};

TEST_F(Guest, TheExecutiveTypesAndCopiesAFileThatWasPutOnAPackConvertedFromCopyDisk) {
    SKIP_WITHOUT_CORPUS();
    const std::string text = std::string(500, '.') + "\nThis line lies on two pages.\n";
    output_of({"new", image, "--from", scratch.file("games.bfs", copydisk_stream(read_pack(games)))});
    output_of({"put", image, scratch.file("Hello.txt", text), "--text"});
    EXPECT_EQ(output_of({"check", image}), output_of({"check", games}));

    run(image, "16000ms TypeLine type hello.txt\n2000ms TypeLine copy two.txt _ hello.txt\n7000ms ", "2");
    EXPECT_TRUE(screen_shows("This line lies on two pages."));
    EXPECT_FALSE(screen_shows("This line lies on one page."));
    EXPECT_EQ(output_of({"get", image, "hello.txt", "-", "--text"}), text);
    EXPECT_EQ(output_of({"get", image, "two.txt", "-", "--text"}), text);
    EXPECT_EQ(output_of({"get", image, "two.txt", "-", "--text", "--host", "43"}), text);
    EXPECT_THAT(output_of({"check", image}), EndsWith("no damage found\n"));
}

TEST_F(Guest, ANewPackStartsAProgramOfTheExecutivesWithNoTyping) {
    SKIP_WITHOUT_CORPUS();
    output_of({"get", games, "--all", scratch / "all"});
    output_of({"new", image, "--boot", scratch / "all/Sys.Boot", scratch / "all/Executive.Run",
               scratch / "all/SysFont.Al", scratch / "all/Invaders.RUN",
               scratch.file("User.cm", "[EXECUTIVE]\reventBooted: invaders\r")});
    run(image, "25000ms ");
    EXPECT_TRUE(screen_shows("Invaders"));
}

TEST_F(Guest, TheScavengerFindsNothingToRepairAfterPutAndRemove) {
    SKIP_WITHOUT_CORPUS();
    output_of({"new", image, "--from", games});
    output_of({"rm", image, "ScavengerLog", "Chess.run"});
    output_of({"put", image, scratch.file("Added.bin", random_bytes(51'200, 1))});
    output_of({"put", image, scratch.file("Trek.run", "shorter")});
    run(image, "16000ms TypeLine scavenger\n6000ms Type n\n1000ms Type y\n75000ms ");
    EXPECT_TRUE(screen_shows(">// You have a beautiful disk!"));
    EXPECT_THAT(output_of({"ls", image}), Not(HasSubstr("ScavengerLog")));
    EXPECT_TRUE(output_of({"get", image, "Added.bin", "-"}) == random_bytes(51'200, 1));
}

TEST_F(Guest, TheScavengerFindsNothingToRepairOnANewPack) {
    SKIP_WITHOUT_CORPUS();
    test::Arguments make{"new", image};
    for (unsigned number = 0; number < 40; ++number) {
        make.push_back(scratch.file("File" + std::to_string(number), random_bytes(number * 128, number)));
    }
    output_of(make);
    const std::string system = scratch / "system.dsk";
    output_of({"new", system, "--from", games});
    run(system, "16000ms TypeLine scavenger\n6000ms Type y\n500ms Command load disk 0 " + image +
                    "\n500ms Type y\n1000ms Type y\n45000ms ");
    // It leaves its verdict for an Executive, which this pack lacks.
    EXPECT_EQ(output_of({"get", image, "Rem.cm", "-"}), "// You have a beautiful disk!\r");
}

}  // namespace
}  // namespace alto::media
