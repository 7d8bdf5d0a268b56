#include "support/files.hpp"

#include "tests/helpers/errors.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::test {
namespace {

using testing::HasSubstr;

TEST(Files, AMissingFileIsNamedWithTheCause) {
    EXPECT_THAT(error_from([] { read_file("/no/such.dsk", 10); }),
                HasSubstr("/no/such.dsk: cannot read: No such file"));
}

TEST(Files, AnEndlessFileIsRefusedAtTheLimit) {
    EXPECT_THAT(error_from([] { read_file("/dev/zero", mebibyte); }), HasSubstr("larger than the limit"));
}

TEST(Files, WritingThroughALinkReplacesItsTarget) {
    const Scratch scratch;
    const Path target = scratch.file("target", "old");
    std::filesystem::create_symlink(target, scratch / "link");
    write_file(scratch / "link", "new");
    EXPECT_EQ(read_file(target, 10), "new");
    EXPECT_TRUE(std::filesystem::is_symlink(scratch / "link"));
}

TEST(Files, AFullDiskIsReported) {
    EXPECT_THAT(error_from([] { write_file("/dev/full", "x"); }), HasSubstr("No space left"));
}

TEST(Files, TheDataFolderFollowsXdg) {
    const Scratch scratch;
    EXPECT_EQ(data_folder(), scratch / "data/altissimo");
}

}  // namespace
}  // namespace alto::test
