#pragma once

#include <fstream>
#include <string_view>

#include "support/files.hpp"

namespace alto::debugger {

// A text file that takes a limited number of lines.
class TraceFile {
public:
    static constexpr std::uint64_t usual_limit = 100'000;
    static constexpr std::uint64_t highest_limit = 100'000'000;

    // Throws Error if it cannot be written, or if a file that is no trace has the name.
    TraceFile(Path path, std::uint64_t limit, std::string_view subject);

    bool is_at(const Path& path) const;
    void add(std::string_view line);
    bool full() const { return lines_ == limit_ || stream_.fail(); }

    // Writes out what is waiting, and says how it stands.
    std::string flush();

private:
    Path path_;
    std::ofstream stream_;
    std::uint64_t limit_;
    std::uint64_t lines_ = 0;
};

}  // namespace alto::debugger
