#pragma once

#include <string>
#include <vector>

#include "emulator/media/file_system.hpp"

namespace alto::media {

struct Findings {
    std::vector<std::string> damage;
    std::vector<std::string> stale_hints;  // Usual on a pack in use: the Alto checks every hint against the labels.
};

Findings check(const FileSystem& files);

// A line about sectors whose headers name another place, if there are any.
std::optional<std::string> check_headers(const Pack& pack);

}  // namespace alto::media
