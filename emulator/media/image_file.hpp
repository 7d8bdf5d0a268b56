#pragma once

#include <sys/stat.h>

#include <optional>

#include "emulator/media/image_format.hpp"
#include "emulator/media/journal.hpp"
#include "support/descriptor.hpp"

namespace alto::media {

// Why a file cannot take writes.
enum class Obstacle : std::uint8_t { none, read_only, compressed, copydisk, in_use };

// Words to follow the file's name.
std::string_view describe(Obstacle obstacle);

// An image on the host's disk, read together with its journal.
struct ImageFile {
    Path path;  // Without symbolic links, so that every name for it finds the same journal.
    ImageFormat format;
    Pack base;                       // Before the journal's changes.
    Pack pack;                       // After them.
    std::optional<Journal> journal;  // Only if it belongs to these contents.
    Obstacle obstacle;               // Whether it is in use is known only to claim().
    Descriptor claimed;              // Open for writing, and locked against every other claim.
    struct stat status;              // From before it was read.

    // Safe while another machine or process writes. Throws Error if the file is no pack.
    static ImageFile read(const Path& path);

    // Also becomes the file's only writer, unless there is an obstacle.
    static ImageFile claim(const Path& path);
};

// Keeps readers, who read the image and then its journal, apart from the moment when the journal is replaced.
class JournalLock {
public:
    enum class Mode : std::uint8_t { read, replace, replace_if_free };

    JournalLock(const Descriptor& image, Mode mode);
    ~JournalLock();
    JournalLock(const JournalLock&) = delete;
    JournalLock& operator=(const JournalLock&) = delete;

    explicit operator bool() const { return held_; }

private:
    const Descriptor& image_;
    bool held_;
};

// Writes a new plain image. Returns false, and does nothing, if the name is taken.
bool create_image(const Path& path, const Pack& pack);

}  // namespace alto::media
