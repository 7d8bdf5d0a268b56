#include "emulator/media/file_system_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "emulator/media/alto_bytes.hpp"
#include "emulator/media/file_system_layout.hpp"
#include "emulator/media/image_format.hpp"
#include "support/big_endian.hpp"
#include "support/text.hpp"

namespace alto::media {
namespace {

std::string count_and_first(const std::vector<SectorIndex>& sectors) {
    return fmt::format("{}, from sector {}", sectors.size(), static_cast<unsigned>(sectors.front()));
}

void check_file(const FileSystem& files, const DirectoryEntry& file, const PageChain& chain, Findings& findings) {
    const std::string name = printable(file.name);
    if (chain.damage) {
        findings.damage.push_back(fmt::format("{} is damaged: {}", name, *chain.damage));
        return;
    }
    const Pack& pack = files.pack();
    const std::size_t last = chain.pages.size() - 1;
    for (std::size_t number = 1; number <= last; ++number) {
        if (PageLabel::of(pack.sector(chain.pages[number])).previous != real_address(chain.pages[number - 1])) {
            findings.damage.push_back(fmt::format("{}: page {} does not link back to the one before", name, number));
        }
    }
    const Word used = PageLabel::of(pack.sector(chain.pages[last])).bytes_used;
    if (used >= page_bytes) findings.damage.push_back(fmt::format("{}: its last page is full", name));

    const auto hint = std::span(pack.sector(file.leader).data).subspan(layout::leader::last_page);
    if (hint[0] != 0 && !std::ranges::equal(hint, std::array{static_cast<Word>(chain.pages[last]), word(last), used})) {
        findings.stale_hints.push_back(fmt::format("{}: its leader is wrong about its last page", name));
    }
    if (last > 0 && files.boots(file) &&
        PageLabel::of(pack.sector(boot_sector)).next != PageLabel::of(pack.sector(chain.pages[1])).next) {
        findings.damage.push_back(fmt::format("{}: the boot sector does not lead to its page 2", name));
    }
}

void check_descriptor(const FileSystem& files, const DirectoryEntry& file, Findings& findings) {
    namespace descriptor = layout::descriptor;
    if (files.chain(file).damage) return;
    const std::vector<Word> words = words_of(files.read(file));
    if (words.size() <= descriptor::table) {
        findings.damage.emplace_back("DiskDescriptor is too short");
        return;
    }
    int wrong = 0;
    int free = 0;
    for (const SectorIndex page : files.pack().indexes()) {
        if (page == boot_sector || !descriptor::covers(words, page)) continue;
        const bool is_free = PageLabel::of(files.pack().sector(page)).file == free_page;
        free += is_free ? 1 : 0;
        wrong += is_free == descriptor::in_use(words, page) ? 1 : 0;
    }
    if (wrong > 0)
        findings.stale_hints.push_back(fmt::format("DiskDescriptor: pages that its table has wrong: {}", wrong));
    if (words[descriptor::disks] == 1 && words[descriptor::free_count] != free) {
        findings.stale_hints.push_back(
            fmt::format("DiskDescriptor: its count of free pages is off by {}", words[descriptor::free_count] - free));
    }
}

}  // namespace

std::optional<std::string> check_headers(const Pack& pack) {
    std::vector<SectorIndex> wrong = pack.indexes();
    std::erase_if(wrong, [&](SectorIndex index) { return header_matches(pack.sector(index), index); });
    if (wrong.empty()) return std::nullopt;
    return "sectors whose header names another place, so that the Alto cannot use them: " + count_and_first(wrong);
}

Findings check(const FileSystem& files) {
    const Directory directory = files.directory();
    Findings findings{directory.damage, {}};
    if (const auto headers = check_headers(files.pack())) findings.damage.push_back(*headers);

    std::set<std::string> names;
    std::set<std::pair<FileId, SectorIndex>> checked;
    std::set<SectorIndex> reached{boot_sector};
    for (const DirectoryEntry& file : directory.entries) {
        if (!names.insert(lower_case(file.name)).second) {
            findings.damage.push_back(fmt::format("{} is listed twice", printable(file.name)));
        }
        if (!checked.emplace(file.id, file.leader).second) continue;
        const PageChain chain = files.chain(file);
        reached.insert(chain.pages.begin(), chain.pages.end());
        check_file(files, file, chain, findings);
    }
    if (!directory.damage.empty()) return findings;

    std::vector<SectorIndex> lost = files.pack().indexes();
    std::erase_if(lost, [&](SectorIndex page) {
        const FileId id = PageLabel::of(files.pack().sector(page)).file;
        return id == free_page || id == bad_page || reached.contains(page);
    });
    if (!lost.empty()) findings.damage.push_back("pages in use by no file in the directory: " + count_and_first(lost));

    if (const std::optional<DirectoryEntry> descriptor = files.find(layout::descriptor_name)) {
        check_descriptor(files, *descriptor, findings);
    } else {
        findings.damage.emplace_back("DiskDescriptor is missing");
    }
    return findings;
}

}  // namespace alto::media
