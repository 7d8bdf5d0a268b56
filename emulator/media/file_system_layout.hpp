#pragma once

#include <span>

#include "emulator/media/file_system.hpp"

// Where things are in the file system's own structures, in words.
namespace alto::media::layout {

inline DirectoryEntry system_directory() { return {"SysDir", {1, 0100000, 0144}, SectorIndex{1}}; }
inline constexpr std::string_view descriptor_name = "DiskDescriptor";

// Times count seconds from here, in two words.
inline constexpr Date epoch{std::chrono::sys_days{std::chrono::year{1901} / 1 / 1}};

inline std::string_view without_final_period(std::string_view name) {
    return name.ends_with('.') ? name.substr(0, name.size() - 1) : name;
}

namespace leader {
inline constexpr std::size_t created = 0;
inline constexpr std::size_t written = 2;
inline constexpr std::size_t name = 6;
inline constexpr std::size_t properties = 26;
inline constexpr std::size_t properties_length = 210;
inline constexpr std::size_t properties_place = 246;
inline constexpr std::size_t consecutive = 247;
inline constexpr std::size_t directory = 248;
inline constexpr std::size_t last_page = 253;
}  // namespace leader

// An entry is a word of type and length, a file pointer and a name.
namespace entry {
inline constexpr unsigned free_type = 0;
inline constexpr unsigned file_type = 1;
inline constexpr std::size_t name = 6;
constexpr unsigned type(Word first) { return bits<0, 5>(first); }
constexpr unsigned length(Word first) { return bits<6, 15>(first); }
constexpr Word first_word(unsigned type, std::size_t length) { return word(type << 10 | length); }
}  // namespace entry

namespace descriptor {
inline constexpr std::size_t disks = 0;
inline constexpr std::size_t last_serial = 4;
inline constexpr std::size_t table_length = 7;
inline constexpr std::size_t free_count = 9;
inline constexpr std::size_t table = 16;

constexpr std::size_t table_word(SectorIndex page) { return table + static_cast<std::size_t>(page) / 16; }
constexpr Word table_bit(SectorIndex page) { return word(0100000 >> static_cast<unsigned>(page) % 16); }

inline bool covers(std::span<const Word> words, SectorIndex page) {
    return table_word(page) < std::min(words.size(), table + words[table_length]);
}

inline bool in_use(std::span<const Word> words, SectorIndex page) {
    return !covers(words, page) || (words[table_word(page)] & table_bit(page)) != 0;
}
}  // namespace descriptor

}  // namespace alto::media::layout
