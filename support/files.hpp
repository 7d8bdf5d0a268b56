#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace alto {

using Path = std::filesystem::path;

inline constexpr std::size_t mebibyte = 1 << 20;

// The file's bytes. Throws Error if it cannot be read or is longer than `limit`.
std::string read_file(const Path& path, std::size_t limit);

// Replaces the file whole: after a crash or an Error it holds either the old bytes or the new.
void write_file(const Path& path, std::string_view bytes);

// Our folders under XDG_DATA_HOME, XDG_CONFIG_HOME and XDG_STATE_HOME. They may not exist yet.
Path data_folder();
Path config_folder();
Path state_folder();

}  // namespace alto
