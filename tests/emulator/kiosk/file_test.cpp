#include <fmt/core.h>

#include "emulator/ui/kiosk/visit_log.hpp"
#include "support/text.hpp"
#include "tests/emulator/kiosk/kiosk_fixture.hpp"
#include "tests/helpers/errors.hpp"

namespace alto::kiosk {
namespace {

using testing::HasSubstr;

TEST(KioskFile, AGameTakesWhatIsLeftOutFromTheUsualFile) {
    const test::Scratch scratch;
    const Config config =
        load_config(scratch.file("k.toml",
                                 "\xEF\xBB\xBF[words]\r\nok = 'Dobře'\r\n[[exhibit]]\r\ngame = 'TREK'\r\n"
                                 "story = '''\r\n  Zażółć\r\n  gęślą\r\n\r\n\r\n  jaźń\r\n'''\r\n"),
                    shows_anything);
    ASSERT_EQ(config.exhibits.size(), 1);
    EXPECT_EQ(config.exhibits[0].placard.title, "Trek");
    EXPECT_EQ(config.exhibits[0].placard.story, "Zażółć gęślą\n\njaźń");
    EXPECT_FALSE(config.exhibits[0].free_typing);
    EXPECT_EQ(config.word("ok"), "Dobře");
    EXPECT_EQ(config.word("cancel"), "Cancel");
    EXPECT_TRUE(config.bridges.routes.empty());
}

TEST(KioskFile, OneCheckFindsEveryMistakeWithItsLine) {
    const test::Scratch scratch;
    build_guest(scratch, "heartbeat(); for (;;) {}");
    scratch.file("junk.dsk", "not a pack");
    scratch.file("quits.txt", "1ms Command quit\n");
    scratch.file("resets.txt", "1ms Command reset\n");
    scratch.file("bad.txt", "\n1ms Jump\n");
    const std::vector<std::pair<std::string, std::string>> lines{
        {"colour = 1", "'colour' is not a key here"},
        {"[timers]", ""},
        {"idle = 0", "'idle' must be a number of seconds from 1"},
        {"attract = forty", "Error while parsing"},
        {"still = nan", "'still' must be"},
        {"hang = 2", ""},
        {"[network]", ""},
        {"bridges = ['local', 'udp:nowhere0',", "no such interface"},
        {"  'pigeon']", "write local, udp:"},
        {"host = '9'", "octal address"},
        {"[log]", ""},
        {"file = 'junk.dsk'", "is not a kiosk's log"},
        {"[words]", ""},
        {"ok = '好'", "cannot show"},
        {"cancel = 'Hủy bỏ, Ɓarke, İptal, Anulează, e\u0301'", ""},
        {"[[exhibit]]", ""},
        {"game = 'trek'", ""},
        {"names = ['Zoë']", "cannot type"},
        {"messages = ['']", "takes 1 to"},
        {"title = '" + std::string(41, 'x') + "'", "there is room for 40"},
        {"controls = [{keys = ['hyper'], text = 'Go'}]", "there is no key 'hyper'"},
        {"machines = 0", "whole number from 1"},
        {"[[exhibit]]", ""},
        {"game = 'chess'", "there is no game 'chess'"},
        {"[[exhibit]]", ""},
        {"image = 'absent.dsk'", "there is no file"},
        {"script = 'quits.txt'", "cannot quit"},
        {"demo = 'resets.txt'", "only use the keys and mouse"},
        {"shared = true", "may show on other screens"},
        {"title = 'A'", ""},
        {"[[exhibit]]", "junk.dsk"},
        {"image = 'junk.dsk'", ""},
        {"demo = 'bad.txt'", "bad.txt:2: 'Jump' is not an action"},
        {"typing = 'list'", "only a built-in game"},
        {"title = 'B'", ""},
        {"[[exhibit]]", "hangs soon after its start"},
        {"image = 'guest.dsk'", ""},
        {"title = 'C'", ""},
        {"[[exhibit]]", ""},
        {"state = 'junk.dsk'", "is not a saved state"},
        {"machines = 2", "brings its own machines"},
        {"title = 'D'", ""},
    };
    const Path file = scratch / "k.toml";
    std::string text;
    std::vector<testing::Matcher<std::string_view>> expected{HasSubstr("mistakes")};
    for (int number = 0; const auto& [line, cause] : lines) {
        text += line + '\n';
        const std::string place = fmt::format("{}:{}: ", file.string(), ++number);
        if (!cause.empty()) expected.push_back(testing::AllOf(testing::StartsWith(place), HasSubstr(cause)));
    }
    expected.emplace_back("");
    const test::Outcome outcome = test::run_alto({"kiosk", "--check", scratch.file("k.toml", text)});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(split(outcome.err, '\n'), testing::ElementsAreArray(expected));
}

TEST(KioskFile, WhatLeavesNoExhibitIsOneMistake) {
    const test::Scratch scratch;
    scratch.file("any.dsk", "");
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"version = 2\nnews = 1", ":1: this version needs a later Altissimo"},
             {"exhibit = []", ":1: there is no exhibit"},
             {"\n[[exhibit]]\ntitle = 'A'", ":2: an exhibit takes one of"},
             {"[[exhibit]]\nimage = 'any.dsk'", ":1: this exhibit needs a 'title'"},
             {"[[exhibit]]\ngame = trek", ":2: Error while parsing"},
             {"[[exhibit]\ngame = 'trek'", ":1: Error while parsing"},
         }) {
        const Path file = scratch.file("k.toml", text);
        EXPECT_THAT(test::error_from([&] { load_config(file, shows_anything); }),
                    testing::StartsWith(file.string() + cause));
    }
}

