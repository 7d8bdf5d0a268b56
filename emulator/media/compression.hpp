#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace alto::media {

// The most that an image may hold, or expand to. The largest pack is 5 MiB.
inline constexpr std::size_t image_size_limit = 64 * mebibyte;

struct ExpandedFile {
    std::string name;  // Empty unless it comes from a zip file.
    std::string bytes;
};

// Whether the bytes begin as a gzip, compress or zip file does.
bool is_compressed(std::string_view bytes);

// The files inside. Their size is taken from `allowance`. Throws Error, under `name`, at damage or when that runs out.
std::vector<ExpandedFile> expand(std::string_view bytes, std::string_view name, std::size_t& allowance);

}  // namespace alto::media
