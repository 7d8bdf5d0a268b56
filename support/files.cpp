#include "support/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <tuple>

#include "support/descriptor.hpp"
#include "support/error.hpp"

namespace alto {
namespace {

constexpr int pipe_patience_ms = 2000;

bool write_all(const Descriptor& file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(file.number(), bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) bytes.remove_prefix(count);
    }
    return true;
}

Error cannot_read(const Path& path) { return Error("{}: cannot read: {}", path.string(), std::strerror(errno)); }

// Where the system can, the file has no name until it is whole, so that a kill leaves nothing lying about.
bool write_draft(const Path& draft, const struct stat* replaced, std::string_view bytes) {
    const mode_t mode = replaced != nullptr ? replaced->st_mode & 0777 : 0666;
    const auto fill = [&](const Descriptor& file) {
        if (replaced != nullptr) {  // As far as this user and file system can.
            if (fchown(file.number(), replaced->st_uid, replaced->st_gid) != 0)
                std::ignore = fchown(file.number(), -1, replaced->st_gid);
            fchmod(file.number(), mode);
        }
        return write_all(file, bytes) && fsync(file.number()) == 0;
    };
    if (const Descriptor file(open(draft.parent_path().c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode)); file) {
        if (!fill(file)) return false;
        const std::string nameless = fmt::format("/proc/self/fd/{}", file.number());
        if (linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, draft.c_str(), AT_SYMLINK_FOLLOW) == 0) return true;
    }
    const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    return file && fill(file);
}

Error cannot_write(const Path& path, int cause) {
    return Error("{}: cannot write: {}", path.string(), std::strerror(cause));
}

Path xdg_folder(const char* variable, const char* under_home) {
    const char* chosen = std::getenv(variable);
    if (chosen != nullptr && Path(chosen).is_absolute()) return Path(chosen) / "altissimo";
    const char* home = std::getenv("HOME");
    if (home == nullptr || *home == '\0') throw Error("neither {} nor HOME names a folder; set one", variable);
    return Path(home) / under_home / "altissimo";
}

}  // namespace

std::string read_file(const Path& path, std::size_t limit) {
    const auto too_large = [&] { return Error("{}: larger than the limit of {} bytes", path.string(), limit); };
    const Descriptor file(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    struct stat status {};
    if (!file || fstat(file.number(), &status) != 0) throw cannot_read(path);
    if (static_cast<std::size_t>(status.st_size) > limit && S_ISREG(status.st_mode)) throw too_large();

    // Opening a pipe would have waited for ever for a writer. One that is there may take as long as it likes.
    pollfd readable{file.number(), POLLIN};
    const bool quiet = S_ISFIFO(status.st_mode) && poll(&readable, 1, pipe_patience_ms) == 0;
    fcntl(file.number(), F_SETFL, 0);

    std::string bytes;
    bytes.reserve(status.st_size);
    std::array<char, 1 << 16> block{};
    while (const ssize_t count = read(file.number(), block.data(), block.size())) {
        if (count < 0 && errno != EINTR) throw cannot_read(path);
        if (count > 0 && bytes.size() + count > limit) throw too_large();
        if (count > 0) bytes.append(block.data(), count);
    }
    if (quiet && bytes.empty()) throw Error("{}: is a pipe that nothing writes to", path.string());
    return bytes;
}

void write_file(const Path& path, std::string_view bytes) {
    struct stat old {};
    const bool exists = stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {  // A pipe or /dev/stdout must not be renamed over.
        const Descriptor stream(open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (!stream || !write_all(stream, bytes)) throw cannot_write(path, errno);
        return;
    }

    if (exists && access(path.c_str(), W_OK) != 0) throw cannot_write(path, errno);  // A rename would not ask.

    const Path target = exists ? std::filesystem::canonical(path) : std::filesystem::absolute(path);
    const Path draft = target.parent_path() / fmt::format(".altissimo-{}.part", gettid());
    unlink(draft.c_str());
    if (!write_draft(draft, exists ? &old : nullptr, bytes) || rename(draft.c_str(), target.c_str()) != 0) {
        const int cause = errno;
        unlink(draft.c_str());
        throw cannot_write(path, cause);
    }
    const Descriptor folder(open(target.parent_path().c_str(), O_RDONLY | O_CLOEXEC));
    fsync(folder.number());  // Makes the rename last, where the file system can.
}

Path data_folder() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }

Path config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }

Path state_folder() { return xdg_folder("XDG_STATE_HOME", ".local/state"); }

}  // namespace alto
