#include "emulator/media/pack_image.hpp"

#include "emulator/media/file_system.hpp"
#include "tests/emulator/media/samples.hpp"
#include "tests/helpers/errors.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::media {
namespace {

using test::error_from;
using testing::HasSubstr;
using testing::StartsWith;

TEST(PackImage, ARecordIsASpareWordHeaderLabelAndDataLowByteFirst) {
    Pack pack(DriveKind::diablo31);
    pack.write(SectorIndex{1}, {0x0102, {0, 0x1000}, {0x0304}, {0x0506}});
    const std::string image = encode_pack(pack);
    EXPECT_EQ(image.size(), 2'601'648);
    EXPECT_EQ(image.substr(534, 8), std::string("\2\1\0\0\0\x10\4\3", 8));
    EXPECT_EQ(image.substr(534 + 22, 2), "\6\5");
    EXPECT_EQ(decode_pack(image, "x"), pack);
}

TEST(PackImage, EveryFormOpensByContent) {
    const Pack pack = sample_pack();
    const std::string image = encode_pack(pack);
    const Members forms{
        {"swapped", byte_swapped(image)},
        {"gzip", gzipped(image)},
        {"gzip in two members", gzipped(image.substr(0, 1000)) + gzipped(image.substr(1000))},
        {"compress", compressed(image)},
        {"zip among notes",
         zipped({{"a/", ""}, {"README", "hello"}, {"a/Spiele ü.DSK", image}, {"__MACOSX/._a", "\1"}})},
        {"compress in zip", zipped({{"a.dsk.Z", compressed(byte_swapped(image))}})},
        {"CopyDisk", copydisk_stream(pack)},
    };
    const test::Scratch scratch;
    for (const auto& [form, bytes] : forms) EXPECT_EQ(read_pack(scratch.file("PACK.TXT", bytes)), pack) << form;
}

TEST(PackImage, ADiablo44IsToldBySize) {
    const Pack pack = sample_pack(1, DriveKind::diablo44);
    EXPECT_EQ(decode_pack(encode_pack(pack), "x.dsk"), pack);
    EXPECT_EQ(decode_pack(copydisk_stream(pack), "x.dsk"), pack);
}

TEST(PackImage, WrongHeadersStayWhereTheyAreAndDoNotHideTheByteOrder) {
    Pack pack = sample_pack();
    for (Word number = 1; number < 24; ++number) pack.write(SectorIndex{number}, {.header = {7, 0x0010}});
    EXPECT_EQ(decode_pack(encode_pack(pack), "x"), pack);
    EXPECT_EQ(decode_pack(byte_swapped(encode_pack(pack)), "x"), pack);
    EXPECT_EQ(decode_pack(std::string(2'601'648, 0), "unformatted").sector(SectorIndex{9}), Sector{});
}

TEST(PackImage, SectorsThatCopyDiskLeftOutAreFreePages) {
    const Pack pack = FileSystem::format(DriveKind::diablo31, "x").pack();
    const std::string stream = copydisk_stream(pack);
    EXPECT_LT(stream.size(), 10'000);
    EXPECT_EQ(decode_pack(stream, "x"), pack);
}

TEST(PackImage, AnythingElseIsRefusedWithWhatItIs) {
    const std::string image = encode_pack(sample_pack());
    const std::string stream = copydisk_stream(FileSystem::format(DriveKind::diablo31, "x").pack());
    const auto words = [](const std::vector<Word>& list) { return bytes_of(list); };
    const std::string gzip = gzipped(image);
    std::string wrong_checksum = gzip;
    wrong_checksum[gzip.size() - 6] ^= 1;
    const Members refusals{
        {"is empty; expected a Diablo pack image (2601648 or 5203296 bytes)", ""},
        {"is text", "Dear Alto,\r\n"},
        {"is a pack image cut short, at 100000 bytes", image.substr(0, 100'000)},
        {"is an Alto boot file", boot_file(2000)},
        {"is 2601648 bytes in no format", random_bytes(image.size(), 1)},
        {"is a bzip2 file", "BZh91AY"},
        {"is a Git LFS pointer", "version https://git-lfs.github.com/spec/v1\n"},
        {"(decompressed): is a tar archive", archived(ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_GZIP, {{"a", "b"}})},
        {"(notes%1B): is text", zipped({{"notes\33", "hello"}})},
        {"no pack among its 0 files", zipped({})},
        {"no pack among its 2 files", zipped({{"a", "x"}, {"b", "y"}})},
        {"with 2 packs (a.bfs, b.bfs)", zipped({{"a.bfs", stream}, {"b.bfs", stream}})},
        {"cannot be decompressed", gzip.substr(0, gzip.size() / 2)},
        {"cannot be decompressed (incorrect data check)", wrong_checksum},
        {"cannot be decompressed", zipped({{"a", random_bytes(9000, 1)}}).substr(0, 4000)},
        {"compressed more than 3 times", gzipped(gzipped(gzipped(gzipped("x"))))},
        {"CopyDisk image cut short", stream.substr(0, 1000)},
        {"CopyDisk image of a Trident", words({7, 3, 11, 815, 5, 9, 1})},
        {"CopyDisk image of 2 packs", words({7, 3, 10, 203, 2, 12, 2})},
        {"406 cylinders, 2 heads and 14 sectors", words({7, 3, 10, 406, 2, 14, 1})},
        {"block at byte 14 is damaged", words({7, 3, 10, 203, 2, 12, 1, 0, 6})},
        {"block at byte 14 is damaged", words({7, 3, 10, 203, 2, 12, 1, 12, 6, 0, 300 << 3, 0, 0, 0, 0, 0, 0, 0, 0})},
    };
    for (const auto& refusal : refusals) {
        EXPECT_THAT(error_from([&] { decode_pack(refusal.second, "it"); }),
                    AllOf(StartsWith("it"), HasSubstr(refusal.first)));
    }
}

TEST(PackImage, DecompressionStopsAtItsLimit) {
    const std::string member = gzipped(std::string(mebibyte, 0));
    std::string bomb;
    for (int count = 0; count < 2000; ++count) bomb += member;
    EXPECT_THAT(error_from([&] { decode_pack(bomb, "it"); }), HasSubstr("past the limit of 64 MiB"));
}

TEST(PackImage, FoldersMissingFilesAndTridentImagesAreNamed) {
    const test::Scratch scratch;
    EXPECT_THAT(error_from([&] { read_pack(scratch.path()); }), HasSubstr("is a folder"));
    EXPECT_THAT(error_from([&] { read_pack(scratch / "no.dsk"); }), HasSubstr("no.dsk: cannot read: No such file"));
    std::filesystem::resize_file(scratch.file("big.dsk", ""), 76'063'950);
    EXPECT_THAT(error_from([&] { read_pack(scratch / "big.dsk"); }), HasSubstr("is a Trident T-80 image"));
}

}  // namespace
}  // namespace alto::media
