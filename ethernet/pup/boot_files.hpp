#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <string>

#include "support/files.hpp"
#include "support/word.hpp"

namespace alto::pup {

using Notify = std::function<void(const std::string&)>;

// Our boot loader keeps the memory above this for itself.
inline constexpr std::size_t largest_boot_file = std::size_t{2} * 0175400;
inline constexpr std::size_t most_boot_files = 256;

struct BootFile {
    std::string name;
    std::chrono::sys_seconds date;
    std::string bytes;
};

using BootFiles = std::map<Word, BootFile>;  // By the number that a machine asks for.

// Reads the .boot files that are in the folder itself, following no link, and tells of those that cannot be served.
// A name like 12-Name.boot gives the number, in octal. Xerox's programs have their customary ones, and the rest are
// numbered from 100 in the order of their names. Throws Error if the folder cannot be read.
BootFiles read_boot_files(const Path& folder, const Notify& notify);

// NetExec, which offers all the others, or else the first. There must be one.
Word default_boot_number(const BootFiles& files);

// Like "10 NetExec.boot, 100 Petal.boot".
std::string list_boot_files(const BootFiles& files);

}  // namespace alto::pup