TEST(KioskFile, OfCountlessMistakesFiftyAreListed) {
    const test::Scratch scratch;
    for (const char* value : {"1", "?"}) {
        std::string text = std::string(5000, 'a') + " = 1\n";
        for (int key = 0; key < 2000; ++key) text += fmt::format("key{} = {}\n", key, value);
        const std::string message =
            test::error_from([&] { load_config(scratch.file("k.toml", text), shows_anything); });
        EXPECT_THAT(message, testing::StartsWith("there are over 50 mistakes"));
        EXPECT_EQ(std::ranges::count(message, '\n'), 50);
        for (const std::string_view line : split(message, '\n')) EXPECT_LT(line.size(), 500);
    }
}

TEST(KioskFile, AGameOrAPackInItsPlaceIsPointedToTheExample) {
    for (const char* name : {"trek", "GAMES.DSK"})
        EXPECT_THAT(test::run_alto({"kiosk", name}).err, HasSubstr("'alto kiosk --example'"));
}

TEST(KioskBookmark, VersionOneOpensWholeAndOneThatCannotBeReadOrWrittenIsToldOnce) {
    const test::Scratch scratch;
    std::vector<std::string> notices;
    const auto note = [&](const std::string& line) { notices.push_back(line); };
    EXPECT_EQ(BookmarkFile(ALTO_SOURCE_DIR "/tests/fixtures/kiosk-1.log", note).read(), (Bookmark{1, "Tank", 3, true}));

    const Path damaged = scratch.file("k.log.bookmark", "exhibit = 0");
    EXPECT_EQ(BookmarkFile(scratch / "k.log", note).read(), Bookmark{});
    BookmarkFile blocked(damaged / "k.log", note);
    blocked.write({});
    blocked.write({});
    EXPECT_THAT(notices, testing::ElementsAre(HasSubstr("k.log.bookmark:1: 'exhibit'"), HasSubstr(damaged.string())));
}

TEST(KioskFile, TheExampleIsSoundAndCheckingItWritesNothing) {
    const test::Scratch scratch;
    const Path file = scratch.file("k.toml", test::run_alto({"kiosk", "--example"}).out);
    const test::Outcome outcome = test::run_alto({"kiosk", "--check", file});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("no mistakes\n  Trek\n"));
    EXPECT_THAT(outcome.out, HasSubstr("no staff menu"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
}

TEST(KioskFile, APinAndALogOfVersionOneStillServe) {
    const Path fixtures = Path(ALTO_SOURCE_DIR) / "tests/fixtures";
    EXPECT_TRUE(StaffLock(fixtures / "staff-pin-1").opens_to("314159"));
    const test::Scratch scratch;
    const std::string before = read_file(fixtures / "kiosk-1.log", 2000);
    VisitLog(scratch.file("k.log", before), 4000, [](const std::string& line) {
        ADD_FAILURE() << line;
    }).add(0, "start");
    EXPECT_THAT(read_file(scratch / "k.log", 2000),
                testing::AllOf(testing::StartsWith(before), testing::EndsWith(" start\n")));
}

TEST(KioskLog, StaysWithinItsSizeAndKeepsTheNewest) {
    const test::Scratch scratch;
    VisitLog log(scratch / "logs/k.log", 4000, [](const std::string& line) { ADD_FAILURE() << line; });
    for (int visit = 0; visit < 1000; ++visit) log.add(0, fmt::format("visit {}s", visit));
    const std::string both = read_file(scratch / "logs/k.log.1", 2000) + read_file(scratch / "logs/k.log", 2000);
    EXPECT_THAT(both, HasSubstr("visit 960s\n"));
    EXPECT_THAT(both, testing::EndsWith("visit 999s\n"));
}

TEST(KioskLog, LeavesAnotherFileAloneAndSaysSoOnce) {
    const test::Scratch scratch;
    std::vector<std::string> notices;
    VisitLog log(scratch.file("letter", "Dear Sir"), 4000, [&](const std::string& line) { notices.push_back(line); });
    log.add(0, "start");
    log.add(0, "start");
    EXPECT_THAT(notices, testing::ElementsAre(HasSubstr("is not a kiosk's log")));
    EXPECT_EQ(read_file(scratch / "letter", 100), "Dear Sir");
}

}  // namespace
}  // namespace alto::kiosk
