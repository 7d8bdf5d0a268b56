#pragma once

#include <span>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace alto::ui {

struct FolderEntry {
    std::string name;
    bool folder = false;

    bool operator==(const FolderEntry&) const = default;
};

struct FolderListing {
    std::vector<FolderEntry> entries;  // Folders first, each kind in order whatever the letter case.
    std::string problem;               // Why some or all are missing.
};

// Whatever the name's letter case. The endings are in lower case.
bool has_ending(const std::string& name, std::span<const std::string> endings);

// Folders, and files with one of the `endings`. With no endings: everything, hidden names too.
FolderListing list_folder(const Path& folder, std::span<const std::string> endings);

// Those of pack images.
std::vector<std::string> pack_endings();

// The file's folder if there is one, and otherwise the current one.
Path starting_folder(const Path& file);

// What a name typed in `folder` stands for. It may be a path, and may start with `~/`. Blanks around
// it are dropped, unless a file has them.
Path typed_path(const Path& folder, const std::string& typed);

// `name` if it is free in the folder, and otherwise the first free one of NAME-2.EXT and so on.
std::string unused_name(const Path& folder, const std::string& name);

}  // namespace alto::ui
