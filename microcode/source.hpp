#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "support/embedded.hpp"
#include "support/files.hpp"

namespace alto::mu {

// The most text that one assembly reads, counting a file each time it is included.
inline constexpr std::size_t source_size_limit = 256 * mebibyte;

struct SourceFile {
    std::string name;
    std::string text;  // With any kind of line end. In a SourceMap every line ends in LF.
};

// Finds the file for `#name;` in the file `includer`. Returns nothing if there is none, and may throw Error.
using IncludeLoader = std::function<std::optional<SourceFile>(std::string_view name, std::string_view includer)>;

// Throws Error if the file cannot be read.
SourceFile read_source(const Path& path);

// Looks in the includer's folder, for the exact name or else for the one that differs only in letter case.
std::optional<SourceFile> include_from_disk(std::string_view name, std::string_view includer);

// Looks among `files`, ignoring letter case.
IncludeLoader include_from(EmbeddedFiles files);

// Xerox's name for the standard definitions, and our own text of them.
inline constexpr std::string_view standard_definitions_name = "AltoConsts23.mu";
inline constexpr std::string_view built_in_file_name = "AltoConsts23.mu (built in)";
std::string_view standard_definitions();

}  // namespace alto::mu
