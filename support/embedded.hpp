#pragma once

#include <span>
#include <string_view>

namespace alto {

// A file that the build put into the binary: see alto_embed in cmake/targets.cmake.
struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

using EmbeddedFiles = std::span<const EmbeddedFile>;

}  // namespace alto
