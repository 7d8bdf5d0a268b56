#include <gmock/gmock.h>

#include "emulator/media/file_system.hpp"
#include "support/big_endian.hpp"
#include "tests/helpers/errors.hpp"
#include "tests/toolchain/building.hpp"

namespace alto::toolchain {
namespace {

using testing::HasSubstr;

Program empty_program() { return build_program("", ".code main\njmp 0,3"); }

TEST(BootFile, IsABFileThatStartsAtTheAddressInWordZero) {
    const Program program = empty_program();
    const std::vector<Word> words = words_of(boot_file(program));
    EXPECT_EQ(words[0], 0405);
    EXPECT_EQ(words[1], 0);
    EXPECT_EQ(words[0400], program.debug.label("__start")->address);
    EXPECT_EQ(words[01000], program.memory[01000]);
}

TEST(BootablePack, CarriesTheBootFileAndItsDebugInformation) {
    const Program program = empty_program();
    const std::string boot = boot_file(program);
    const media::Pack pack = bootable_pack(boot, "a.boot", debug::encode(program.debug));
    EXPECT_EQ(media::FileSystem(pack, "a.dsk").read("Program.boot"), boot);
    EXPECT_NE(debug_info_of(pack, "a.dsk").value_or(debug::Info{}).label("main"), nullptr);
    EXPECT_FALSE(debug_info_of(bootable_pack(boot, "a.boot"), "a.dsk"));
    EXPECT_FALSE(debug_info_of(media::Pack(media::DriveKind::diablo31), "blank.dsk"));
}

TEST(BootablePack, RefusesWhatIsNoBootFile) {
    EXPECT_THAT(test::error_from([] { bootable_pack("hello", "a.boot"); }),
                HasSubstr("a.boot: this is not an Alto boot file"));
}

TEST(Parameters, GoIntoABootFileAndAPackAlike) {
    std::string boot = boot_file(empty_program());
    media::Pack pack = bootable_pack(boot, "a.boot");
    const Parameters parameters{true, 3, 1979, "Uhura"};
    EXPECT_TRUE(set_parameters(boot, parameters));
    EXPECT_TRUE(set_parameters(pack, parameters));
    EXPECT_TRUE(pack == bootable_pack(boot, "a.boot"));
}

TEST(Parameters, ThatAreLeftOutKeepTheirValues) {
    std::string boot = boot_file(empty_program());
    set_parameters(boot, {true, 3, 1979, "Uhura"});
    set_parameters(boot, {.name = "Bo"});
    EXPECT_THAT(words_of(boot.substr(2 * 01005, 14)), testing::ElementsAre(1, 3, 1979, 'B', 'o', 0, 0));
}

TEST(Parameters, LeaveOtherSoftwareAlone) {
    std::string boot = boot_file(empty_program()).substr(0, 1024) + std::string(512, 'x');
    media::Pack pack = bootable_pack(boot, "a.boot");
    media::Pack blank(media::DriveKind::diablo31);
    EXPECT_FALSE(set_parameters(boot, {true}));
    EXPECT_FALSE(set_parameters(pack, {true}));
    EXPECT_FALSE(set_parameters(blank, {true}));
    EXPECT_TRUE(pack == bootable_pack(boot, "a.boot"));
}

TEST(Parameters, RefuseANameThatTheBlockCannotHold) {
    std::string boot = boot_file(empty_program());
    EXPECT_THAT(test::error_from([&] { set_parameters(boot, {.name = "Sixteen letters!"}); }), HasSubstr("at most 15"));
}

}  // namespace
}  // namespace alto::toolchain
