#pragma once

#include <optional>
#include <vector>

#include "emulator/media/image_file.hpp"

// What the user's data folder remembers of packs: originals, working copies, and which contents grew from which.
namespace alto::media {

// Keeps an untouched copy of `pack`, unless there is one or we wrote these contents ourselves.
void keep_original(const Path& image, const Pack& pack, ImageFormat format);

// Notes that a guest's writes turned `parent` into `child`. The child inherits the parent's working copies.
void record_descent(ContentId child, ContentId parent);

// Notes contents that we wrote on the user's behalf. Like a rebuilt image, they inherit no working copy.
void record_fresh_start(ContentId contents);

// The contents that stand for the image now, and then all those from which they descend.
std::vector<ContentId> lineage_of(const ImageFile& image);

// A copy that goes on from a saved state is a branch of its own, and opening the source never picks it up.
enum class CopyPurpose : std::uint8_t { host, state };

struct CopyKey {
    Path source;
    std::vector<ContentId> lineage;
    Host host{};
    CopyPurpose purpose = CopyPurpose::host;
};

// Oldest first. One host has several if it has had one image open more than once at a time.
std::vector<Path> working_copies(const CopyKey& key);

bool has_working_copies(const std::vector<ContentId>& lineage);

// A new working copy that holds `pack`, claimed.
ImageFile make_working_copy(const CopyKey& key, const Pack& pack);

}  // namespace alto::media
