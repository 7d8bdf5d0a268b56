#pragma once

#include <gmock/gmock.h>

#include "emulator/media/pack_image.hpp"
#include "emulator/media/pack_store.hpp"
#include "tests/emulator/media/samples.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::media {

// One image in a scratch folder, and what the user is told about it.
struct StoreFixture : testing::Test {
    test::Scratch scratch;
    Pack pristine = sample_pack();
    Path image = scratch.file("packs/games.dsk", encode_pack(pristine));
    std::vector<std::string> lines;
    Notify notify = [this](const std::string& line) { lines.push_back(line); };

    static constexpr SectorIndex place{700};

    PackStore open(unsigned host = 042) const { return PackStore::open(image, static_cast<Host>(host), notify); }

    static void mark(PackStore& store, Word value) { store.write(place, marked_sector(place, value)); }
    static Word mark_on(const Pack& pack) { return pack.sector(place).label[0]; }

    // The image as another emulator would see it, without the journal.
    Pack bare_image() const { return decode_pack(read_file(image, 8 * mebibyte), "bare"); }

    void make_read_only() const { permissions(image, std::filesystem::perms::owner_read); }

    std::vector<Path> files_in(const Path& folder) const {
        std::vector<Path> files;
        std::error_code absent;
        for (const auto& entry : std::filesystem::directory_iterator(scratch / folder, absent)) files.push_back(entry);
        return files;
    }
    std::vector<Path> originals() const { return files_in("data/altissimo/originals"); }
    std::vector<Path> copies() const { return files_in("data/altissimo/working-copies"); }
};

}  // namespace alto::media
