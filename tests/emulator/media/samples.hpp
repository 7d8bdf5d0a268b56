#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <random>
#include <string>
#include <vector>

#include "emulator/media/page_label.hpp"
#include "support/big_endian.hpp"

namespace alto::media {

// Keeps a failed comparison from printing megabytes.
inline void PrintTo(const Pack& pack, std::ostream* out) { *out << "a pack of " << pack.sector_count() << " sectors"; }

inline std::string random_bytes(std::size_t count, unsigned seed) {
    std::minstd_rand random(seed + 1);
    std::string bytes(count, 0);
    for (char& byte : bytes) byte = static_cast<char>(random() >> 8);
    return bytes;
}

inline std::string boot_file(std::size_t length) {
    return bytes_of(std::vector<Word>{0405, 0}) + random_bytes(length - 4, 1);
}

// A sector for that place, in which every word tells the mark.
inline Sector marked_sector(SectorIndex index, Word mark) {
    Sector sector{.header = {0, real_address(index)}};
    sector.label.fill(mark);
    sector.data.fill(word(mark * 259));
    return sector;
}

inline Pack sample_pack(Word mark = 1, DriveKind kind = DriveKind::diablo31) {
    Pack pack(kind);
    for (const SectorIndex index : {SectorIndex{0}, SectorIndex{1}, SectorIndex{500}, pack.indexes().back()}) {
        pack.write(index, marked_sector(index, mark));
    }
    return pack;
}

inline std::string byte_swapped(std::string bytes) {
    for (std::size_t place = 0; place < bytes.size(); place += 2) std::swap(bytes[place], bytes[place + 1]);
    return bytes;
}

// Leaves out free pages, as CopyDisk does.
inline std::string copydisk_stream(const Pack& pack) {
    std::vector<Word> words{7, 3, 10, word(cylinder_count(pack.kind())), 2, 12, 1};
    for (const SectorIndex index : pack.indexes()) {
        const Sector& sector = pack.sector(index);
        if (PageLabel::of(sector).file == free_page) continue;
        words.insert(words.end(), {268, 6, sector.header[0], sector.header[1]});
        words.insert(words.end(), sector.label.begin(), sector.label.end());
        words.insert(words.end(), sector.data.begin(), sector.data.end());
    }
    words.insert(words.end(), {2, 7});
    return bytes_of(words);
}

using Members = std::vector<std::pair<std::string, std::string>>;

inline std::string archived(int format, int filter, const Members& members) {
    std::string bytes;
    archive* writer = archive_write_new();
    archive_write_set_format(writer, format);
    archive_write_add_filter(writer, filter);
    archive_write_set_bytes_in_last_block(writer, 1);
    const auto append = [](archive*, void* target, const void* block, std::size_t size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(block), size);
        return static_cast<la_ssize_t>(size);
    };
    archive_write_open(writer, &bytes, nullptr, append, nullptr);
    for (const auto& [name, contents] : members) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.c_str());
        archive_entry_set_filetype(entry, name.ends_with('/') ? AE_IFDIR : AE_IFREG);
        archive_entry_set_size(entry, static_cast<la_int64_t>(contents.size()));
        archive_write_header(writer, entry);
        archive_write_data(writer, contents.data(), contents.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return bytes;
}

inline std::string gzipped(const std::string& bytes) {
    return archived(ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP, {{"-", bytes}});
}

inline std::string compressed(const std::string& bytes) {
    return archived(ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_COMPRESS, {{"-", bytes}});
}

inline std::string zipped(const Members& members) { return archived(ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, members); }

}  // namespace alto::media
