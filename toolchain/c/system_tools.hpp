#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

// Running the system's preprocessor and C compiler.
namespace alto::toolchain::c {

// A private folder, which goes when this does.
class WorkFolder {
public:
    WorkFolder();
    ~WorkFolder();
    WorkFolder(const WorkFolder&) = delete;
    WorkFolder& operator=(const WorkFolder&) = delete;

    std::string operator/(const Path& name) const { return path_ / name; }

    // Returns the new file's path.
    std::string put(const Path& name, std::string_view bytes) const;

private:
    Path path_;
};

// Returns whether it succeeded, with its complaints in the file `messages`. If it cannot start, the Error asks for
// Debian's `packages`.
bool run_program(std::vector<std::string> command, const std::string& messages, std::string_view packages);

}  // namespace alto::toolchain::c
