#pragma once

#include <string>
#include <string_view>

#include "emulator/media/pack.hpp"
#include "support/files.hpp"

namespace alto::media {

// Decodes any image that we accept, by content. Throws Error, under `name`, saying what the bytes are instead.
Pack decode_pack(std::string_view bytes, std::string_view name);

Pack read_pack(const Path& path);

// The plain little-endian image: a .dsk or .dsk44 file.
std::string encode_pack(const Pack& pack);

}  // namespace alto::media
