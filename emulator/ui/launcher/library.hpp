#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "emulator/machine/model.hpp"
#include "emulator/machine/picture.hpp"
#include "support/files.hpp"

namespace alto::ui {

// What the launcher remembers between runs, in the state folder. Paths are absolute.
struct Library {
    std::vector<Path> recent;   // The latest first.
    std::vector<Path> folders;  // Of packs.
    std::optional<Path> roms;
    Model model = Model::alto2;
    std::string name;
    std::string server;  // As typed. It is never joined unasked, and no password is kept.
    std::string user;
    std::optional<Path> certificate;

    void add_recent(const Path& file);

    bool operator==(const Library&) const = default;
};

inline constexpr std::size_t most_recent_files = 10;

// Empty if there is no file yet. Throws Error if it is damaged or comes from a later release.
Library read_library();

// Changes the file as it is now, which another window may have written. A file that cannot be read is left alone.
// Pictures of files that are no longer recent are deleted.
void change_library(const std::function<void(Library&)>& change);

// The last that was seen of a recent file.
void keep_picture(const Path& file, const Picture& picture);
std::optional<Picture> kept_picture(const Path& file);

}  // namespace alto::ui
