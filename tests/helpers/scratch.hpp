#pragma once

#include <string_view>

#include "support/files.hpp"

namespace alto::test {

// A new folder that is removed with this object. Meanwhile the XDG folders are inside it, for this
// process and its children, so that no test touches the user's own.
class Scratch {
public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    const Path& path() const { return path_; }
    Path operator/(const Path& name) const { return path_ / name; }

    // Writes a file inside, and returns its path.
    Path file(const Path& name, std::string_view bytes) const;

private:
    Path path_;
};

}  // namespace alto::test
