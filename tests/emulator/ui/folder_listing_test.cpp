#include "emulator/ui/folder_listing.hpp"

#include <gmock/gmock.h>

#include "tests/helpers/scratch.hpp"

namespace alto::ui {
namespace {

TEST(FolderListing, FoldersComeFirstAndLetterCaseDoesNotMatter) {
    const test::Scratch scratch;
    for (const char* name : {"b.dsk", "C.DSK", "a.dsk", "notes.txt", ".hidden.dsk"}) scratch.file(name, "");
    std::filesystem::create_directory(scratch / "z");
    EXPECT_EQ(list_folder(scratch.path(), std::vector<std::string>{".dsk"}).entries,
              (std::vector<FolderEntry>{{"z", true}, {"a.dsk"}, {"b.dsk"}, {"C.DSK"}}));
    EXPECT_EQ(list_folder(scratch.path(), {}).entries.size(), 6);
}

TEST(FolderListing, AFolderThatCannotBeReadSaysWhy) {
    const test::Scratch scratch;
    EXPECT_THAT(list_folder(scratch / "gone", {}).problem, testing::HasSubstr("No such file"));
}

TEST(FolderListing, ATypedNameMayBeAPath) {
    const test::Scratch scratch;
    setenv("HOME", scratch.path().c_str(), 1);
    EXPECT_EQ(typed_path("/packs/old", "a b.dsk"), "/packs/old/a b.dsk");
    EXPECT_EQ(typed_path("/packs/old", ".."), "/packs");
    EXPECT_EQ(typed_path("/packs/old", "/"), "/");
    EXPECT_EQ(typed_path("/packs/old", "~/a.dsk"), scratch / "a.dsk");
    EXPECT_EQ(typed_path("/packs/old", "~a.dsk"), "/packs/old/~a.dsk");
}

TEST(FolderListing, BlanksAroundATypedNameCountOnlyIfAFileHasThem) {
    const test::Scratch scratch;
    EXPECT_EQ(typed_path(scratch.path(), " /packs/a.dsk "), "/packs/a.dsk");
    EXPECT_EQ(typed_path(scratch.path(), "a.dsk "), scratch / "a.dsk");
    const Path odd = scratch.file("a.dsk ", "");
    EXPECT_EQ(typed_path(scratch.path(), "a.dsk "), odd);
}

TEST(FolderListing, ASuggestedNameIsNeverTaken) {
    const test::Scratch scratch;
    EXPECT_EQ(unused_name(scratch.path(), "alto.png"), "alto.png");
    scratch.file("alto.png", "");
    scratch.file("alto-2.png", "");
    EXPECT_EQ(unused_name(scratch.path(), "alto.png"), "alto-3.png");
}

}  // namespace
}  // namespace alto::ui
