#pragma once

#include <ctime>
#include <functional>

#include "emulator/media/pack_store.hpp"
#include "support/files.hpp"

namespace alto::kiosk {

// Throws Error if lines could not be added to the file, or if it or its older half is something other than a log.
void check_log_file(const Path& file);

// Dated lines, in FILE and its older half FILE.1, which together never pass `most_bytes`.
class VisitLog {
public:
    VisitLog(Path file, std::size_t most_bytes, media::Notify notify);

    // A failure, such as a full disk, is told once and does not stop the show.
    void add(std::time_t date, std::string_view event);

private:
    void append(const std::string& line) const;

    Path file_;
    std::size_t most_bytes_;
    media::Notify notify_;
    bool failing_ = false;
};

}  // namespace alto::kiosk
