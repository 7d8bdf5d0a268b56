#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/media/pack.hpp"
#include "emulator/media/page_label.hpp"

namespace alto::media {

using Date = std::chrono::sys_seconds;

// For packs that must come out the same at every build.
inline constexpr Date fixed_date{std::chrono::sys_days{std::chrono::year{1980} / 1 / 1}};

// Holds the loader that the boot key runs, and is no page of any file.
inline constexpr SectorIndex boot_sector{0};

struct DirectoryEntry {
    std::string name;  // Without the final period. It may hold any byte: see printable().
    FileId id;
    SectorIndex leader{};
    std::size_t place = 0;  // In SysDir, in words.
};

// As much of SysDir as can be read.
struct Directory {
    std::vector<DirectoryEntry> entries;
    std::vector<std::string> damage;
};

// A file's pages, leader first, as far as their labels agree.
struct PageChain {
    std::vector<SectorIndex> pages;
    std::size_t length = 0;  // In bytes.
    std::optional<std::string> damage;
};

// The Alto's file system on one pack. Names match in any letter case, with or without the final period.
// Whatever fails throws Error and leaves the pack as it was.
class FileSystem {
public:
    // `name` stands for the pack in messages.
    FileSystem(Pack pack, std::string name) : pack_(std::move(pack)), name_(std::move(name)) {}

    const Pack& pack() const { return pack_; }

    // file_system.cpp
    Directory directory() const;
    std::optional<DirectoryEntry> find(std::string_view name) const;
    DirectoryEntry entry(std::string_view name) const;
    PageChain chain(const DirectoryEntry& file) const;
    std::string read(const DirectoryEntry& file) const;
    std::string read(std::string_view name) const { return read(entry(name)); }
    std::optional<Date> written(const DirectoryEntry& file) const;
    bool boots(const DirectoryEntry& file) const;
    std::vector<SectorIndex> free_pages() const;

    // file_system_changes.cpp
    // A pack that holds only SysDir and DiskDescriptor.
    static FileSystem format(DriveKind kind, std::string name, Date date = fixed_date);
    // Adds a file, or replaces the contents of the one with that name.
    void write(std::string_view name, std::string_view bytes, Date date = fixed_date);
    void remove(std::string_view name);
    // Makes a boot file that is on the pack the one that the pack boots.
    void install_boot(std::string_view name);

private:
    class Editor;

    PageChain sound_chain(const DirectoryEntry& file) const;
    std::string contents(const PageChain& chain) const;

    Pack pack_;
    std::string name_;
};

}  // namespace alto::media
