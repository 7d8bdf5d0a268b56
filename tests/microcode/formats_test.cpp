#include "microcode/mb_file.hpp"
#include "microcode/packed_image.hpp"
#include "microcode/program_text.hpp"
#include "tests/helpers/errors.hpp"
#include "tests/helpers/property.hpp"
#include "tests/microcode/assembling.hpp"

namespace alto::test {
namespace {

std::string bytes_of(std::initializer_list<unsigned> words) {
    std::string bytes;
    for (const unsigned value : words) bytes += {static_cast<char>(value >> 8), static_cast<char>(value)};
    return bytes;
}

TEST(MbFile, AddressesAndDataAreScrambledAsThePromsAreWired) {
    mu::Program program;
    program.words[0] = {0x2811c552};
    program.words[01001] = {0};
    program.constants[2] = 2;
    program.symbols.push_back({mu::Memory::instructions, 01001, "Go"});
    const std::string bytes = encode_mb(program);
    EXPECT_THAT(bytes, testing::HasSubstr(bytes_of({2, 2, 0377, 1, 0, 0x4189, 0x28a4})));
    EXPECT_THAT(bytes, testing::HasSubstr(bytes_of({2, 2, 01177, 1, 0, 0x0001, 0x1200})));
    EXPECT_THAT(bytes, testing::HasSubstr(bytes_of({2, 1, 040, 1, 0, 0177775})));
    EXPECT_THAT(bytes, testing::EndsWith(bytes_of({5, 2, 01001, 0x476F, 0, 0})));
}

TEST(MbFile, KeepsAWholeProgram) {
    const mu::Program program = assemble_text(count_ones).program;
    EXPECT_TRUE(mu::decode_mb(encode_mb(program), "f") == program);
}

TEST(MbFile, DamageIsNamedWithItsPlace) {
    const std::string declaration = bytes_of({4, 3, 16, 0x5200});
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "f.mb: byte 0: not a sound MB file: it is cut short"},
        {bytes_of({0}), "before declaring any memory"},
        {declaration + bytes_of({7}), "byte 8: not a sound MB file: there is no block of type 7"},
        {declaration + bytes_of({1, 0, 0}), "data has no address"},
        {declaration + bytes_of({2, 2, 0}), "memory 2 is not declared"},
        {declaration + bytes_of({5, 3, 0100, 0x4100}), "R has no address 100"},
        {declaration + bytes_of({5, 3, 0, 0x4141}), "cut short"},
        {bytes_of({4, 3, 36, 0x5200}), "none of the Alto's"},
    };
    for (const auto& row : cases) {
        EXPECT_THAT(error_from([&] { mu::decode_mb(row.first, "f.mb"); }), testing::HasSubstr(row.second));
    }
}

RC_GTEST_PROP(MbFile, ADamagedFileIsRefusedOrStillDisassembles, (std::uint16_t place, char byte)) {
    static const std::string sound = encode_mb(assemble_text(count_ones.substr(count_ones.find('$'))).program);
    std::string bytes = sound;
    bytes[place % bytes.size()] = byte;
    mu::Program program;
    const std::string refusal = error_from([&] { program = mu::decode_mb(bytes, "f.mb"); });
    RC_ASSERT(refusal == "(no error)" || refusal.starts_with("f.mb: byte "));
    RC_ASSERT(assemble_text(disassemble_program(program)).program.bank() == program.bank());
}

TEST(PackedImage, HoldsConstantsThenWordsReadyForControlRam) {
    const mu::Program program = assemble_text("T_ 2, :@5;").program;
    const std::string bytes = encode_packed_image(program);
    EXPECT_EQ(bytes.size(), 2 * 04400);
    EXPECT_EQ(bytes.substr(0, 8), bytes_of({0, 0, 2, 0}));
    EXPECT_EQ(bytes.substr(2 * 0400, 8), bytes_of({0x002F, 0x8C05, 0x0008, 0x8400}));

    const mu::Program again = mu::decode_packed_image(bytes, "f");
    EXPECT_EQ(again.bank(), program.bank());
    EXPECT_EQ(again.constants, program.constants);
    EXPECT_EQ(error_from([] { mu::decode_packed_image("abc", "f"); }), "f: a packed image has 4608 bytes, not 3");
}

}  // namespace
}  // namespace alto::test
