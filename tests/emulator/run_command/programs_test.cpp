#include "tests/emulator/run_command/run_fixture.hpp"

namespace alto::test {
namespace {

struct Programs : RunFixture {
    // A program whose exit status is `expression`.
    void compile(std::string_view expression, const std::string& output) const {
        scratch.file("p.c", fmt::format("#include <alto/parameters.h>\nint main(void) {{ return {}; }}\n", expression));
        ASSERT_EQ(run_alto({"cc", "p.c", "-o", output}).status, 0);
    }

    std::vector<Word> words_after(std::string_view line, Word address) {
        std::vector<Word> words;
        for (const lab::Seat& seat : seats_after(line)) words.push_back(seat.machine().peek(location(address)));
        return words;
    }

    static constexpr Word exit_status = 01004;
    static constexpr Word autopilot = 01005;
};

using testing::ElementsAre;

TEST_F(Programs, ABootFileRunsFromAPackInMemoryAndLeavesNoFile) {
    compile("42", "P.BOOT");
    EXPECT_EQ(run("P.BOOT --seconds 0.5 --save-state end.state"), "");
    EXPECT_EQ(run("--load-state end.state --seconds 0.1"), "");
    EXPECT_THAT(words_after("--load-state end.state --seconds 0", exit_status), ElementsAre(42));
    EXPECT_FALSE(std::filesystem::exists(data_folder()));
}

TEST_F(Programs, OptionsFillInTheParameterBlockAndNotTheFile) {
    compile(
        "__parameters.autopilot * 1000 + __parameters.skill * 100 + __parameters.seed + (__parameters.name[1] == 'd')",
        "p.dsk");
    const std::string before = bytes_in("p.dsk");
    const std::string line = "p.dsk --seconds 0.5 --machines 2 --autopilot --skill 3 --seed 20 --name Ada";
    EXPECT_THAT(words_after(line, exit_status), ElementsAre(1321, 1321));
    EXPECT_THAT(words_after("p.dsk --seconds 0.5 --machines 2 --seed 20", exit_status), ElementsAre(20, 21));
    run(line);
    EXPECT_TRUE(bytes_in("p.dsk") == before);
}

TEST_F(Programs, ALabFileFillsItInForEachMachine) {
    compile("__parameters.skill * 100 + __parameters.name[0]", "p.boot");
    scratch.file("lab.toml", "[[machine]]\nimage = 'p.boot'\nskill = 2\nname = 'A'\n[[machine]]\nimage = 'p.boot'\n");
    EXPECT_THAT(words_after("lab.toml --seconds 0.5 --skill 1", exit_status), ElementsAre(265, 100));
}

TEST_F(Programs, ParametersForAPackThatHasNoBlockAreRefused) {
    make_pack("blank.dsk", media::Pack(media::DriveKind::diablo31));
    const Outcome outcome = attempt("blank.dsk --autopilot");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("blank.dsk: takes no autopilot"));
    EXPECT_EQ(attempt("trek --name Åsa").status, 2);
}

TEST_F(Programs, AltoAloneIsTrekForOnePersonAndFiveComputers) {
    ASSERT_EQ(run_alto({"--headless", "--seconds", "3", "--save-state", "game.state"}).status, 0);
    EXPECT_THAT(words_after("--load-state game.state --seconds 0", autopilot), ElementsAre(0, 1, 1, 1, 1, 1));
    for (int machine = 0; machine < 6; ++machine) EXPECT_GT(count(machine, "frames_received"), 0);
}

TEST_F(Programs, NoOutputReplacesAnInputOrAnotherOutput) {
    compile("0", "p.dsk");
    scratch.file("lab.toml", "[[machine]]\nimage = 'p.dsk'\n");
    run("p.dsk --seconds 0 --save-state s");
    for (const char* line : {"lab.toml --screenshot p.dsk", "--load-state s --report s",
                             "--load-state s --save-state p.dsk", "p.dsk --report x --screenshot x"}) {
        EXPECT_EQ(attempt(fmt::format("{} --seconds 0", line)).status, 2) << line;
    }
    run("--load-state s --save-state s --seconds 0");
}

// Every later release must still open these.
TEST_F(Programs, FilesInEachReleasedFormatStillOpen) {
    for (const char* name : {"trek-1.state", "settings-1.toml"})
        std::filesystem::copy(Path(ALTO_SOURCE_DIR) / "tests/fixtures" / name, name);
    run("--load-state trek-1.state --settings settings-1.toml --discard-writes --seconds 0");
    const int sent = count(0, "frames_sent") + count(1, "frames_sent");
    run("--load-state trek-1.state --discard-writes --seconds 4");
    EXPECT_EQ(seconds(), 6);
    EXPECT_GT(count(0, "frames_sent") + count(1, "frames_sent"), sent);
}

}  // namespace
}  // namespace alto::test
