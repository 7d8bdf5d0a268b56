#include <gmock/gmock.h>

#include "emulator/media/file_system.hpp"
#include "emulator/media/pack_image.hpp"
#include "microcode/mb_file.hpp"
#include "tests/helpers/corpus.hpp"
#include "tests/helpers/process.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::test {
namespace {

std::string smalltalk_file(const std::string& name) {
    return media::FileSystem(media::read_pack(corpus() / "packs/st76.dsk"), "st76.dsk").read(name);
}

mu::Program assembled_by_alto_mu(const Path& source) {
    const Path output = source.parent_path() / "ours.mb";
    const Outcome outcome = run_alto({"mu", source, "-o", output});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return mu::decode_mb(read_file(output, mebibyte), "ours.mb");
}

void expect_same_as_xerox(const std::string& stem, std::size_t words) {
    const Scratch scratch;
    const mu::Program ours = assembled_by_alto_mu(scratch.file(stem + ".mu", smalltalk_file(stem + ".mu")));
    const mu::Program xerox = mu::decode_mb(smalltalk_file(stem + ".mb"), stem);
    EXPECT_EQ(ours.words_used(), words);
    EXPECT_TRUE(ours.words == xerox.words);
    EXPECT_EQ(ours.constants, xerox.constants);
    for (const mu::Symbol& symbol : xerox.symbols) {
        EXPECT_NE(std::ranges::find(ours.symbols, symbol), ours.symbols.end()) << symbol.name;
    }
}

TEST(MuConformance, SmalltalksInterpreterAssemblesToXeroxsWords) {
    SKIP_WITHOUT_CORPUS();
    expect_same_as_xerox("XmByterp", 1012);
}

TEST(MuConformance, SmalltalksFloatingPointAssemblesToXeroxsWords) {
    SKIP_WITHOUT_CORPUS();
    expect_same_as_xerox("MicroFloatmc", 593);
}

TEST(MuConformance, XeroxsMbFileDisassemblesToSourceForTheSameWords) {
    SKIP_WITHOUT_CORPUS();
    const Scratch scratch;
    const std::string bytes = smalltalk_file("XmByterp.mb");
    ASSERT_EQ(run_alto({"mu", scratch.file("xerox.mb", bytes), "-o", scratch / "text.mu"}).status, 0);
    EXPECT_TRUE(assembled_by_alto_mu(scratch / "text.mu").words == mu::decode_mb(bytes, "xerox.mb").words);
    EXPECT_THAT(read_file(scratch / "text.mu", mebibyte), testing::Not(testing::ContainsRegex("(F1|F2|BS|RSEL)=")));
}

}  // namespace
}  // namespace alto::test
