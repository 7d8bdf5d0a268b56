// Every later release must open what is in tests/fixtures. A new format, or a new version of one, adds a file there.

#include <set>

#include "emulator/media/pack_image.hpp"
#include "tests/emulator/robustness/workroom.hpp"
#include "toolchain/image/image.hpp"

namespace alto::test {
namespace {

struct StoredFormats : Workroom {
    StoredFormats() { std::filesystem::copy(Path(ALTO_SOURCE_DIR) / "tests/fixtures", "."); }

    static std::string first_line(const Path& file) { return std::string(split(bytes_in(file), '\n').front()); }
};

TEST_F(StoredFormats, WhatIsWrittenTodayHasAFixture) {
    std::set<std::string> headings;
    for (const auto& entry : std::filesystem::directory_iterator(".")) headings.insert(first_line(entry.path()));
    alto("cc sum-1.o -o new.o -o new.boot");
    alto(fmt::format("{} --save-state new.state", instant_run));
    for (const char* name : {"new.o", "new.debug", "new.state"})
        EXPECT_TRUE(headings.contains(first_line(name))) << first_line(name);
}

TEST_F(StoredFormats, BothFormatsOfSavedStateGiveTheSameLab) {
    alto(fmt::format("{} --load-state trek-1.state --save-state one", instant_run));
    alto(fmt::format("{} --load-state trek-2.state --save-state two", instant_run));
    EXPECT_TRUE(bytes_in("one") == bytes_in("two"));
}

TEST_F(StoredFormats, AnObjectLinksAndDebugInformationReads) {
    alto("cc sum-1.o -o sum.lst");
    EXPECT_THAT(bytes_in("sum.lst"), HasSubstr("return total + __parameters.skill;"));
    const toolchain::debug::Info info = toolchain::debug::decode(bytes_in("sum-1.debug"), "sum");
    EXPECT_EQ(info.line_at(word(info.label("main")->address))->line, 3);
}

TEST_F(StoredFormats, ALabFileGivesParametersToAnOldProgram) {
    alto("run --headless --discard-writes lab-1.toml --seconds 0.5 --report report");
    EXPECT_THAT(bytes_in("report"), testing::ContainsRegex("\"host\".*\"host\""));
    std::string boot = bytes_in("sum-1.boot");
    EXPECT_TRUE(toolchain::set_parameters(boot, {.name = "Ada"}));
    EXPECT_EQ(boot.find(std::string("\0A\0d\0a", 6)), 2 * (01000 + 8));
}

TEST_F(StoredFormats, AKioskFileHasNoMistakes) {
    EXPECT_THAT(alto("kiosk --check kiosk-1.toml"), HasSubstr("no mistakes\n  Café\n"));
}

TEST_F(StoredFormats, AJournalIsMergedAndALineageLeadsToAWorkingCopy) {
    const std::string before = media::encode_pack(media::read_pack("pack-1.dsk.gz"));
    scratch.file("pack-1.dsk", before);
    EXPECT_EQ(alto("pack get pack-1.dsk Note -"), "Second\n");

    scratch.file("data/altissimo/pack-lineage", bytes_in("pack-lineage-1"));
    scratch.file("data/altissimo/working-copies/pack.fc76407814f68e89-host43-1.dsk", before);
    alto("run --headless pack-1.dsk --seconds 0");
    EXPECT_FALSE(std::filesystem::exists("pack-1.dsk.journal"));
    EXPECT_EQ(alto("pack get pack-1.dsk Note -"), "Second\n");
    EXPECT_EQ(alto("pack get pack-1.dsk Note - --host 43"), "First\n");
}

}  // namespace
}  // namespace alto::test
