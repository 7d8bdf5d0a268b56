#include "tests/emulator/media/samples.hpp"
#include "tests/emulator/pack_command/command_fixture.hpp"
#include "tests/helpers/corpus.hpp"

namespace alto::media {
namespace {

using testing::HasSubstr;

struct XeroxPacks : test::PackCommandFixture {
    static std::string xerox(const char* name) { return test::corpus() / "packs" / name; }
};

TEST_F(XeroxPacks, EveryFileIsExtractedAndAddingOneBringsNoNewFinding) {
    SKIP_WITHOUT_CORPUS();
    const std::string bytes = random_bytes(5000, 1);
    const std::string added = scratch.file("Added.bin", bytes);
    for (const Path& source : std::filesystem::directory_iterator(test::corpus() / "packs")) {
        SCOPED_TRACE(source);
        const Path folder = scratch / source.filename();
        output_of({"get", source, "--all", folder});
        const auto count = std::distance(std::filesystem::directory_iterator(folder), {});
        EXPECT_THAT(output_of({"ls", source}), HasSubstr("\n" + std::to_string(count) + " files"));

        const std::string copy = folder / "copy of the pack.dsk";
        output_of({"new", copy, "--from", source, added});
        EXPECT_TRUE(output_of({"get", copy, "added.bin", "-"}) == bytes);
        const std::string before = pack({"check", source}).out;
        std::istringstream after(pack({"check", copy}).out);
        for (std::string line; std::getline(after, line);) {
            // A page that the table wrongly called used is no longer wrong once it is used.
            if (!line.starts_with("harmless: DiskDescriptor") || before.find("DiskDescriptor") == std::string::npos) {
                EXPECT_THAT(before, HasSubstr(line));
            }
        }
    }
}

}  // namespace
}  // namespace alto::media
