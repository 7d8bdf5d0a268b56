#include "emulator/media/file_system.hpp"
#include "emulator/media/pack_image.hpp"
#include "emulator/media/pack_store.hpp"
#include "tests/emulator/media/samples.hpp"
#include "tests/emulator/pack_command/command_fixture.hpp"

namespace alto::media {
namespace {

using testing::HasSubstr;
using testing::Not;

struct PackCommand : test::PackCommandFixture {
    FileSystem files = FileSystem::format(DriveKind::diablo31, "it");

    void save() const { write_file(image, encode_pack(files.pack())); }

    static void expect_failure(const test::Arguments& arguments, int status, const std::string& message) {
        const test::Outcome outcome = pack(arguments);
        EXPECT_EQ(outcome.status, status) << testing::PrintToString(arguments);
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
};

TEST_F(PackCommand, AFileIsPutListedGotAndRemoved) {
    const std::string bytes = random_bytes(70'001, 1);
    output_of({"new", image});
    output_of({"put", image, scratch.file("in", bytes), "Data.bin", "--date", "1979-08-21"});
    EXPECT_EQ(output_of({"ls", image}),
              "   70001  1979-08-21 00:00  Data.bin\n"
              "     642  1980-01-01 00:00  DiskDescriptor\n"
              "      70  1980-01-01 00:00  SysDir\n"
              "3 files, 4728 free pages\n");
    output_of({"get", image, "DATA.BIN.", scratch / "out"});
    EXPECT_TRUE(bytes_in(scratch / "out") == bytes);
    output_of({"get", image, "data.bin", scratch.path()});
    EXPECT_TRUE(bytes_in(scratch / "Data.bin") == bytes);
    output_of({"get", image, "data.bin", scratch / "new folder/"});
    EXPECT_TRUE(bytes_in(scratch / "new folder/Data.bin") == bytes);
    output_of({"rm", image, "data.bin"});
    EXPECT_THAT(output_of({"ls", image}), HasSubstr("2 files, 4866 free pages"));
    EXPECT_EQ(output_of({"check", image}), "no damage found\n");
}

TEST_F(PackCommand, LineEndsAreConvertedOnlyWhenAskedAndOnlyInText) {
    const std::string binary("\r\0", 2);
    files.write("binary", binary);
    save();
    for (const char* text : {"a\nb\n", "a\r\nb\r\n",
                             "\xEF\xBB\xBF"
                             "a\rb\r"}) {
        output_of({"put", image, scratch.file("t", text)});
        EXPECT_EQ(output_of({"get", image, "t", "-"}), text);
        output_of({"put", image, scratch / "t", "--text"});
        EXPECT_EQ(output_of({"get", image, "t", "-"}), "a\rb\r");
    }
    EXPECT_EQ(output_of({"get", image, "t", "-", "--text"}), "a\nb\n");
    output_of({"get", image, "--all", scratch / "all", "--text"});
    EXPECT_EQ(bytes_in(scratch / "all/t"), "a\nb\n");
    EXPECT_EQ(bytes_in(scratch / "all/binary"), binary);
}

TEST_F(PackCommand, OneCommandBuildsABootablePackTheSameEachTime) {
    const std::string game = scratch.file("Game.boot", boot_file(5000));
    const std::string notes = scratch.file("Notes.txt", "hello");
    for (const char* name : {"a.DSK44", "b.dsk44"}) output_of({"new", scratch / name, "--boot", game, notes});
    EXPECT_TRUE(bytes_in(scratch / "a.DSK44") == bytes_in(scratch / "b.dsk44"));
    const FileSystem built(read_pack(scratch / "a.DSK44"), "built");
    EXPECT_EQ(built.pack().kind(), DriveKind::diablo44);
    EXPECT_TRUE(built.boots(built.entry("Game.boot")));
    EXPECT_EQ(built.read("Notes.txt"), "hello");
    EXPECT_EQ(pack({"rm", scratch / "a.DSK44", "Notes.txt"}).err, "");
    EXPECT_THAT(pack({"rm", scratch / "a.DSK44", "Game.boot"}).err, HasSubstr("no longer boots"));
}

TEST_F(PackCommand, ACopyDiskImageIsReadChangedInAWorkingCopyAndConverted) {
    files.write("a", "old");
    const std::string stream = scratch.file("museum.BFS", copydisk_stream(files.pack()));
    output_of({"new", image, "--from", stream});
    EXPECT_EQ(read_pack(image), files.pack());

    EXPECT_THAT(pack({"put", stream, scratch.file("a", "new")}).err, HasSubstr("working copy of host 42"));
    EXPECT_EQ(output_of({"get", stream, "a", "-"}), "new");
    EXPECT_EQ(output_of({"get", stream, "a", "-", "--image-only"}), "old");
    EXPECT_EQ(output_of({"get", stream, "a", "-", "--host", "43"}), "old");
    expect_failure({"rm", stream, "a", "--image-only"}, 1, "is a CopyDisk image; `alto pack new");
}

TEST_F(PackCommand, ARunningMachinesWritesAreSeenAndItsPackIsNotChanged) {
    save();
    PackStore store = PackStore::open(image, Host{042}, {});
    files.write("fresh", "from the guest");
    for (const SectorIndex index : files.pack().indexes()) store.write(index, files.pack().sector(index));
    EXPECT_EQ(output_of({"get", image, "fresh", "-"}), "from the guest");
    expect_failure({"rm", image, "fresh"}, 1, "in use by a running machine");
}

TEST_F(PackCommand, EachFailureSaysWhyAndChangesNothing) {
    files.write("a", "1");
    save();
    const std::string small = scratch.file("small", "x");
    const std::string fresh = scratch / "fresh.dsk";
    const std::vector<std::tuple<test::Arguments, int, std::string>> failures{
        {{"rm", image, "a", "absent"}, 1, "has no file named absent"},
        {{"put", image, scratch.file("big", std::string(3 * mebibyte, 'x'))}, 1, "has no room for big"},
        {{"put", image, scratch / "absent"}, 1, "absent: cannot read"},
        {{"put", image, small, "two words"}, 1, "cannot name an Alto file"},
        {{"put", image, small, "--boot"}, 1, "cannot boot small"},
        {{"put", image, image, "--text"}, 1, "binary"},
        {{"put", small, image, "a"}, 1, "small: is text"},
        {{"get", image, "a", image}, 1, "is the pack itself"},
        {{"get", image, "a", scratch.file("second", encode_pack(files.pack()))}, 1, "is a pack, and would be lost"},
        {{"new", scratch / "fresh.dsk.gz"}, 1, "is a plain image"},
        {{"ls", scratch.file("hello.c", "int main;")}, 1, "is source, which `alto cc"},
        {{"ls", scratch.file("Trek.RUN", "\1")}, 1, "is a program for Xerox's Executive"},
        {{"ls", scratch.file("saved", "Altissimo saved state, format 2\n")}, 1, "--load-state"},
        {{"new", image}, 1, "already exists"},
        {{"new", fresh, small, scratch.file("other/SMALL", "y")}, 1, "the same name"},
        {{"ls", image, "--host", "43"}, 1, "host 43 has no working copy"},
        {{"ls", image, "--host", "48"}, 2, "octal"},
        {{"put", image, small, "--date", "1979-02-30"}, 2, "is not a date"},
        {{"put", image, small, "--date", "1969-12-31"}, 2, "is not a date"},
        {{"get", image}, 2, "either NAME or --all"},
    };
    for (const auto& [arguments, status, message] : failures) expect_failure(arguments, status, message);
    EXPECT_EQ(read_pack(image), files.pack());
    EXPECT_FALSE(std::filesystem::exists(fresh));
}

TEST_F(PackCommand, ALoopingFileIsReportedAndTheRestAreExtracted) {
    files.write("loop", random_bytes(2000, 1));
    files.write("sound", "1");
    const std::vector<SectorIndex> pages = files.chain(files.entry("loop")).pages;
    Pack damaged = files.pack();
    Sector sector = damaged.sector(pages[2]);
    sector.label[0] = real_address(pages[1]);
    damaged.write(pages[2], sector);
    write_file(image, encode_pack(damaged));

    EXPECT_THAT(output_of({"ls", image}), HasSubstr("damaged"));
    EXPECT_THAT(pack({"check", image}).out, HasSubstr("damage: loop is damaged: page 3"));
    expect_failure({"check", image}, 1, "is damaged");
    expect_failure({"get", image, "--all", scratch / "all"}, 1, "the file loops");
    EXPECT_EQ(bytes_in(scratch / "all/sound"), "1");
    EXPECT_FALSE(exists(scratch / "all/loop"));
}

TEST_F(PackCommand, NoNameOnAPackWritesOutsideTheFolderOrOverAFile) {
    const Members renames{{"AAAAAAA", "../evil"}, {"BB", ".."}, {"CCCCC", "\33[2J{"}, {"DDDD", "SAME"}};
    for (const auto& [name, hostile] : renames) files.write(name, name);
    for (const char* name : {"same", "link", "mine"}) files.write(name, name);
    std::string bytes = byte_swapped(encode_pack(files.pack()));  // Now text reads in order.
    for (const auto& [name, hostile] : renames) bytes.replace(bytes.find(name + '.'), name.size(), hostile);
    write_file(image, bytes);
    scratch.file("in/all/mine", "the user's");
    create_symlink(scratch / "in/target", scratch / "in/all/link");

    expect_failure({"get", image, "--all", scratch / "in/all"}, 1, "already exists");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch / "in"), {}), 1);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch / "in/all"), {}), 9);
    EXPECT_EQ(bytes_in(scratch / "in/all/%2E.%2Fevil"), "AAAAAAA");
    EXPECT_EQ(bytes_in(scratch / "in/all/mine"), "the user's");
    EXPECT_THAT(output_of({"ls", image}), Not(HasSubstr("\33")));
    EXPECT_EQ(output_of({"get", image, "%1B[2J{", "-"}), "CCCCC");
}

}  // namespace
}  // namespace alto::media
