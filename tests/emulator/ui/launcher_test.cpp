#include <gmock/gmock.h>

#include <thread>

#include "emulator/ui/launcher/library.hpp"
#include "emulator/ui/launcher/preview.hpp"
#include "emulator/ui/launcher/used_files.hpp"
#include "emulator/ui/lettering.hpp"
#include "emulator/ui/line_breaks.hpp"
#include "support/text.hpp"
#include "tests/helpers/errors.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::ui {
namespace {

class Libraries : public testing::Test {
protected:
    static void add_recent(const Path& file) {
        change_library([&](Library& library) { library.add_recent(file); });
    }
    void write(std::string_view text) const { scratch.file("state/altissimo/launcher.toml", text); }

    test::Scratch scratch;
};

TEST_F(Libraries, VersionOneOpensWholeWithAnyLineEndsAndIsWrittenBackTheSame) {
    const Library expected{{"/home/user/packs/games.dsk", "/home/user/booted.state"},
                           {"/home/user/packs"},
                           "/home/user/proms",
                           Model::alto1,
                           "Ship",
                           "alto.example.org/friday",
                           "player",
                           "/home/user/cert.pem"};
    const std::string text = read_file(ALTO_SOURCE_DIR "/tests/fixtures/launcher-1.toml", mebibyte);
    std::string saved_on_windows = "\xEF\xBB\xBF";
    for (const std::string_view line : split(text, '\n')) saved_on_windows += std::string(line) + "\r\n";
    write(saved_on_windows);
    EXPECT_EQ(read_library(), expected);
    write("");
    change_library([&](Library& library) { library = expected; });
    EXPECT_EQ(read_library(), expected);
}

TEST_F(Libraries, TheLatestFilesComeFirstAndOnlyTheyKeepTheirPictures) {
    Picture picture;
    picture.rows[807][37] = 0100004;
    add_recent("/0");
    keep_picture("/0", picture);
    keep_picture("/never-opened", picture);
    EXPECT_FALSE(kept_picture("/never-opened"));
    for (std::size_t number = 1; number < most_recent_files; ++number) add_recent("/" + std::to_string(number));
    add_recent("/elsewhere/../3");
    EXPECT_THAT(read_library().recent,
                testing::ElementsAre("/3", "/9", "/8", "/7", "/6", "/5", "/4", "/2", "/1", "/0"));
    EXPECT_TRUE(kept_picture("/0") == picture);
    add_recent("/one more");
    EXPECT_FALSE(kept_picture("/0"));
}

TEST_F(Libraries, AnyNameIsKeptAsItIsOrLeftOutButNeverSpoilsTheFile) {
    add_recent("/it's \"Việt\"\n\\.dsk");
    add_recent("/caf\xE9.dsk");
    EXPECT_THAT(read_library().recent, testing::ElementsAre("/it's \"Việt\"\n\\.dsk"));
}

TEST_F(Libraries, AFileThatCannotBeReadIsNamedAndNotReplaced) {
    for (const char* text : {"version = 2", "recent = 7", "model = 'star'", "recent = ["}) {
        write(text);
        EXPECT_THAT(test::error_from([] { add_recent("/a"); }), testing::HasSubstr("launcher.toml:1"));
        EXPECT_EQ(read_file(state_folder() / "launcher.toml", mebibyte), text);
    }
}

TEST_F(Libraries, APackKeepsThePictureOfItsOwnMachineHoweverOftenAStateIsSaved) {
    Notices notices([](const std::string& /*line*/) {});
    lab::Session session({.machines = {{}, {.images = {"trek"}, .host = Host{7}}}}, {});
    Console console(session, lab::flat_out, notices);
    UsedFiles used(console);
    const Path pack = scratch.file("first.dsk", "");
    used.add(pack);
    console.choose(1);
    console.runner().run_for(std::chrono::seconds{2});
    console.save_state(scratch / "a.state");
    for (std::size_t time = 0; time < most_recent_files; ++time) used.add(scratch / "a.state");
    used.write_down();
    ASSERT_NE(console.seats()[0].picture().rows, console.seats()[1].picture().rows);
    EXPECT_TRUE(kept_picture(pack).value().rows == console.seats()[0].picture().rows);
}

TEST(Previews, AGameStandsStillAfterAWhileUntilItIsWoken) {
    Preview preview = Preview::of_game("ball", 1);
    const auto pass_frame = [&] {
        std::this_thread::sleep_for(std::chrono::milliseconds{50});
        preview.advance(HostClock::time_point::max());
    };
    pass_frame();
    ASSERT_TRUE(preview.playing());
    while (preview.playing()) pass_frame();
    const Picture still = *preview.picture();
    for (int frame = 0; frame < 10; ++frame) pass_frame();
    EXPECT_TRUE(*preview.picture() == still);
    preview.wake();
    while (preview.playing() && *preview.picture() == still) pass_frame();
    EXPECT_FALSE(*preview.picture() == still);
}

TEST(LineBreaks, FallAtSpacesAndLineFeedsAndInsideAWordOnlyIfTheyMust) {
    const auto broken = [](std::string_view text, int most_lines) {
        std::string lines;
        for (const std::string& line : break_lines(text, most_lines, [](auto part) { return part.size() <= 7; }))
            lines += line + '|';
        return lines;
    };
    EXPECT_EQ(broken("one two   three", 9), "one two|three|");
    EXPECT_EQ(broken("a\n\nb", 9), "a||b|");
    EXPECT_EQ(broken("ééééé x", 9), "ééé|éé x|");
    EXPECT_EQ(broken("one two three four", 2), "one two|thre…|");
    EXPECT_EQ(broken("one two ", 1), "one two|");
    EXPECT_EQ(broken("", 1), "");
}

TEST(Fonts, HaveTheLettersOfLanguagesWrittenInLatinScript) {
    for (const char* text :
         {"Tiếng Việt", "Łódź, Győr, Țară, İğdır", "Þórður", "Ɓɗƙƴ ɛɔŋ Əə", "ọ̀rọ̀", "ʻŌlelo", "Ꞌꞌ ẞ €"})
        EXPECT_TRUE(can_draw(text)) << text;
    EXPECT_FALSE(can_draw("漢"));
}

}  // namespace
}  // namespace alto::ui
