#pragma once

#include "emulator/machine/picture.hpp"
#include "support/files.hpp"

namespace alto::lab {

// A black and white PNG of 606 by 808 pixels.
void write_screenshot(const Path& path, const Picture& picture);

// Throws Error if the file is no such picture.
Picture read_screenshot(const Path& path);

// The file for a machine: F.png for the first, then F-2.png and so on.
Path numbered_path(const Path& first, std::size_t machine);

}  // namespace alto::lab
