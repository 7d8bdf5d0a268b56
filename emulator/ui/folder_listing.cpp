#include "emulator/ui/folder_listing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "emulator/lab/screenshot.hpp"
#include "support/text.hpp"

namespace alto::ui {
namespace {

constexpr std::size_t most_entries = 100'000;

bool listed_before(const FolderEntry& left, const FolderEntry& right) {
    return left.folder == right.folder ? strcasecmp(left.name.c_str(), right.name.c_str()) < 0 : left.folder;
}

}  // namespace

bool has_ending(const std::string& name, std::span<const std::string> endings) {
    const std::string lower = lower_case(name);
    return std::ranges::any_of(endings, [&](const std::string& ending) { return lower.ends_with(ending); });
}

FolderListing list_folder(const Path& folder, std::span<const std::string> endings) {
    FolderListing listing;
    std::error_code failure;
    std::size_t seen = 0;
    for (std::filesystem::directory_iterator next(folder, failure); next != end(next); next.increment(failure)) {
        if (++seen > most_entries) {
            listing.problem = "This folder is too large to list whole; type the name.";
            break;
        }
        std::error_code broken_link;
        const FolderEntry entry{next->path().filename(), next->is_directory(broken_link)};
        if (endings.empty() || (!entry.name.starts_with('.') && (entry.folder || has_ending(entry.name, endings)))) {
            listing.entries.push_back(entry);
        }
    }
    if (failure) listing.problem = fmt::format("Cannot read this folder: {}.", failure.message());
    std::ranges::sort(listing.entries, listed_before);
    return listing;
}

std::vector<std::string> pack_endings() { return {".dsk", ".dsk44", ".bfs", ".z", ".gz", ".zip"}; }

Path starting_folder(const Path& file) {
    std::error_code absent;
    if (std::filesystem::is_directory(file.parent_path(), absent)) return file.parent_path();
    const Path current = std::filesystem::current_path(absent);
    return current.empty() ? "/" : current;
}

Path typed_path(const Path& folder, const std::string& typed) {
    const char* home = std::getenv("HOME");
    const bool from_home = home != nullptr && (typed == "~" || typed.starts_with("~/"));
    const Path path = (from_home ? Path(home + typed.substr(1)) : folder / typed).lexically_normal();
    std::error_code absent;
    if (trim(typed) != typed && !std::filesystem::exists(path, absent))
        return typed_path(folder, std::string(trim(typed)));
    return path.has_filename() ? path : path.parent_path();
}

std::string unused_name(const Path& folder, const std::string& name) {
    for (std::size_t number = 0;; ++number) {
        std::error_code absent;
        const Path path = lab::numbered_path(folder / name, number);
        if (!std::filesystem::exists(path, absent)) return path.filename();
    }
}

}  // namespace alto::ui
