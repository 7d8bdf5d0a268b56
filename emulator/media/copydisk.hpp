#pragma once

#include <string_view>

#include "emulator/media/pack.hpp"

// A .bfs image: the stream of blocks that Xerox's CopyDisk sent to a file server.
namespace alto::media {

bool is_copydisk_stream(std::string_view bytes);

// Sectors that the stream leaves out become free pages. Throws Error, under `name`.
Pack decode_copydisk_stream(std::string_view bytes, std::string_view name);

}  // namespace alto::media
