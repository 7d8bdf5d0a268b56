#pragma once

#include <compare>

#include "emulator/media/pack.hpp"

namespace alto::media {

inline constexpr std::size_t page_bytes = 512;

// What marks every page of one file.
struct FileId {
    Word version = 1;
    Word serial_high = 0;  // Bit 0 marks a directory; the number starts at bit 3.
    Word serial_low = 0;

    constexpr std::uint32_t serial() const { return bits<3, 15>(serial_high) << 16 | serial_low; }
    auto operator<=>(const FileId&) const = default;  // NOLINT(modernize-use-nullptr): the 0 is the compiler's own.
};

inline constexpr FileId free_page{all_ones, all_ones, all_ones};
inline constexpr FileId bad_page{0177776, 0177776, 0177776};

// A sector's label as the file system uses it. Links are real disk addresses, and 0 at either end of the file.
struct PageLabel {
    Word next = 0;
    Word previous = 0;
    Word bytes_used = 0;
    Word page_number = 0;  // The leader is page 0.
    FileId file;

    static PageLabel of(const Sector& sector) {
        const auto& label = sector.label;
        return {label[0], label[1], label[3], label[4], {label[5], label[6], label[7]}};
    }

    std::array<Word, 8> words() const {
        return {next, previous, 0, bytes_used, page_number, file.version, file.serial_high, file.serial_low};
    }
};

// Makes a page free. Its data is zeroed, so that the image compresses and keeps nothing of a removed file.
inline void release_page(Pack& pack, SectorIndex index) {
    const Sector& old = pack.sector(index);
    pack.write(index, {old.spare, old.header, PageLabel{.file = free_page}.words(), {}});
}

}  // namespace alto::media
