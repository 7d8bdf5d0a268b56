#include "roms/prom_dumps.hpp"

#include <zlib.h>

#include "microcode/constants.hpp"
#include "tests/helpers/corpus.hpp"
#include "tests/helpers/errors.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::test {
namespace {

using roms::PromSet;
using roms::read_prom_dumps;
using testing::HasSubstr;

std::uint32_t bank_crc(const MicrocodeBank& bank) {
    std::vector<Bytef> bytes;
    for (const Microinstruction instruction : bank) {
        for (int shift = 24; shift >= 0; shift -= 8) bytes.push_back(static_cast<Bytef>(instruction.logical >> shift));
    }
    return static_cast<std::uint32_t>(crc32_z(0, bytes.data(), bytes.size()));
}

TEST(PromDumps, DecodeToThePublishedImages) {
    SKIP_WITHOUT_CORPUS();
    const Firmware alto1 = read_prom_dumps(corpus() / "proms/contralto", PromSet::alto1);
    const Firmware alto2 = read_prom_dumps(corpus() / "proms/contralto", PromSet::alto2_with_mesa);
    EXPECT_EQ(bank_crc(alto1.rom0), 0x2df31925U);
    EXPECT_EQ(bank_crc(alto2.rom0), 0x2c4f6199U);
    EXPECT_EQ(bank_crc(alto2.rom1.value()), 0x9fcb7999U);
    EXPECT_EQ(alto1.constants, standard_constants());
    EXPECT_EQ(alto2.constants, standard_constants());
}

TEST(PromDumps, MamesMesaBoundsCheckIsPreferredWhenBothSetsAreThere) {
    SKIP_WITHOUT_CORPUS();
    EXPECT_FALSE(read_prom_dumps(corpus() / "proms/contralto", PromSet::alto2_with_mesa).rom1.value()[01022].loads_l());
    EXPECT_TRUE(read_prom_dumps(corpus() / "proms", PromSet::alto2_with_mesa).rom1.value()[01022].loads_l());
}

TEST(PromDumps, AreFoundByContentUnderAnyNameAtAnyDepth) {
    SKIP_WITHOUT_CORPUS();
    const Scratch scratch;
    int number = 0;
    for (const auto& dump : std::filesystem::directory_iterator(corpus() / "proms/mame")) {
        scratch.file(fmt::format("a/b/{}", ++number), read_file(dump, mebibyte));
    }
    std::filesystem::create_directory_symlink(scratch.path(), scratch / "a/loop");
    EXPECT_EQ(bank_crc(read_prom_dumps(scratch.path(), PromSet::alto2).rom0), 0x2c4f6199U);
}

TEST(PromDumps, AMissingOrDamagedOneIsNamed) {
    SKIP_WITHOUT_CORPUS();
    const Scratch scratch;
    for (const auto& dump : std::filesystem::directory_iterator(corpus() / "proms/mame")) {
        scratch.file(dump.path().filename(), read_file(dump, mebibyte));
    }
    std::filesystem::remove(scratch / "64x.3");
    scratch.file("madr.a4", std::string(256, 1));
    const std::string message = error_from([&] { read_prom_dumps(scratch.path(), PromSet::alto2); });
    EXPECT_THAT(message, HasSubstr("U64 (MAME's 64x.3) is missing"));
    EXPECT_THAT(message, HasSubstr("madr.a4 is damaged"));
}

TEST(PromDumps, AFolderWithNoneSaysSo) {
    const Scratch scratch;
    EXPECT_THAT(error_from([&] { read_prom_dumps(scratch.path(), PromSet::alto1); }),
                HasSubstr("holds none of the Alto I PROM dumps"));
    EXPECT_THAT(error_from([&] { read_prom_dumps(scratch / "absent", PromSet::alto2); }), HasSubstr("No such file"));
}

}  // namespace
}  // namespace alto::test
