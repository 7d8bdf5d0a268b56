#include "emulator/media/image_file.hpp"

#include <fcntl.h>
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <list>

#include "emulator/media/compression.hpp"
#include "emulator/media/durable_io.hpp"

namespace alto::media {
namespace {

constexpr std::size_t journal_size_limit = 1024 * mebibyte;

// Locks on bytes of the image. They belong to one open(), so they also part two machines of one process.
constexpr off_t writer_byte = 0;
constexpr off_t journal_byte = 1;

// False only if another holds the lock: a file system that has no locks must not make every pack look busy.
bool lock_byte(const Descriptor& file, off_t byte, short type, int command) {
    struct flock range {};
    range.l_type = type;
    range.l_start = byte;
    range.l_len = 1;
    while (fcntl(file.number(), command, &range) != 0) {
        if (errno != EINTR) return errno != EAGAIN && errno != EACCES;
    }
    return true;
}

// A lab opens one image for hundreds of machines. This way it is decoded once, and they share its cylinders.
DecodedImage decode_or_recall(std::string_view bytes, std::string_view name) {
    constexpr std::size_t remembered = 4;  // Two drives, each with an image and a working copy.
    using Decoded = std::pair<XXH64_hash_t, DecodedImage>;
    thread_local std::list<Decoded> recent;
    const XXH64_hash_t hash = XXH3_64bits(bytes.data(), bytes.size());
    const auto known = std::ranges::find(recent, hash, &Decoded::first);
    if (known != recent.end()) {
        recent.splice(recent.begin(), recent, known);
    } else {
        recent.emplace_front(hash, decode_image(bytes, name));
        if (recent.size() > remembered) recent.pop_back();
    }
    return recent.front().second;
}

Obstacle obstacle_of(const ImageFile& image) {
    if (image.format == ImageFormat::compressed) return Obstacle::compressed;
    if (image.format == ImageFormat::copydisk) return Obstacle::copydisk;
    // The mode is looked at as well because access() lets root write anything.
    const auto writable = [](const Path& path) {
        struct stat status {};
        return stat(path.c_str(), &status) == 0 && (status.st_mode & 0222) != 0 && access(path.c_str(), W_OK) == 0;
    };
    const bool takes_journal = writable(image.path.parent_path());
    return S_ISREG(image.status.st_mode) && writable(image.path) && takes_journal ? Obstacle::none
                                                                                  : Obstacle::read_only;
}

void apply_journal(ImageFile& image) {
    const Path path = journal_path(image.path);
    if (access(path.c_str(), F_OK) != 0) return;
    std::optional<Journal> journal = Journal::decode(read_file(path, journal_size_limit), path.string());
    const std::optional<Pack> base = journal ? journal->undo(image.pack) : std::nullopt;
    if (!base) return;
    image.base = *base;
    for (const SectorChange& change : journal->changes) image.pack.write(change.index, change.after);
    image.journal = std::move(journal);
}

}  // namespace

std::string_view describe(Obstacle obstacle) {
    constexpr std::array names{"takes writes", "is read-only", "is compressed", "is a CopyDisk image", "is in use"};
    return names.at(static_cast<std::size_t>(obstacle));
}

ImageFile ImageFile::read(const Path& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) throw Error("{}: cannot read: {}", path.string(), std::strerror(errno));
    if (S_ISDIR(status.st_mode))
        throw Error("{}: is a folder; expected a pack image, such as a .dsk file", path.string());
    require_image_size(status.st_size, path.string());

    const bool regular = S_ISREG(status.st_mode);
    const Descriptor file(regular ? open(path.c_str(), O_RDONLY | O_CLOEXEC) : -1);
    const JournalLock lock(file, JournalLock::Mode::read);
    const DecodedImage decoded = decode_or_recall(read_file(path, image_size_limit), path.string());
    std::error_code nameless;
    const Path resolved = std::filesystem::canonical(path, nameless);
    ImageFile image{
        nameless ? path : resolved, decoded.format, decoded.pack, decoded.pack, {}, {}, Descriptor(), status};
    image.obstacle = obstacle_of(image);
    apply_journal(image);
    return image;
}

ImageFile ImageFile::claim(const Path& path) {
    ImageFile image = read(path);
    if (image.obstacle != Obstacle::none) return image;
    Descriptor file(open(path.c_str(), O_RDWR | O_CLOEXEC));
    if (!file) throw write_error(path);
    if (!lock_byte(file, writer_byte, F_WRLCK, F_OFD_SETLK)) {
        image.obstacle = Obstacle::in_use;
        return image;
    }
    image = read(path);  // The last writer may have gone on until just now.
    if (image.obstacle == Obstacle::none) image.claimed = std::move(file);
    return image;
}

JournalLock::JournalLock(const Descriptor& image, Mode mode)
    : image_(image),
      held_(lock_byte(image, journal_byte, mode == Mode::read ? F_RDLCK : F_WRLCK,
                      mode == Mode::replace_if_free ? F_OFD_SETLK : F_OFD_SETLKW)) {}

JournalLock::~JournalLock() { lock_byte(image_, journal_byte, F_UNLCK, F_OFD_SETLK); }

bool create_image(const Path& path, const Pack& pack) {
    if (!Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666))) {
        if (errno == EEXIST) return false;
        throw write_error(path);
    }
    unlink(journal_path(path).c_str());  // Left by a deleted image, it might fit this one.
    try {
        write_file(path, encode_image(pack, ImageFormat::plain));
    } catch (const Error&) {
        unlink(path.c_str());
        throw;
    }
    return true;
}

}  // namespace alto::media
