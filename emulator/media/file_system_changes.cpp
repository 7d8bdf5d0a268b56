#include <algorithm>
#include <cctype>

#include "emulator/media/alto_bytes.hpp"
#include "emulator/media/file_system.hpp"
#include "emulator/media/file_system_layout.hpp"
#include "support/big_endian.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::media {
namespace {

constexpr std::size_t longest_name = 38;  // The final period makes 39.

using PageData = std::array<Word, page_bytes / 2>;

void put_words(std::span<Word> target, std::size_t place, const std::vector<Word>& words) {
    std::ranges::copy(words, target.subspan(place).begin());
}

std::vector<Word> name_words(const std::string& name) {
    return words_of(static_cast<char>(name.size() + 1) + name + '.');
}

std::vector<Word> file_pointer(const DirectoryEntry& file) {
    return {file.id.serial_high, file.id.serial_low, file.id.version, 0, static_cast<Word>(file.leader)};
}

std::vector<Word> geometry_words(DriveKind kind) { return {1, word(cylinder_count(kind)), heads, sectors_per_track}; }

// Sets the times created, written and read.
void stamp(PageData& leader, Date date) {
    const auto seconds = std::clamp<std::int64_t>((date - layout::epoch).count(), 0, 0xFFFF'FFFF);
    const Word high = word(seconds >> 16);
    put_words(leader, layout::leader::created, {high, word(seconds), high, word(seconds), high, word(seconds)});
}

PageData new_leader(const std::string& name, Date date) {
    PageData leader{};
    stamp(leader, date);
    put_words(leader, layout::leader::name, name_words(name));
    leader[layout::leader::properties_place] = layout::leader::properties << 8 | layout::leader::properties_length;
    put_words(leader, layout::leader::directory, file_pointer(layout::system_directory()));
    return leader;
}

// Takes the first run of free entries that is long enough, or else lengthens the directory.
void insert_entry(std::vector<Word>& directory, const DirectoryEntry& file) {
    namespace entry = layout::entry;
    const std::vector<Word> name = name_words(file.name);
    const std::size_t length = entry::name + name.size();
    std::size_t start = 0;
    std::size_t end = 0;
    while (end - start < length && end < directory.size() && directory[end] != 0) {
        const bool taken = entry::type(directory[end]) != entry::free_type;
        end = std::min(end + entry::length(directory[end]), directory.size());
        if (taken) start = end;
    }
    if (end - start < length) directory.resize(start + length);
    if (end - start > length) directory[start + length] = entry::first_word(entry::free_type, end - start - length);
    directory[start] = entry::first_word(entry::file_type, length);
    put_words(directory, start + 1, file_pointer(file));
    put_words(directory, start + entry::name, name);
}

bool is_name_letter(unsigned char letter) {
    return letter < 128 && (std::isalnum(letter) != 0 ||
                            std::string_view("+-.!$").find(static_cast<char>(letter)) != std::string_view::npos);
}

void require_ordinary_file(const DirectoryEntry& file, std::string_view pack) {
    if (file.id == layout::system_directory().id || equal_ignoring_case(file.name, layout::descriptor_name)) {
        throw Error("{}: {} is part of the file system, and cannot be replaced or removed", pack, printable(file.name));
    }
}

}  // namespace

// One change, made to a copy of the file system. It keeps the descriptor in step with the pages.
class FileSystem::Editor {
public:
    Editor(FileSystem original, std::vector<Word> descriptor)
        : files_(std::move(original)), descriptor_(std::move(descriptor)) {}

    // Refuses a file system that a change could damage further.
    static Editor open(const FileSystem& files) {
        const Directory directory = files.directory();
        if (!directory.damage.empty()) {
            throw Error("{}: {}; run the Scavenger on it, or make a pack with `alto pack new`", files.name_,
                        directory.damage.front());
        }
        std::vector<Word> descriptor = words_of(files.read(layout::descriptor_name));
        if (descriptor.size() <= layout::descriptor::table) {
            throw Error("{}: DiskDescriptor is too short; run the Scavenger on the pack", files.name_);
        }
        return {files, std::move(descriptor)};
    }

    DirectoryEntry create(const std::string& name, Date date) {
        const std::uint32_t serial = next_serial();
        DirectoryEntry file{name, {1, word(serial >> 16), word(serial)}, allocate(1, name).front()};
        begin(file, new_leader(name, date));
        list(file);
        return file;
    }

