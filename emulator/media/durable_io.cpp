#include "emulator/media/durable_io.hpp"

#include <fcntl.h>

#include <cerrno>
#include <cstring>

namespace alto::media {

void sync_folder_of(const Path& path) {
    const Descriptor folder(open(path.parent_path().c_str(), O_RDONLY | O_CLOEXEC));
    fsync(folder.number());
}

Error write_error(const Path& path) { return Error("{}: cannot write: {}", path.string(), std::strerror(errno)); }

void write_at(const Descriptor& file, const Path& path, std::size_t offset, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = pwrite(file.number(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) throw write_error(path);
        bytes.remove_prefix(count);
        offset += count;
    }
}

void sync_file(const Descriptor& file, const Path& path) {
    if (fdatasync(file.number()) != 0) throw write_error(path);
}

void make_folder(const Path& folder) {
    std::error_code failure;
    const bool made = std::filesystem::create_directories(folder, failure);
    if (failure) throw Error("{}: cannot make the folder: {}", folder.string(), failure.message());
    if (made) sync_folder_of(folder);
}

}  // namespace alto::media
