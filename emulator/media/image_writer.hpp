#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <thread>

#include "emulator/media/image_file.hpp"

namespace alto::media {

// Changes a claimed image so that it opens whole after a crash at any moment. The caller appends to the journal. A
// thread then syncs the journal, writes the sectors into the image, syncs that, and replaces the journal with what
// has come since.
class ImageWriter {
public:
    // The user's own image has its original kept and its lineage recorded.
    enum class Role : std::uint8_t { users_image, working_copy };

    // Merges the journal that a crash left, if there is one.
    ImageWriter(ImageFile image, Role role);
    ~ImageWriter();
    ImageWriter(const ImageWriter&) = delete;
    ImageWriter& operator=(const ImageWriter&) = delete;

    const Path& path() const { return image_.path; }

    // Takes whole groups. If the disk refuses them, they are held for retry().
    void append(std::span<const SectorChange> changes);

    // Takes one group. If the disk refuses it, it is dropped and Error is thrown.
    void commit(std::span<const SectorChange> changes);

    // Does again whatever failed, and returns why it still fails.
    std::optional<std::string> retry();

    // Another program has overwritten, moved or deleted the image, so nothing more is written to it.
    bool displaced() const { return displaced_; }

    // Brings the image up to date and removes the journal. Throws Error if the journal lacks changes, and returns a
    // line for the user if only the image does.
    std::optional<std::string> finish();

private:
    void record();
    void start();
    void stop();
    void run();
    void checkpoint();
    void write_image(std::span<const SectorChange> changes);
    void replace_journal(Journal applied);
    void look_for_displacement();
    void remove_journal();

    ImageFile image_;
    Role role_;
    bool original_kept_;
    std::atomic<bool> displaced_ = false;
    std::mutex checkpoint_mutex_;

    std::mutex mutex_;  // Guards all below, and is never held over a sync.
    std::condition_variable wakeup_;
    Journal journal_;
    Descriptor journal_file_;
    std::size_t recorded_ = 0;  // How many of the journal's changes are in its file.
    std::optional<std::string> journal_trouble_;
    std::optional<std::string> image_trouble_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace alto::media
