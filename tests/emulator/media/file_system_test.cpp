#include "emulator/media/file_system.hpp"

#include <map>

#include "emulator/media/file_system_check.hpp"
#include "tests/emulator/media/samples.hpp"
#include "tests/helpers/errors.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::media {
namespace {

using test::error_from;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

FileSystem empty_files() { return FileSystem::format(DriveKind::diablo31, "it"); }

void expect_flawless(const FileSystem& files) {
    const Findings findings = check(files);
    EXPECT_THAT(findings.damage, IsEmpty());
    EXPECT_THAT(findings.stale_hints, IsEmpty());
}

FileSystem altered(const FileSystem& files, SectorIndex index, const std::function<void(Sector&)>& alter) {
    Pack pack = files.pack();
    Sector sector = pack.sector(index);
    alter(sector);
    pack.write(index, sector);
    return {pack, "it"};
}

SectorIndex page_of(const FileSystem& files, std::string_view name, std::size_t number) {
    return files.chain(files.entry(name)).pages.at(number);
}

TEST(FileSystem, ANewOneHoldsItsDirectoryAndDescriptor) {
    const FileSystem files = empty_files();
    EXPECT_EQ(files.pack().sector(SectorIndex{1}).label, (std::array<Word, 8>{020000, 0, 0, 512, 0, 1, 0100000, 0144}));
    EXPECT_EQ(files.directory().entries.size(), 2);
    const std::vector<Word> descriptor = words_of(files.read("diskdescriptor."));
    ASSERT_EQ(descriptor.size(), 321);
    EXPECT_THAT(std::vector(descriptor.begin(), descriptor.begin() + 10),
                testing::ElementsAre(1, 203, 2, 12, 0, 101, 0, 305, 0, 4866));
    EXPECT_EQ(descriptor[16], 0176000);
    EXPECT_EQ(descriptor[320], 0377);
    expect_flawless(files);
    expect_flawless(FileSystem::format(DriveKind::diablo44, "it"));
}

TEST(FileSystem, TheHighByteComesFirstAndTheLastPageIsNeverFull) {
    FileSystem files = empty_files();
    files.write("a", "AB" + std::string(510, 'x'));
    EXPECT_EQ(files.pack().sector(page_of(files, "a", 1)).data[0], 0x4142);
    EXPECT_EQ(PageLabel::of(files.pack().sector(page_of(files, "a", 2))).bytes_used, 0);
}

TEST(FileSystem, TimesCountFrom1901) {
    FileSystem files = empty_files();
    files.write("a", "", Date{std::chrono::seconds(5)});
    const auto& leader = files.pack().sector(files.entry("a").leader).data;
    EXPECT_EQ(std::uint32_t{leader[2]} << 16 | leader[3], 2'177'452'805);
    EXPECT_EQ(files.written(files.entry("a")), Date{std::chrono::seconds(5)});
}

TEST(FileSystem, AnyRunOfWritesAndRemovalsMatchesAMap) {
    std::mt19937 random(1973);
    FileSystem files = empty_files();
    std::map<std::string, std::string> model;
    for (unsigned step = 0; step < 200; ++step) {
        const auto number = random() % 50;
        const std::string name = fmt::format("File{}{}", number, std::string(number % 30, 'x'));
        if (random() % 3 == 0 && model.erase(name) > 0) {
            files.remove(name);
        } else {
            files.write(name, model[name] = random_bytes(random() % 6 * 512 + random() % 3 * 255, step));
        }
    }
    expect_flawless(files);
    EXPECT_EQ(files.directory().entries.size(), model.size() + 2);
    for (const auto& [name, bytes] : model) EXPECT_EQ(files.read(name), bytes) << name;
}

TEST(FileSystem, AReplacedFileKeepsItsSerialNumberAndLeader) {
    FileSystem files = empty_files();
    files.write("Name.txt", "one");
    const DirectoryEntry before = files.entry("Name.txt");
    files.write("NAME.TXT.", random_bytes(3000, 1));
    EXPECT_EQ(files.entry("name.txt").id, before.id);
    EXPECT_EQ(files.entry("name.txt").leader, before.leader);
}

TEST(FileSystem, APackFillsToItsLastPageAndAFailureChangesNothing) {
    FileSystem files = empty_files();
    const Pack before = files.pack();
    const std::size_t room = (files.free_pages().size() - 1) * 512 - 1;
    EXPECT_THAT(error_from([&] { files.write("big", std::string(room + 1, 'x')); }), HasSubstr("no room for big"));
    for (const std::string& name : std::vector<std::string>{"", "a b", "a/b", "é", std::string(39, 'x')}) {
        EXPECT_THAT(error_from([&] { files.write(name, ""); }), HasSubstr("cannot name an Alto file"));
    }
    EXPECT_THAT(error_from([&] { files.remove("sysdir"); }), HasSubstr("part of the file system"));
    EXPECT_THAT(error_from([&] { files.write("DiskDescriptor", ""); }), HasSubstr("part of the file system"));
    EXPECT_THAT(error_from([&] { files.remove("absent"); }), HasSubstr("no file named absent"));
    EXPECT_EQ(files.pack(), before);

    files.write("big", std::string(room, 'x'));
    EXPECT_THAT(files.free_pages(), IsEmpty());
    expect_flawless(files);
}

TEST(FileSystem, AStaleTableNeverGivesAwayAPageInUse) {
    FileSystem files = empty_files();
    files.write("kept", random_bytes(2000, 1));
    files = altered(files, page_of(files, "DiskDescriptor", 1), [](Sector& page) { page.data[5] = page.data[16] = 0; });
    EXPECT_THAT(check(files).stale_hints, Contains(HasSubstr("table")));
    files.write("new", random_bytes(2000, 2));
    EXPECT_EQ(files.read("kept"), random_bytes(2000, 1));
    EXPECT_THAT(check(files).damage, IsEmpty());
}

TEST(FileSystem, SectorZeroCopiesTheBootFilesFirstPageWhileThatFileLasts) {
    FileSystem files = empty_files();
    files.write("notes", std::string(2000, 'x'));
    EXPECT_THAT(error_from([&] { files.install_boot("notes"); }), HasSubstr("cannot boot notes"));
    files.write("Game.boot", boot_file(2000));
    files.install_boot("Game.boot");
    files.write("Game.boot", boot_file(100) + random_bytes(3000, 7));
    const Sector first = files.pack().sector(page_of(files, "Game.boot", 1));
    EXPECT_EQ(files.pack().sector(boot_sector), (Sector{0, {0, 0}, first.label, first.data}));
    expect_flawless(files);
    files.remove("Game.boot");
    EXPECT_EQ(files.pack().sector(boot_sector), Sector{});
}

TEST(FileSystem, ADamagedFileIsReportedAndCanBeRemoved) {
    FileSystem sound = empty_files();
    sound.write("a", random_bytes(2000, 1));
    const Word first = real_address(page_of(sound, "a", 1));
    struct Harm {
        std::size_t label_word;
        Word value;
        const char* message;
    };
    for (const Harm& harm : std::vector<Harm>{{0, first, "the file loops"},
                                              {0, 0170000, "not on this pack"},
                                              {0, word(first | 2), "not on this pack"},
                                              {0, 0400, "is a free page"},
                                              {0, 010000, "belongs to another file"},
                                              {3, 9999, "9999 bytes"},
                                              {4, 7, "labelled as page 7"}}) {
        FileSystem files =
            altered(sound, page_of(sound, "a", 2), [&](Sector& page) { page.label.at(harm.label_word) = harm.value; });
        EXPECT_THAT(error_from([&] { files.read("a"); }),
                    AllOf(HasSubstr("it: a is damaged"), HasSubstr(harm.message)));
        EXPECT_THAT(check(files).damage, Contains(HasSubstr(harm.message)));
        files.remove("a");
        expect_flawless(files);
    }
}

TEST(FileSystem, ADamagedDirectoryIsReadUpToTheDamageAndNotChanged) {
    FileSystem files = empty_files();
    files.write("first", "1");
    files.write("second", "2");
    const std::size_t place = files.entry("second").place;
    files = altered(files, page_of(files, "SysDir", 1), [&](Sector& page) { page.data.at(place) = 02003; });
    EXPECT_EQ(files.read("first"), "1");
    EXPECT_THAT(error_from([&] { files.read("second"); }), HasSubstr("SysDir is damaged: the entry at word"));
    EXPECT_THAT(error_from([&] { files.write("third", ""); }), HasSubstr("SysDir is damaged"));
    EXPECT_THAT(check(FileSystem(Pack(DriveKind::diablo31), "it")).damage, Contains(HasSubstr("no file system")));
}

TEST(FileSystem, CheckFindsEachKindOfFault) {
    FileSystem sound = empty_files();
    sound.write("a", boot_file(600));
    sound.write("b", "");
    sound.install_boot("a");
    const std::size_t name_of_b = sound.entry("b").place + 6;
    const std::vector<std::tuple<const char*, SectorIndex, std::function<void(Sector&)>>> faults{
        {"header", SectorIndex{99}, [](Sector& page) { page.header[1] = 0; }},
        {"no file in the directory", SectorIndex{99}, [](Sector& page) { page.label = {0, 0, 0, 0, 1, 1, 0, 999}; }},
        {"does not link back", page_of(sound, "a", 2), [](Sector& page) { page.label[1] = 0; }},
        {"last page is full", page_of(sound, "a", 2), [](Sector& page) { page.label[3] = 512; }},
        {"is listed twice", page_of(sound, "SysDir", 1), [&](Sector& page) { page.data.at(name_of_b) = 2 << 8 | 'A'; }},
        {"boot sector", boot_sector, [](Sector& page) { page.label[0] = 0400; }},
        {"last page", page_of(sound, "a", 0), [](Sector& page) { page.data[254] = 9; }},
        {"count of free pages", page_of(sound, "DiskDescriptor", 1), [](Sector& page) { page.data[9] = 9; }},
    };
    for (const auto& [message, index, alter] : faults) {
        Findings findings = check(altered(sound, index, alter));
        findings.damage.insert(findings.damage.end(), findings.stale_hints.begin(), findings.stale_hints.end());
        EXPECT_THAT(findings.damage, Contains(HasSubstr(message)));
    }
}

TEST(FileSystemSoak, RandomDamageGivesErrorsAndNeverHarmsASoundFile) {
    FileSystem sound = empty_files();
    sound.write("a", random_bytes(1200, 1));
    sound.write("b", boot_file(700));
    std::mt19937 random(1973);
    for (int round = 0; round < (test::soaking() ? 30'000 : 150); ++round) {
        FileSystem files = altered(sound, SectorIndex{word(random() % 14)}, [&](Sector& page) {
            Word& victim = random() % 2 == 0 ? page.label.at(random() % 8) : page.data.at(random() % 44);
            victim = random() % 2 == 0 ? word(random()) : word(victim ^ 1U << random() % 16);
        });
        check(files);
        std::optional<std::string> before;
        error_from([&] { before = files.read("a"); });
        error_from([&] { files.write("c", random_bytes(900, 2)); });
        error_from([&] { files.remove("b"); });
        if (before) {
            ASSERT_EQ(files.read("a"), *before) << round;
        }
    }
}

}  // namespace
}  // namespace alto::media
