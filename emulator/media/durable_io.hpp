#pragma once

#include <string_view>

#include "support/descriptor.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

// System calls that throw Error, naming `path`, when they fail.
namespace alto::media {

// The failure that errno describes.
Error write_error(const Path& path);

void write_at(const Descriptor& file, const Path& path, std::size_t offset, std::string_view bytes);
void sync_file(const Descriptor& file, const Path& path);
void make_folder(const Path& folder);

// Makes the file's name last through a power cut, where the file system can.
void sync_folder_of(const Path& path);

}  // namespace alto::media
