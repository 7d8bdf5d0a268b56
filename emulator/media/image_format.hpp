#pragma once

#include <bit>
#include <string>
#include <string_view>

#include "emulator/media/pack.hpp"

namespace alto::media {

// A plain image is an array of these records.
inline constexpr std::size_t record_bytes = 534;
static_assert(sizeof(Sector) == record_bytes && std::endian::native == std::endian::little);

enum class ImageFormat : std::uint8_t { plain, byte_swapped, compressed, copydisk };

struct DecodedImage {
    Pack pack;
    ImageFormat format;
};

// Tells the format by content. Throws Error, under `name`, saying what the bytes are instead.
DecodedImage decode_image(std::string_view bytes, std::string_view name);

// Throws Error if no image can be this large, so that the file need not be read.
void require_image_size(std::uintmax_t size, std::string_view name);

// A sector, or a whole pack, as a plain or byte-swapped image holds it.
std::string encode_record(const Sector& sector, ImageFormat format);
std::string encode_image(const Pack& pack, ImageFormat format);

// Whether a sector's header names the place where it is, on either unit.
inline bool header_matches(const Sector& sector, SectorIndex index) { return sector_at(sector.header[1]) == index; }

}  // namespace alto::media
