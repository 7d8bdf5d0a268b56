#include "emulator/media/image_format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "emulator/media/alto_bytes.hpp"
#include "emulator/media/compression.hpp"
#include "emulator/media/copydisk.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::media {
namespace {

using namespace std::string_view_literals;

constexpr int nesting_limit = 3;

constexpr std::size_t image_bytes(DriveKind kind) { return cylinder_count(kind) * sectors_per_cylinder * record_bytes; }

using RecordWords = std::array<Word, record_bytes / 2>;

// Turns a sector into its record in a file, and back.
Sector in_file_order(const Sector& sector, ImageFormat format) {
    if (format != ImageFormat::byte_swapped) return sector;
    auto words = std::bit_cast<RecordWords>(sector);
    std::ranges::transform(words, words.begin(), swap_bytes);
    return std::bit_cast<Sector>(words);
}

// All headers vote, since some images have wrong ones and an unformatted pack has only zeros.
std::optional<ImageFormat> byte_order_of_records(std::string_view bytes) {
    const std::size_t count = std::min(bytes.size(), image_bytes(DriveKind::diablo44)) / record_bytes;
    std::size_t plain = 0;
    std::size_t swapped = 0;
    for (std::size_t number = 0; number < count; ++number) {
        Word address = 0;
        std::memcpy(&address, &bytes[number * record_bytes + offsetof(Sector, header) + 2], sizeof address);
        plain += address == 0 || sector_at(address) == static_cast<SectorIndex>(number) ? 1 : 0;
        swapped += address == 0 || sector_at(swap_bytes(address)) == static_cast<SectorIndex>(number) ? 1 : 0;
    }
    if (std::max(plain, swapped) <= count / 16) return std::nullopt;
    return swapped > plain ? ImageFormat::byte_swapped : ImageFormat::plain;
}

std::optional<DecodedImage> decode_records(std::string_view bytes) {
    const DriveKind kind = bytes.size() == image_bytes(DriveKind::diablo44) ? DriveKind::diablo44 : DriveKind::diablo31;
    const auto format = bytes.size() == image_bytes(kind) ? byte_order_of_records(bytes) : std::nullopt;
    if (!format) return std::nullopt;
    Pack pack(kind);
    for (const SectorIndex index : pack.indexes()) {
        RecordWords record;
        std::memcpy(record.data(), &bytes[static_cast<std::size_t>(index) * record_bytes], record_bytes);
        pack.write(index, in_file_order(std::bit_cast<Sector>(record), *format));
    }
    return DecodedImage{std::move(pack), *format};
}

// The second and third records decide: each begins with a spare word, a zero and its own address.
bool begins_as_records(std::string_view bytes) {
    if (bytes.size() < 3 * record_bytes) return false;
    const std::string_view second = bytes.substr(record_bytes + 2, 4);
    const std::string_view third = bytes.substr(2 * record_bytes + 2, 4);
    return (second == "\0\0\0\x10"sv && third == "\0\0\0\x20"sv) ||
           (second == "\0\0\x10\0"sv && third == "\0\0\x20\0"sv);
}

bool is_text(std::string_view bytes) {
    return std::ranges::none_of(bytes, [](unsigned char code) { return code < ' ' && (code < '\t' || code > '\r'); });
}

std::string describe_size(std::uintmax_t size) {
    constexpr std::size_t trident_surface_bytes = 815 * 9 * 2074;
    if (size == 5 * trident_surface_bytes) return "a Trident T-80 image";
    if (size == 19 * trident_surface_bytes) return "a Trident T-300 image";
    return fmt::format("{} bytes in no format that is known here", size);
}

// For files whose contents have no mark to tell them by.
std::optional<std::string> describe_name(std::string_view name) {
    const std::string ending = lower_case(Path(name).extension().string());
    if (ending == ".c" || ending == ".asm") return "source, which `alto cc FILE -o PACK.dsk` builds";
    if (ending == ".gdl") return "a game's source, which `alto gdl` builds";
    if (ending == ".run") return "a program for Xerox's Executive, which `alto pack put` adds to a pack that has that";
    return std::nullopt;
}

std::string describe_stranger(std::string_view bytes, std::string_view name) {
    struct Signature {
        std::size_t offset;
        std::string_view magic;
        std::string_view meaning;
    };
    static constexpr auto signatures = std::to_array<Signature>({
        {0, "BZh", "a bzip2 file, which must be unpacked first"},
        {1, "7zXZ", "an xz file, which must be unpacked first"},
        {0, "7z\xBC\xAF", "a 7-Zip archive, which must be unpacked first"},
        {0, "\x28\xB5\x2F\xFD", "a zstd file, which must be unpacked first"},
        {257, "ustar", "a tar archive, which must be unpacked first"},
        {0, "version https://git-lfs", "a Git LFS pointer, whose file `git lfs pull` fetches"},
        {0, "<!DOCTYPE", "a web page, perhaps saved in place of a download"},
        {0, "Altissimo saved state", "a saved state, which `alto run --load-state FILE` opens"},
        {0, "IMD ", "an ImageDisk floppy image"},
        {0, "\x89PNG", "a PNG picture"},
        {1, "ELF", "a program for this computer"},
    });
    if (bytes.empty()) return "empty";
    if (begins_as_records(bytes)) {
        const bool cut = bytes.size() < image_bytes(DriveKind::diablo31);
        return fmt::format("a pack image {}, at {} bytes", cut ? "cut short" : "cut short or added to", bytes.size());
    }
    for (const auto& [offset, magic, meaning] : signatures) {
        if (bytes.size() > offset && bytes.substr(offset).starts_with(magic)) return std::string(meaning);
    }
    if (const std::optional<std::string> meaning = describe_name(name)) return *meaning;
    if (is_boot_file(bytes)) return "an Alto boot file, which `alto pack new PACK --boot FILE` puts on a pack";
    return is_text(bytes) ? "text" : describe_size(bytes.size());
}

Error not_a_pack(std::string_view name, std::string_view description) {
    return Error(
        "{}: is {}; expected a Diablo pack image ({} or {} bytes) or a .bfs image, plain or in .Z, gzip or zip", name,
        description, image_bytes(DriveKind::diablo31), image_bytes(DriveKind::diablo44));
}

DecodedImage decode_nested(std::string_view bytes, std::string_view name, int depth, std::size_t& allowance);

Pack only_pack_among(const std::vector<ExpandedFile>& files, std::string_view name, int depth, std::size_t& allowance) {
    if (files.size() == 1) {
        const std::string inner = fmt::format("{} ({})", name, files[0].name.empty() ? "decompressed" : files[0].name);
        return decode_nested(files[0].bytes, inner, depth, allowance).pack;
    }
    std::optional<Pack> pack;
    std::vector<std::string_view> names;
    for (const ExpandedFile& file : files) {
        try {
            pack = decode_nested(file.bytes, file.name, depth, allowance).pack;
            names.push_back(file.name);
        } catch (const Error&) {
            continue;  // Notes and pictures often come with a pack.
        }
    }
    if (!pack) throw not_a_pack(name, fmt::format("a zip file with no pack among its {} files", files.size()));
    if (names.size() > 1) {
        throw Error("{}: is a zip file with {} packs ({}); expected one, so unzip the one that you want", name,
                    names.size(), fmt::join(names, ", "));
    }
    return *pack;
}

DecodedImage decode_nested(std::string_view bytes, std::string_view name, int depth, std::size_t& allowance) {
    if (std::optional<DecodedImage> image = decode_records(bytes)) return std::move(*image);
    if (is_copydisk_stream(bytes)) return {decode_copydisk_stream(bytes, name), ImageFormat::copydisk};
    if (!is_compressed(bytes)) throw not_a_pack(name, describe_stranger(bytes, name));
    if (depth == nesting_limit) throw not_a_pack(name, fmt::format("compressed more than {} times over", depth));
    return {only_pack_among(expand(bytes, name, allowance), name, depth + 1, allowance), ImageFormat::compressed};
}

}  // namespace

DecodedImage decode_image(std::string_view bytes, std::string_view name) {
    require_image_size(bytes.size(), name);
    std::size_t allowance = image_size_limit;
    return decode_nested(bytes, name, 0, allowance);
}

void require_image_size(std::uintmax_t size, std::string_view name) {
    if (size > image_size_limit) throw not_a_pack(name, describe_size(size));
}

std::string encode_record(const Sector& sector, ImageFormat format) {
    const Sector record = in_file_order(sector, format);
    return {reinterpret_cast<const char*>(&record), record_bytes};
}

std::string encode_image(const Pack& pack, ImageFormat format) {
    std::string bytes;
    bytes.reserve(image_bytes(pack.kind()));
    for (const SectorIndex index : pack.indexes()) bytes += encode_record(pack.sector(index), format);
    return bytes;
}

}  // namespace alto::media
