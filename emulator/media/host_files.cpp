#include "emulator/media/host_files.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <set>

#include "emulator/media/alto_bytes.hpp"
#include "emulator/media/durable_io.hpp"
#include "emulator/media/pack_image.hpp"
#include "support/text.hpp"

namespace alto::media {
namespace {

constexpr std::size_t host_file_limit = 16 * mebibyte;  // Three times the largest pack.
constexpr std::size_t host_name_limit = 200;

}  // namespace

bool holds_pack(const Path& path) try {
    std::error_code absent;
    if (!is_regular_file(path, absent)) return false;
    read_pack(path);
    return true;
} catch (const Error&) {
    return false;
}

HostFile read_host_file(const Path& path, LineEnds line_ends) {
    std::string bytes = read_file(path, host_file_limit);
    if (line_ends == LineEnds::convert) {
        bytes = plain_text(bytes, path.string());
        std::ranges::replace(bytes, '\n', '\r');
    }
    struct stat status {};
    stat(path.c_str(), &status);
    return {std::move(bytes), Date(std::chrono::seconds(status.st_mtime))};
}

std::string host_bytes(const FileSystem& files, const DirectoryEntry& file, LineEnds line_ends) {
    std::string bytes = files.read(file);
    if (line_ends == LineEnds::convert) std::ranges::replace(bytes, '\r', '\n');
    return bytes;
}

std::string host_name(std::string_view name) {
    std::string safe;
    for (const char letter : printable(name).substr(0, host_name_limit)) {
        const bool special = letter == '/' || letter == '\\' || (letter == '.' && safe.empty());
        safe += special ? fmt::format("%{:02X}", static_cast<int>(letter)) : std::string(1, letter);
    }
    return safe.empty() ? "%2E" : safe.substr(0, host_name_limit);
}

void export_into(const Path& folder, const std::string& name, std::string_view bytes) {
    const Path path = folder / name;
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file && errno == EEXIST) {
        const bool same = is_regular_file(symlink_status(path)) && file_size(path) == bytes.size() &&
                          read_file(path, bytes.size()) == bytes;
        if (same) return;
        throw Error("{}: already exists; move it away, or choose another place", path.string());
    }
    if (!file) throw write_error(path);
    try {
        write_at(file, path, 0, bytes);
    } catch (const Error&) {
        unlink(path.c_str());
        throw;
    }
}

std::vector<std::string> export_all(const FileSystem& files, const Path& folder, LineEnds line_ends) {
    const Directory directory = files.directory();
    std::vector<std::string> failures = directory.damage;
    if (!directory.entries.empty()) make_folder(folder);
    std::set<std::string> names;
    std::set<SectorIndex> leaders;
    for (const DirectoryEntry& file : directory.entries) {
        std::string name = host_name(file.name);
        if (!names.insert(lower_case(name)).second) name += fmt::format("~{}", file.place);
        if (const std::optional<std::string> damage = files.chain(file).damage) {
            failures.push_back(fmt::format("{} is damaged: {}", name, *damage));
        } else if (!leaders.insert(file.leader).second) {  // Or else a small pack could fill any disk.
            failures.push_back(fmt::format("{} is left out, being a second name for another file", name));
        } else {
            const bool binary = line_ends == LineEnds::keep || files.read(file).find('\0') != std::string::npos;
            try {
                export_into(folder, name, host_bytes(files, file, binary ? LineEnds::keep : LineEnds::convert));
            } catch (const Error& error) {
                failures.emplace_back(error.what());
            }
        }
    }
    return failures;
}

}  // namespace alto::media
