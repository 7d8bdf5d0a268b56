#include <gmock/gmock.h>

#include "roms/prom_dumps.hpp"
#include "tests/helpers/corpus.hpp"
#include "tests/toolchain/running/guest.hpp"

namespace alto::toolchain {
namespace {

// Each word of the table holds its own index, so that a page out of place shows.
Program large_program() {
    std::string assembly = ".data table\n";
    for (int index = 0; index < 30'000; ++index) assembly += fmt::format(".word {}\n", index);
    return build_program(
        "extern int table[]; void mark(void);"
        "int main(void) { mark(); for (int i = 0; i < 30000; i++) if (table[i] != i) return i; return -1; }",
        assembly + ".code mark\nlda 0,=020000\nsio\njmp 0,3");
}

// Its 120 pages pass under the heads in 0.4 seconds; the rest is five seeks and waiting for sectors.
void expect_quick_boot(const Firmware& firmware) {
    Guest guest(large_program(), firmware);
    guest.run_to_mark();
    EXPECT_LT(Seconds(guest.machine.now.time_since_epoch()).count(), 0.8);
    EXPECT_EQ(guest.finish(), -1);
}

TEST(DiskLoader, MissesNoSectorOfATrack) { expect_quick_boot(roms::built_in_firmware()); }

TEST(DiskLoader, WorksOnXeroxsProms) {
    SKIP_WITHOUT_CORPUS();
    expect_quick_boot(roms::read_prom_dumps(test::corpus(), roms::PromSet::alto2));
}

TEST(StartUp, ClearsVariablesAgainAtEachBoot) {
    Guest guest(build_program("int zeroed[50], given = 3; int main(void) { return ++zeroed[49] * 10 + given++; }"));
    EXPECT_EQ(guest.finish(), 13);
    guest.machine.poke(location(memory_map::finished), 0);
    guest.machine.reset();
    EXPECT_EQ(guest.finish(), 13);
}

TEST(ParameterBlock, ReachesTheProgram) {
    Guest guest(
        build_program("#include <alto/parameters.h>\nint main(void) { struct Parameters* p = &__parameters;"
                      "p->heartbeat = 77; return p->autopilot + p->skill * 2 + p->seed + p->name[1]; }"));
    media::Pack pack = bootable_pack(boot_file(guest.program), "test.boot");
    set_parameters(pack, {true, 3, 1000, "Bo"});
    guest.machine.disk.drives().change_pack(0, pack);
    EXPECT_EQ(guest.finish(), 1007 + 'o');
    EXPECT_EQ(guest.peek(memory_map::heartbeat), 77);
}

// More literals than page zero holds, among skips, with jumps both ways over all of them.
TEST(Assembly, ReachesAnyDistance) {
    std::string text = ".code main\nsub 0,0\njmp end\nagain:\n";
    Word expected = 0;
    for (int value = 1000; value < 1600; ++value) {
        text += fmt::format("lda 1,={}\nmovr# 1,1,szc\njmp .+2\nadd 1,0\n", value);
        expected = word(expected + (value % 2 == 0 ? 2 * value : 0));
    }
    text += "end: dsz turns\njmp again\njmp 0,3\n.data turns\n.word 3, 0, 0";
    EXPECT_EQ(word(Guest(build_program("", text)).finish()), expected);
}

TEST(Assembly, AndCCallEachOtherEvenRecursively) {
    Guest guest(
        build_program("int down(int), fifth(int, int, int, long); int step(int n) { return n ? down(n - 1) : 100; }"
                      "int main(void) { return down(4) + fifth(0, 0, 0, 0x10020); }",
                      ".code down\nsta 3,$frame\nsta 0,$frame+1\njsr step\nlda 1,$frame+1\nadd 1,0\njmp @$frame\n"
                      ".code fifth\nlda 0,$temp+1\njmp 0,3"));
    EXPECT_EQ(guest.finish(), 110 + 0x20);
}

}  // namespace
}  // namespace alto::toolchain
