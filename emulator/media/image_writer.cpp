#include "emulator/media/image_writer.hpp"

#include <fcntl.h>

#include <chrono>

#include "emulator/media/durable_io.hpp"
#include "emulator/media/pack_history.hpp"

namespace alto::media {
namespace {

// Leaves the disk most of a second for the sync itself.
constexpr std::chrono::milliseconds checkpoint_delay{300};

Descriptor new_file(const Path& path, const struct stat& like) {
    unlink(path.c_str());
    Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, like.st_mode & 0666));
    if (!file) throw write_error(path);
    return file;
}

bool still_names(const Path& path, const Descriptor& file, struct stat& status) {
    struct stat opened {};
    return stat(path.c_str(), &status) == 0 && fstat(file.number(), &opened) == 0 && status.st_dev == opened.st_dev &&
           status.st_ino == opened.st_ino;
}

Path journal_draft_path(const Path& image) { return journal_path(image).string() + "~"; }

std::optional<std::string> failure_of(const auto& action) {
    try {
        action();
        return std::nullopt;
    } catch (const Error& error) {
        return error.what();
    }
}

}  // namespace

ImageWriter::ImageWriter(ImageFile image, Role role) : image_(std::move(image)), role_(role) {
    if (image_.journal) {
        journal_ = *std::exchange(image_.journal, std::nullopt);
        recorded_ = journal_.changes.size();
        const Path path = journal_path(image_.path);
        journal_file_ = Descriptor(open(path.c_str(), O_WRONLY | O_NOFOLLOW | O_CLOEXEC));
        // What follows a torn change must not come back to life behind a new one.
        const auto whole = static_cast<off_t>(Journal::length(recorded_));
        if (!journal_file_ || ftruncate(journal_file_.number(), whole) != 0) throw write_error(path);
    } else {
        journal_.base = journal_.ancestor = content_id(image_.pack);
    }
    original_kept_ = role == Role::working_copy || journal_.base != journal_.ancestor;
    checkpoint();  // Now, or a run of early crashes would let the journal grow without end.
    if (recorded_ > 0) start();
}

ImageWriter::~ImageWriter() {
    stop();
    if (displaced_) remove_journal();
}

void ImageWriter::append(std::span<const SectorChange> changes) {
    const std::lock_guard lock(mutex_);
    journal_.changes.insert(journal_.changes.end(), changes.begin(), changes.end());
    record();
}

void ImageWriter::commit(std::span<const SectorChange> changes) {
    stop();
    append(changes);
    std::unique_lock lock(mutex_);
    if (!journal_trouble_) return;
    const std::string cause = *std::exchange(journal_trouble_, std::nullopt);
    journal_.changes.resize(recorded_);
    lock.unlock();
    finish();
    throw Error("{}; the pack is unchanged", cause);
}

std::optional<std::string> ImageWriter::retry() {
    std::unique_lock lock(mutex_);
    record();
    if (image_trouble_) {
        lock.unlock();
        checkpoint();
        lock.lock();
    }
    return journal_trouble_ ? journal_trouble_ : image_trouble_;
}

std::optional<std::string> ImageWriter::finish() {
    append({});
    stop();
    checkpoint();
    if (displaced_) return std::nullopt;
    if (journal_trouble_) throw Error("{}", *journal_trouble_);
    if (!journal_file_) return std::nullopt;
    const std::optional<std::string> failure = image_trouble_ ? image_trouble_ : failure_of([&] {
        journal_.retire(std::exchange(recorded_, 0));
        if (role_ == Role::users_image) record_descent(journal_.base, journal_.ancestor);
        const JournalLock lock(image_.claimed, JournalLock::Mode::replace);
        remove_journal();
    });
    if (!failure) return std::nullopt;
    return fmt::format("{}; nothing is lost, but keep {} with the pack", *failure, journal_path(image_.path).string());
}

// Writes to the journal's file whatever it lacks. The caller holds the mutex.
void ImageWriter::record() {
    if (recorded_ == journal_.changes.size()) return;
    journal_trouble_ = failure_of([&] {
        const Path path = journal_path(image_.path);
        if (!journal_file_) {
            look_for_displacement();
            if (displaced_) return;
            journal_file_ = new_file(path, image_.status);
        }
        write_at(journal_file_, path, recorded_ == 0 ? 0 : Journal::length(recorded_), journal_.encode(recorded_));
        if (std::exchange(recorded_, journal_.changes.size()) == 0) start();
    });
}

