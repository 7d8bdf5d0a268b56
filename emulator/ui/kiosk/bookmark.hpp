#pragma once

#include <string>

#include "emulator/media/pack_store.hpp"
#include "support/files.hpp"

namespace alto::kiosk {

// What a kiosk takes up again after a kill or a power cut.
struct Bookmark {
    std::size_t exhibit = 0;
    std::string title;  // Another in that place means that the exhibits have been changed.
    unsigned wrong_pins = 0;
    bool pad_locked = false;

    bool operator==(const Bookmark&) const = default;
};

// A failure to read or write it is told, and does not stop the show.
class BookmarkFile {
public:
    // It lies beside the log, so that kiosks with logs of their own have bookmarks of their own.
    BookmarkFile(const Path& log_file, media::Notify notify);

    Bookmark read() const;
    void write(const Bookmark& bookmark);

private:
    Path file_;
    media::Notify notify_;
    bool failing_ = false;
};

}  // namespace alto::kiosk
