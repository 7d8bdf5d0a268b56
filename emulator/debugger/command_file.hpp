#pragma once

#include "support/text.hpp"

namespace alto::debugger {

// Commands, one to a line.
struct CommandFile {
    static constexpr std::size_t largest = 16 * mebibyte;

    // Throws Error if it cannot be read.
    explicit CommandFile(const Path& path) : name(path.string()), text(read_text_file(path, largest)) {}

    std::string name;
    std::string text;
};

}  // namespace alto::debugger
