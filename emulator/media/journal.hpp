#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/media/pack.hpp"
#include "support/files.hpp"

// The journal's format. docs/packs.md gives its layout.
namespace alto::media {

// A hash of all that a pack holds, whatever the format of its image. It names stored files, so it may never change.
enum class ContentId : std::uint64_t {};

ContentId content_id(const Pack& pack);

struct SectorChange {
    SectorIndex index{};
    Word ends_group = 1;  // A group of changes counts only when its last is there.
    Sector before;
    Sector after;
};

// One group that turns `from` into `to`.
std::vector<SectorChange> changes_between(const Pack& from, const Pack& to);

struct Journal {
    ContentId base{};      // The contents to which the changes apply.
    ContentId ancestor{};  // The contents when this run of writes began.
    std::vector<SectorChange> changes;

    // The length of the file once it holds the first `count` changes.
    static std::size_t length(std::size_t count);

    // The file's bytes from change `first` on; from change 0, with the header.
    std::string encode(std::size_t first) const;

    // Keeps the whole groups before the first damage. Throws Error, under `name`, if a later release wrote it.
    static std::optional<Journal> decode(std::string_view bytes, std::string_view name);

    // The pack before the changes, given an image that any of them may have reached, even in part. Nothing, if the
    // image has other contents than these.
    std::optional<Pack> undo(const Pack& image) const;

    // Moves the base past the first `count` changes, and drops them.
    void retire(std::size_t count);
};

Path journal_path(const Path& image);

}  // namespace alto::media