    void begin(const DirectoryEntry& file, const PageData& leader) {
        mark(file.leader, true);
        write_page(file.leader, {.bytes_used = page_bytes, .file = file.id}, leader);
    }

    void list(const DirectoryEntry& file) {
        edit_directory([&](std::vector<Word>& words) { insert_entry(words, file); });
    }

    // A file keeps its serial number and its pages, since installed programs remember them.
    void store(const DirectoryEntry& file, std::string_view bytes, std::optional<Date> date = std::nullopt) {
        std::vector<SectorIndex> pages = files_.sound_chain(file).pages;
        const std::size_t last = bytes.size() / page_bytes + 1;  // The last page is never full.
        for (; pages.size() > last + 1; pages.pop_back()) release(pages.back());
        for (const SectorIndex page : allocate(last + 1 - pages.size(), file.name)) pages.push_back(page);

        PageData leader = files_.pack_.sector(file.leader).data;
        if (date) stamp(leader, *date);
        const Word last_used = word(bytes.size() % page_bytes);
        put_words(leader, layout::leader::last_page, {static_cast<Word>(pages[last]), word(last), last_used});
        const auto gap = [](SectorIndex left, SectorIndex right) {
            return static_cast<Word>(left) + 1 != static_cast<Word>(right);
        };
        if (std::ranges::adjacent_find(pages, gap) != pages.end()) leader[layout::leader::consecutive] &= 077777;

        for (std::size_t number = 0; number <= last; ++number) {
            PageData data = number == 0 ? leader : PageData{};
            if (number > 0) put_words(data, 0, words_of(bytes.substr((number - 1) * page_bytes, page_bytes)));
            const Word next = number == last ? Word{0} : real_address(pages[number + 1]);
            const Word previous = number == 0 ? Word{0} : real_address(pages[number - 1]);
            write_page(pages[number],
                       {next, previous, number == last ? last_used : word(page_bytes), word(number), file.id}, data);
        }
    }

    // Goes by the labels and not the links, so that a damaged file can be removed too.
    void erase(const DirectoryEntry& file) {
        edit_directory([&](std::vector<Word>& words) {
            const unsigned length = layout::entry::length(words[file.place]);
            std::ranges::fill(std::span(words).subspan(file.place, length), 0);
            words[file.place] = layout::entry::first_word(layout::entry::free_type, length);
        });
        const std::vector<DirectoryEntry> others = files_.directory().entries;
        if (std::ranges::count(others, file.id, &DirectoryEntry::id) > 0 || file.id == bad_page) return;
        if (files_.boots(file)) write_page(boot_sector, {.file = {0, 0, 0}}, {});
        for (const SectorIndex page : files_.pack_.indexes()) {
            if (page != boot_sector && PageLabel::of(files_.pack_.sector(page)).file == file.id) release(page);
        }
    }

    FileSystem finish() {
        const DirectoryEntry file = files_.entry(layout::descriptor_name);
        store(file, bytes_of(descriptor_));  // Its length is unchanged, so this takes no page.
        return files_;
    }

private:
    void edit_directory(const auto& edit) {
        std::vector<Word> words = words_of(files_.read(layout::system_directory()));
        edit(words);
        store(layout::system_directory(), bytes_of(words));
    }

    std::uint32_t next_serial() {
        Word* last = &descriptor_[layout::descriptor::last_serial];
        std::uint32_t serial = FileId{1, last[0], last[1]}.serial();
        for (const SectorIndex page : files_.pack_.indexes()) {
            const FileId id = PageLabel::of(files_.pack_.sector(page)).file;
            if (id.version != free_page.version && id != bad_page) serial = std::max(serial, id.serial());
        }
        if (serial >= bad_page.serial()) throw Error("{}: has run out of serial numbers for files", files_.name_);
        ++serial;
        put_words(descriptor_, layout::descriptor::last_serial, {word(serial >> 16), word(serial)});
        return serial;
    }

