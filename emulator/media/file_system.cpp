#include "emulator/media/file_system.hpp"

#include "emulator/media/alto_bytes.hpp"
#include "emulator/media/file_system_layout.hpp"
#include "emulator/media/image_format.hpp"
#include "support/big_endian.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::media {
namespace {

std::optional<std::string> fault_in_page(const PageLabel& label, const FileId& file, std::size_t number) {
    if (label.file == free_page) return "is a free page";
    if (label.file != file) return "belongs to another file";
    if (label.page_number < number) return fmt::format("is page {} again, so the file loops", label.page_number);
    if (label.page_number > number) return fmt::format("is labelled as page {}", label.page_number);
    if (number > 0 && (label.bytes_used > page_bytes || (label.next != 0 && label.bytes_used != page_bytes))) {
        return fmt::format("claims to hold {} bytes", label.bytes_used);
    }
    return std::nullopt;
}

std::optional<DirectoryEntry> parse_entry(std::span<const Word> words, std::size_t place) {
    if (words.size() <= layout::entry::name) return std::nullopt;
    const std::string text = bytes_of(words.subspan(layout::entry::name));
    const std::size_t length = static_cast<unsigned char>(text[0]);
    if (length == 0 || length >= text.size()) return std::nullopt;
    const std::string_view name = layout::without_final_period({&text[1], length});
    return DirectoryEntry{std::string(name), {words[3], words[1], words[2]}, SectorIndex{words[5]}, place};
}

}  // namespace

PageChain FileSystem::chain(const DirectoryEntry& file) const {
    PageChain chain;
    // Page numbers must rise by one, so this ends even if the links form a loop.
    for (std::optional<SectorIndex> page = file.leader;;) {
        const std::size_t number = chain.pages.size();
        if (!page || !pack_.holds(*page) || *page == boot_sector) {
            chain.damage = fmt::format("page {} is not on this pack", number);
            return chain;
        }
        const PageLabel label = PageLabel::of(pack_.sector(*page));
        if (const auto fault = fault_in_page(label, file.id, number)) {
            chain.damage = fmt::format("page {}, at sector {}, {}", number, static_cast<unsigned>(*page), *fault);
            return chain;
        }
        chain.pages.push_back(*page);
        if (number > 0) chain.length += label.bytes_used;
        if (label.next == 0) return chain;
        page = bit<14>(label.next) ? std::nullopt : sector_at(label.next);
    }
}

PageChain FileSystem::sound_chain(const DirectoryEntry& file) const {
    PageChain found = chain(file);
    if (found.damage) throw Error("{}: {} is damaged: {}", name_, printable(file.name), *found.damage);
    return found;
}

std::string FileSystem::contents(const PageChain& chain) const {
    std::string bytes;
    for (std::size_t number = 1; number < chain.pages.size(); ++number) {
        bytes += bytes_of(pack_.sector(chain.pages[number]).data);
    }
    bytes.resize(chain.length);
    return bytes;
}

std::string FileSystem::read(const DirectoryEntry& file) const { return contents(sound_chain(file)); }

Directory FileSystem::directory() const {
    const PageChain pages = chain(layout::system_directory());
    if (pages.pages.empty()) return {{}, {"there is no file system: sector 1 does not begin SysDir"}};
    Directory directory;
    const auto report = [&](const std::string& fault) { directory.damage.push_back("SysDir is damaged: " + fault); };
    if (pages.damage) report(*pages.damage);

    const std::vector<Word> words = words_of(contents(pages));
    for (std::size_t place = 0; place < words.size() && words[place] != 0;) {
        const unsigned length = layout::entry::length(words[place]);
        const unsigned type = layout::entry::type(words[place]);
        const bool fits = length > 0 && place + length <= words.size();
        if (type != layout::entry::free_type) {
            const bool is_file = fits && type == layout::entry::file_type;
            const auto entry = is_file ? parse_entry(std::span(words).subspan(place, length), place) : std::nullopt;
            if (!entry) {
                report(fmt::format("the entry at word {} is malformed", place));
                break;
            }
            directory.entries.push_back(*entry);
        }
        place += length;
    }
    return directory;
}

std::optional<DirectoryEntry> FileSystem::find(std::string_view name) const {
    const Directory listing = directory();
    for (const std::string_view spelling : {layout::without_final_period(name), name}) {
        for (const DirectoryEntry& file : listing.entries) {
            if (equal_ignoring_case(printable(file.name), printable(spelling))) return file;
        }
    }
    if (!listing.damage.empty()) throw Error("{}: {}", name_, listing.damage.front());
    return std::nullopt;
}

DirectoryEntry FileSystem::entry(std::string_view name) const {
    if (const std::optional<DirectoryEntry> file = find(name)) return *file;
    throw Error("{}: has no file named {}; `alto pack ls` lists its files", name_, printable(name));
}

std::optional<Date> FileSystem::written(const DirectoryEntry& file) const {
    if (!pack_.holds(file.leader)) return std::nullopt;
    const auto& leader = pack_.sector(file.leader).data;
    const std::int64_t seconds =
        std::int64_t{leader[layout::leader::written]} << 16 | leader[layout::leader::written + 1];
    const Date date = layout::epoch + std::chrono::seconds(seconds);
    // Earlier values come from a clock that was never set, or from the oldest systems, which counted otherwise.
    return date < Date{} ? std::nullopt : std::optional(date);
}

bool FileSystem::boots(const DirectoryEntry& file) const {
    return PageLabel::of(pack_.sector(boot_sector)).file == file.id;
}

std::vector<SectorIndex> FileSystem::free_pages() const {
    std::vector<SectorIndex> pages = pack_.indexes();
    std::erase_if(pages, [&](SectorIndex page) {
        const Sector& sector = pack_.sector(page);
        return page == boot_sector || PageLabel::of(sector).file != free_page || !header_matches(sector, page);
    });
    return pages;
}

}  // namespace alto::media
