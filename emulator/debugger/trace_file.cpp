#include "emulator/debugger/trace_file.hpp"

#include <cstring>

#include "support/error.hpp"

namespace alto::debugger {
namespace {

constexpr std::string_view trace_heading = "# Altissimo trace";

bool holds_other_data(const Path& path) {
    std::error_code absent;
    if (!std::filesystem::is_regular_file(path, absent) || std::filesystem::is_empty(path, absent)) return false;
    std::string start(trace_heading.size(), '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return start != trace_heading;
}

}  // namespace

TraceFile::TraceFile(Path path, std::uint64_t limit, std::string_view subject) : path_(std::move(path)), limit_(limit) {
    if (holds_other_data(path_))
        throw Error("{}: holds something other than a trace; choose another name", path_.string());
    stream_.open(path_);
    if (!stream_) throw Error("{}: cannot be written: {}", path_.string(), std::strerror(errno));
    stream_ << trace_heading << " of " << subject << '\n';
}

bool TraceFile::is_at(const Path& path) const {
    std::error_code absent;
    return std::filesystem::equivalent(path, path_, absent);
}

void TraceFile::add(std::string_view line) {
    stream_ << line << '\n';
    ++lines_;
}

std::string TraceFile::flush() {
    if (!stream_.flush())
        return fmt::format("{}: the trace is cut short, since the file would take no more", path_.string());
    return fmt::format("{} has {} of at most {} lines", path_.string(), lines_, limit_);
}

}  // namespace alto::debugger
