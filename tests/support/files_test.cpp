#include "support/files.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include <thread>

#include "support/descriptor.hpp"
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

TEST(Files, APipeIsReadIfItHasAWriterAndRefusedIfNot) {
    const Scratch scratch;
    const Path pipe = scratch / "pipe";
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    EXPECT_THAT(error_from([&] { read_file(pipe, 10); }), HasSubstr("is a pipe that nothing writes to"));

    Descriptor writer(open(pipe.c_str(), O_RDWR));
    const std::jthread slow([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds{2500});
        write_file(pipe, "late");
        for (int waiting = 1; waiting != 0; std::this_thread::yield()) ioctl(writer.number(), FIONREAD, &waiting);
        writer = Descriptor();
    });
    EXPECT_EQ(read_file(pipe, 10), "late");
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