void ImageWriter::start() {
    if (!thread_.joinable()) thread_ = std::thread([this] { run(); });
    wakeup_.notify_one();
}

void ImageWriter::stop() {
    if (!thread_.joinable()) return;
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    wakeup_.notify_one();
    thread_.join();
    stopping_ = false;
}

void ImageWriter::run() {
    std::unique_lock lock(mutex_);
    while (true) {
        wakeup_.wait(lock, [this] { return stopping_ || recorded_ > 0; });
        if (wakeup_.wait_for(lock, checkpoint_delay, [this] { return stopping_; })) return;
        lock.unlock();
        checkpoint();
        lock.lock();
    }
}

void ImageWriter::checkpoint() {
    const std::lock_guard one_at_a_time(checkpoint_mutex_);
    std::unique_lock lock(mutex_);
    if (recorded_ == 0) return;
    const auto first = journal_.changes.begin();
    Journal batch{journal_.base, journal_.ancestor, {first, first + static_cast<std::ptrdiff_t>(recorded_)}};
    lock.unlock();

    if (const auto failure = failure_of([&] { sync_file(journal_file_, journal_path(image_.path)); })) {
        lock.lock();
        journal_trouble_ = failure;
        recorded_ = 0;  // After a failed sync the system may drop what it held, so all is written again.
        return;
    }
    sync_folder_of(image_.path);
    const std::optional<std::string> failure = failure_of([&] {
        look_for_displacement();
        if (displaced_) return;
        write_image(batch.changes);
        replace_journal(std::move(batch));
    });
    lock.lock();
    image_trouble_ = failure;
}

void ImageWriter::write_image(std::span<const SectorChange> changes) {
    if (!original_kept_) keep_original(image_.path, image_.base, image_.format);
    original_kept_ = true;
    for (const SectorChange& change : changes) {
        const std::size_t offset = static_cast<std::size_t>(change.index) * record_bytes;
        write_at(image_.claimed, image_.path, offset, encode_record(change.after, image_.format));
    }
    fstat(image_.claimed.number(), &image_.status);
    sync_file(image_.claimed, image_.path);
}

void ImageWriter::replace_journal(Journal applied) {
    const std::size_t count = applied.changes.size();
    applied.retire(count);
    const Path draft_path = journal_draft_path(image_.path);
    Descriptor draft = new_file(draft_path, image_.status);
    write_at(draft, draft_path, 0, applied.encode(0));
    sync_file(draft, draft_path);

    const JournalLock no_readers(image_.claimed, JournalLock::Mode::replace_if_free);
    if (!no_readers) return;  // The next checkpoint writes these changes again.
    const std::lock_guard lock(mutex_);
    applied.changes.assign(journal_.changes.begin() + static_cast<std::ptrdiff_t>(count), journal_.changes.end());
    write_at(draft, draft_path, 0, applied.encode(0));
    if (rename(draft_path.c_str(), journal_path(image_.path).c_str()) != 0) throw write_error(draft_path);
    std::swap(journal_file_, draft);  // Freeing the old file is slow, so it is closed after the mutex is released.
    journal_ = std::move(applied);
    recorded_ = journal_.changes.size();
    journal_trouble_.reset();
}

void ImageWriter::look_for_displacement() {
    struct stat now {};
    if (!still_names(image_.path, image_.claimed, now)) {
        displaced_ = true;
    } else if (now.st_mtim.tv_sec != image_.status.st_mtim.tv_sec ||
               now.st_mtim.tv_nsec != image_.status.st_mtim.tv_nsec) {
        bool same = false;
        failure_of([&] {
            const ImageFile found = ImageFile::read(image_.path);
            same = found.format == image_.format && content_id(found.base) == journal_.base;
        });
        if (!same) displaced_ = true;
    }
}

void ImageWriter::remove_journal() {
    struct stat status {};
    if (!still_names(journal_path(image_.path), journal_file_, status)) return;
    unlink(journal_draft_path(image_.path).c_str());
    unlink(journal_path(image_.path).c_str());
    journal_file_ = Descriptor();
}

}  // namespace alto::media
