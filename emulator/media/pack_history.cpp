#include "emulator/media/pack_history.hpp"

#include <fcntl.h>

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "emulator/media/durable_io.hpp"
#include "support/text.hpp"

namespace alto::media {
namespace {

constexpr std::size_t lineage_size_limit = 256 * mebibyte;
constexpr std::size_t id_digits = 16;
constexpr std::string_view lineage_version = "1";

using Parents = std::unordered_map<ContentId, ContentId>;

Path originals_folder() { return data_folder() / "originals"; }
Path copies_folder() { return data_folder() / "working-copies"; }
Path lineage_file() { return data_folder() / "pack-lineage"; }

void make_data_folder(const Path& folder) try { make_folder(folder); } catch (const Error& error) {
    throw Error("{}; XDG_DATA_HOME chooses where originals and working copies of packs go", error.what());
}

std::string id_text(ContentId id) { return fmt::format("{:016x}", static_cast<std::uint64_t>(id)); }

std::optional<ContentId> parse_id(std::string_view text) {
    std::uint64_t value = 0;
    const char* end = text.data() + text.size();
    if (text.size() != id_digits || std::from_chars(text.data(), end, value, 16).ptr != end) return std::nullopt;
    return ContentId{value};
}

// Stored files begin with their source's name, but only to help the user: they are found by what follows it.
Path stored_name(const Path& source, std::string_view key, DriveKind kind) {
    const std::string name = source.filename();
    const std::string stem = name.substr(0, name.find('.'));
    return fmt::format("{}.{}.{}", stem.empty() || stem.size() > 100 ? "pack" : stem, key,
                       kind == DriveKind::diablo31 ? "dsk" : "dsk44");
}

struct StoredFile {
    std::string key;
    Path path;
};

std::vector<StoredFile> stored_files(const Path& folder) {
    std::vector<StoredFile> files;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
        const std::string name = entry.path().filename();
        const std::vector<std::string_view> parts = split(name, '.');
        if (parts.size() == 3 && parts[2].starts_with("dsk")) files.push_back({std::string(parts[1]), entry.path()});
    }
    return files;
}

std::string owner_text(const CopyKey& key) {
    return fmt::format("{}{:o}", key.purpose == CopyPurpose::host ? "host" : "state", static_cast<unsigned>(key.host));
}

// A line is "VERSION CHILD PARENT". One that a crash tore is passed over.
Parents read_parents() {
    Parents parents;
    if (access(lineage_file().c_str(), F_OK) != 0) return parents;
    const std::string text = read_file(lineage_file(), lineage_size_limit);
    for (const std::string_view line : split(text, '\n')) {
        const std::vector<std::string_view> fields = split(line, ' ');
        if (fields.size() != 3 || fields[0] != lineage_version) continue;
        const std::optional<ContentId> child = parse_id(fields[1]);
        const std::optional<ContentId> parent = parse_id(fields[2]);
        if (child && parent) parents.emplace(*child, *parent);
    }
    return parents;
}

void append_parent(ContentId child, ContentId parent) {
    if (read_parents().contains(child)) return;
    make_data_folder(data_folder());
    const Path path = lineage_file();
    const std::string line = fmt::format("\n{} {} {}", lineage_version, id_text(child), id_text(parent));
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
    errno = ENOSPC;  // For a short write, which sets none.
    if (!file || write(file.number(), line.data(), line.size()) != std::ssize(line) || fdatasync(file.number()) != 0) {
        throw write_error(path);
    }
    sync_folder_of(path);
}

}  // namespace

void keep_original(const Path& image, const Pack& pack, ImageFormat format) {
    const ContentId id = content_id(pack);
    if (read_parents().contains(id) || pack == Pack(pack.kind())) return;
    if (std::ranges::count(stored_files(originals_folder()), id_text(id), &StoredFile::key) > 0) return;
    make_data_folder(originals_folder());
    write_file(originals_folder() / stored_name(image, id_text(id), pack.kind()), encode_image(pack, format));
}

void record_descent(ContentId child, ContentId parent) {
    if (child != parent) append_parent(child, parent);
}

void record_fresh_start(ContentId contents) { append_parent(contents, contents); }

std::vector<ContentId> lineage_of(const ImageFile& image) {
    Parents parents = read_parents();
    // Contents are recorded only when their writer closes. Until then its journal says where they came from.
    const ContentId now = content_id(image.pack);
    std::vector<ContentId> lineage{image.journal && !parents.contains(now) ? image.journal->ancestor : now};
    while (const auto link = parents.extract(lineage.back())) {
        if (link.mapped() != link.key()) lineage.push_back(link.mapped());
    }
    return lineage;
}

std::vector<Path> working_copies(const CopyKey& key) {
    const std::string owner = owner_text(key);
    std::vector<std::tuple<std::ptrdiff_t, std::size_t, Path>> found;  // By generation, and then by number.
    for (const StoredFile& file : stored_files(copies_folder())) {
        const std::vector<std::string_view> fields = split(file.key, '-');
        if (fields.size() != 3 || fields[1] != owner) continue;
        const auto generation = std::find(key.lineage.rbegin(), key.lineage.rend(), parse_id(fields[0]));
        std::error_code gone;  // An empty file is a name that was reserved but not yet filled.
        if (generation == key.lineage.rend() || std::filesystem::is_empty(file.path, gone) || gone) continue;
        found.emplace_back(generation - key.lineage.rbegin(), fields[2].size(), file.path);
    }
    std::sort(found.begin(), found.end());
    std::vector<Path> paths;
    paths.reserve(found.size());
    for (const auto& copy : found) paths.push_back(std::get<Path>(copy));
    return paths;
}

bool has_working_copies(const std::vector<ContentId>& lineage) {
    return std::ranges::any_of(stored_files(copies_folder()), [&](const StoredFile& file) {
        return std::find(lineage.begin(), lineage.end(), parse_id(file.key.substr(0, id_digits))) != lineage.end();
    });
}

ImageFile make_working_copy(const CopyKey& key, const Pack& pack) {
    make_data_folder(copies_folder());
    for (unsigned number = 1;; ++number) {
        const std::string name = fmt::format("{}-{}-{}", id_text(key.lineage.front()), owner_text(key), number);
        const Path path = copies_folder() / stored_name(key.source, name, pack.kind());
        if (!create_image(path, pack)) continue;
        ImageFile copy = ImageFile::claim(path);
        if (copy.obstacle == Obstacle::in_use) continue;  // Another process picked it up first.
        if (!copy.claimed) {
            unlink(path.c_str());
            throw Error("{}: is read-only; let this folder take working copies", copies_folder().string());
        }
        copy.base = copy.pack = pack;  // Shares the cylinders.
        return copy;
    }
}

}  // namespace alto::media
