#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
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
    std::size_t sector_count() const { return cylinders_.size() * sectors_per_cylinder; }

    const Sector& sector(SectorIndex index) const;
    void write(SectorIndex index, const Sector& sector);

    bool operator==(const Pack& other) const;

private:
    using Cylinder = std::array<Sector, sectors_per_cylinder>;

    DriveKind kind_;
    std::vector<std::shared_ptr<Cylinder>> cylinders_;
};

}  // namespace alto::media
