#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "support/word.hpp"

namespace alto::media {

inline constexpr unsigned heads = 2;
inline constexpr unsigned sectors_per_track = 12;
inline constexpr unsigned sectors_per_cylinder = heads * sectors_per_track;

enum class DriveKind : std::uint8_t { diablo31, diablo44 };

constexpr unsigned cylinder_count(DriveKind kind) { return kind == DriveKind::diablo31 ? 203 : 406; }

// A sector's place in an image. On a one-pack file system this is also its virtual disk address.
enum class SectorIndex : std::uint16_t {};

constexpr SectorIndex sector_index(unsigned cylinder, unsigned head, unsigned sector) {
    return static_cast<SectorIndex>((cylinder * heads + head) * sectors_per_track + sector);
}

// The disk address word that names a sector of unit 0, as headers and labels hold it.
constexpr Word real_address(SectorIndex index) {
    const auto number = static_cast<unsigned>(index);
    return word(number % sectors_per_track << 12 | number / sectors_per_track << 2);
}

// The sector that a disk address word names, whatever its unit. It may lie beyond the pack.
constexpr std::optional<SectorIndex> sector_at(Word address) {
    if (bits<0, 3>(address) >= sectors_per_track) return std::nullopt;
    return sector_index(bits<4, 12>(address), bits<13, 13>(address), bits<0, 3>(address));
}

// The three records, in memory order.
struct Sector {
    Word spare = 0;  // In image files but not on the disk; preserved.
    std::array<Word, 2> header{};
    std::array<Word, 8> label{};
    std::array<Word, 256> data{};

    bool operator==(const Sector&) const = default;
};

// A disk pack as a value. Copies share every cylinder that neither has written, so copying is cheap.
class Pack {
public:
    // Formatted and empty: each header holds its address, and all else is zero.
    explicit Pack(DriveKind kind);

    DriveKind kind() const { return kind_; }
    std::size_t sector_count() const { return cylinders_->size() * sectors_per_cylinder; }

    bool holds(SectorIndex index) const { return static_cast<std::size_t>(index) < sector_count(); }

    // The index of every sector, in order.
    std::vector<SectorIndex> indexes() const;

    const Sector& sector(SectorIndex index) const;
    void write(SectorIndex index, const Sector& sector);

    bool operator==(const Pack& other) const;

private:
    using Cylinder = std::array<Sector, sectors_per_cylinder>;
    using Cylinders = std::vector<std::shared_ptr<Cylinder>>;

    DriveKind kind_;
    std::shared_ptr<Cylinders> cylinders_ = std::make_shared<Cylinders>();
};

}  // namespace alto::media
