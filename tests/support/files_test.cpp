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

TEST(Files, AReplacedFileKeepsItsModeWhateverTheUmask) {
    const Scratch scratch;
    const Path shared = scratch.file("shared", "old");
    const auto mode = static_cast<std::filesystem::perms>(0664);
    std::filesystem::permissions(shared, mode);
    const mode_t mask = umask(077);
    write_file(shared, "new");
    umask(mask);
    EXPECT_EQ(std::filesystem::status(shared).permissions(), mode);
}

TEST(Files, AWriteProtectedFileIsNotReplaced) {
    const Scratch scratch;
    const Path kept = scratch.file("kept", "old");
    std::filesystem::permissions(scratch.path(), std::filesystem::perms::all);
    std::filesystem::permissions(kept, static_cast<std::filesystem::perms>(0444));
    const auto try_as_a_user = [&] {
        constexpr uid_t nobody = 65534;
        if (geteuid() == 0 && setuid(nobody) != 0) _exit(1);
        fmt::print(stderr, "{}", error_from([&] { write_file(kept, "new"); }));
        _exit(0);
    };
    EXPECT_EXIT(try_as_a_user(), testing::ExitedWithCode(0), "kept: cannot write: Permission denied");
    EXPECT_EQ(read_file(kept, 10), "old");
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
