#pragma once

#include <string>
#include <vector>

#include "emulator/media/file_system.hpp"
#include "support/files.hpp"

// Moving files between a pack and the host.
namespace alto::media {

enum class LineEnds : std::uint8_t { keep, convert };

struct HostFile {
    std::string bytes;
    Date modified;
};

// Whether a pack image of any format is there, which nothing else should replace.
bool holds_pack(const Path& path);

HostFile read_host_file(const Path& path, LineEnds line_ends);

std::string host_bytes(const FileSystem& files, const DirectoryEntry& file, LineEnds line_ends);

// A name from a pack as one ordinary, visible file name: no slash, no leading period.
std::string host_name(std::string_view name);

// The pack chose this name and the user did not, so it follows no link and replaces no other contents.
void export_into(const Path& folder, const std::string& name, std::string_view bytes);

// Exports every file that can be read, and returns a line for each that cannot. Only text has its line ends converted.
std::vector<std::string> export_all(const FileSystem& files, const Path& folder, LineEnds line_ends);

}  // namespace alto::media