    // Labels are the truth and the table is often stale, so pages that only the table calls used serve last.
    std::vector<SectorIndex> allocate(std::size_t count, const std::string& name) {
        if (count == 0) return {};
        std::vector<SectorIndex> pages = files_.free_pages();
        if (pages.size() < count) {
            throw Error("{}: has no room for {}: it needs {} more pages of 512 bytes; remove some files", files_.name_,
                        printable(name), count - pages.size());
        }
        std::stable_partition(pages.begin(), pages.end(),
                              [&](SectorIndex page) { return !layout::descriptor::in_use(descriptor_, page); });
        pages.resize(count);
        for (const SectorIndex page : pages) mark(page, true);
        return pages;
    }

    void release(SectorIndex page) {
        release_page(files_.pack_, page);
        mark(page, false);
    }

    void mark(SectorIndex page, bool used) {
        namespace descriptor = layout::descriptor;
        if (!descriptor::covers(descriptor_, page) || descriptor::in_use(descriptor_, page) == used) return;
        descriptor_[descriptor::table_word(page)] ^= descriptor::table_bit(page);
        descriptor_[descriptor::free_count] = word(std::max(descriptor_[descriptor::free_count] + (used ? -1 : 1), 0));
    }

    void write_page(SectorIndex page, const PageLabel& label, const PageData& data) {
        const Sector& old = files_.pack_.sector(page);
        files_.pack_.write(page, {old.spare, old.header, label.words(), data});
    }

    FileSystem files_;
    std::vector<Word> descriptor_;
};

FileSystem FileSystem::format(DriveKind kind, std::string name, Date date) {
    FileSystem blank(Pack(kind), std::move(name));
    const std::size_t table_length = (blank.pack_.sector_count() + 15) / 16;
    std::vector<Word> descriptor = geometry_words(kind);
    descriptor.resize(layout::descriptor::table);
    descriptor[layout::descriptor::table_length] = word(table_length);
    descriptor[layout::descriptor::free_count] = word(blank.pack_.sector_count() - 1);
    descriptor.resize(descriptor.size() + table_length, all_ones);
    for (const SectorIndex page : blank.pack_.indexes()) {
        if (page == boot_sector) continue;
        release_page(blank.pack_, page);
        descriptor[layout::descriptor::table_word(page)] ^= layout::descriptor::table_bit(page);
    }

    constexpr Word geometry_property = 1 << 8 | 5;
    const DirectoryEntry directory = layout::system_directory();
    PageData leader = new_leader(directory.name, date);
    leader[layout::leader::properties] = geometry_property;
    put_words(leader, layout::leader::properties + 1, geometry_words(kind));

    Editor editor(blank, descriptor);
    editor.begin(directory, leader);
    editor.list(directory);
    editor.store(editor.create(std::string(layout::descriptor_name), date), bytes_of(descriptor));
    return editor.finish();
}

void FileSystem::write(std::string_view name, std::string_view bytes, Date date) {
    Editor editor = Editor::open(*this);
    const std::optional<DirectoryEntry> old = find(name);
    const std::string bare(layout::without_final_period(name));
    if (old) {
        require_ordinary_file(*old, name_);
    } else if (bare.empty() || bare.size() > longest_name || !std::ranges::all_of(bare, is_name_letter)) {
        throw Error(
            "{}: \"{}\" cannot name an Alto file, which takes 1 to {} letters, digits and + - . ! $; `alto pack put "
            "PACK FILE NAME` gives it another",
            name_, printable(name), longest_name);
    }
    editor.store(old ? *old : editor.create(bare, date), bytes, date);
    FileSystem changed = editor.finish();
    if (old && boots(*old)) changed.install_boot(name);
    *this = std::move(changed);
}

void FileSystem::remove(std::string_view name) {
    Editor editor = Editor::open(*this);
    const DirectoryEntry file = entry(name);
    require_ordinary_file(file, name_);
    editor.erase(file);
    *this = editor.finish();
}

void FileSystem::install_boot(std::string_view name) {
    const PageChain pages = sound_chain(entry(name));
    if (!is_boot_file(contents(pages))) {
        throw Error("{}: cannot boot {}, which does not begin with a disk loader as a .boot file does", name_,
                    printable(name));
    }
    // The copy's label leads the loader on to page 2.
    const Sector& first = pack_.sector(pages.pages[1]);
    const Sector& old = pack_.sector(boot_sector);
    pack_.write(boot_sector, {old.spare, old.header, first.label, first.data});
}

}  // namespace alto::media
