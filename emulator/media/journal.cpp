#include "emulator/media/journal.hpp"

#include <xxhash.h>

#include <bit>
#include <bitset>
#include <map>

#include "emulator/media/image_format.hpp"
#include "support/error.hpp"

namespace alto::media {
namespace {

constexpr std::array<char, 12> journal_magic{'A', 'l', 't', 'o', ' ', 'j', 'o', 'u', 'r', 'n', 'a', 'l'};
constexpr std::uint32_t journal_version = 1;

struct JournalHeader {
    std::array<char, 12> magic = journal_magic;
    std::uint32_t version = journal_version;
    ContentId base{};
    ContentId ancestor{};
};

using Checksum = std::uint64_t;

template <typename Value>
Value value_at(std::string_view bytes) {
    std::array<char, sizeof(Value)> copy{};
    bytes.copy(copy.data(), copy.size());
    return std::bit_cast<Value>(copy);
}

template <typename Value>
void append_sealed(std::string& bytes, const Value& value, std::uint64_t seed) {
    static_assert(std::has_unique_object_representations_v<Value>);
    const Checksum checksum = XXH3_64bits_withSeed(&value, sizeof value, seed);
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    bytes.append(reinterpret_cast<const char*>(&checksum), sizeof checksum);
}

template <typename Value>
std::optional<Value> take_sealed(std::string_view& bytes, std::uint64_t seed) {
    if (bytes.size() < sizeof(Value) + sizeof(Checksum)) return std::nullopt;
    const auto value = value_at<Value>(bytes);
    const auto checksum = value_at<Checksum>(bytes.substr(sizeof value));
    bytes.remove_prefix(sizeof value + sizeof checksum);
    return checksum == XXH3_64bits_withSeed(&value, sizeof value, seed) ? std::optional(value) : std::nullopt;
}

// Ties a change to its journal and its place, so that stale blocks that surface after a power cut do not pass.
std::uint64_t change_seed(ContentId base, std::size_t number) { return static_cast<std::uint64_t>(base) + number; }

// A pack's id is the sum of these, so it can follow a change without reading the rest.
std::uint64_t sector_hash(SectorIndex index, const Sector& sector) {
    return XXH3_64bits_withSeed(&sector, sizeof sector, static_cast<std::uint64_t>(index));
}

std::bitset<record_bytes> equal_bytes(const Sector& left, const Sector& right) {
    const auto first = std::bit_cast<std::array<char, record_bytes>>(left);
    const auto second = std::bit_cast<std::array<char, record_bytes>>(right);
    std::bitset<record_bytes> equal;
    for (std::size_t place = 0; place < record_bytes; ++place) equal[place] = first[place] == second[place];
    return equal;
}

}  // namespace

ContentId content_id(const Pack& pack) {
    std::uint64_t sum = 0;
    for (const SectorIndex index : pack.indexes()) sum += sector_hash(index, pack.sector(index));
    return ContentId{sum};
}

std::vector<SectorChange> changes_between(const Pack& from, const Pack& to) {
    std::vector<SectorChange> changes;
    for (const SectorIndex index : from.indexes()) {
        if (from.sector(index) != to.sector(index)) changes.push_back({index, 0, from.sector(index), to.sector(index)});
    }
    if (!changes.empty()) changes.back().ends_group = 1;
    return changes;
}

std::size_t Journal::length(std::size_t count) {
    return sizeof(JournalHeader) + sizeof(Checksum) + count * (sizeof(SectorChange) + sizeof(Checksum));
}

std::string Journal::encode(std::size_t first) const {
    std::string bytes;
    if (first == 0) append_sealed(bytes, JournalHeader{.base = base, .ancestor = ancestor}, 0);
    for (std::size_t number = first; number < changes.size(); ++number) {
        append_sealed(bytes, changes[number], change_seed(base, number));
    }
    return bytes;
}

std::optional<Journal> Journal::decode(std::string_view bytes, std::string_view name) {
    const auto header = take_sealed<JournalHeader>(bytes, 0);
    if (!header || header->magic != journal_magic) return std::nullopt;
    if (header->version != journal_version) {
        throw Error("{}: is a journal of version {}; open its pack with the later release that wrote it", name,
                    header->version);
    }
    Journal journal{header->base, header->ancestor, {}};
    while (const auto change = take_sealed<SectorChange>(bytes, change_seed(journal.base, journal.changes.size()))) {
        journal.changes.push_back(*change);
    }
    while (!journal.changes.empty() && journal.changes.back().ends_group == 0) journal.changes.pop_back();
    return journal;
}

std::optional<Pack> Journal::undo(const Pack& image) const {
    // A record that a power cut tore is a mixture, but each of its bytes comes from some version of the sector.
    std::map<SectorIndex, std::bitset<record_bytes>> explained;
    Pack pack = image;
    for (const SectorChange& change : changes) {
        if (!image.holds(change.index)) return std::nullopt;
        const Sector& found = image.sector(change.index);
        if (!explained.contains(change.index)) {
            pack.write(change.index, change.before);
            explained[change.index] = equal_bytes(found, change.before);
        }
        if (auto& bytes = explained[change.index]; !bytes.all()) bytes |= equal_bytes(found, change.after);
    }
    for (const auto& [index, bytes] : explained) {
        if (!bytes.all()) return std::nullopt;
    }
    return content_id(pack) == base ? std::optional(pack) : std::nullopt;
}

void Journal::retire(std::size_t count) {
    auto sum = static_cast<std::uint64_t>(base);
    for (std::size_t number = 0; number < count; ++number) {
        const SectorChange& change = changes[number];
        sum += sector_hash(change.index, change.after) - sector_hash(change.index, change.before);
    }
    base = ContentId{sum};
    changes.erase(changes.begin(), changes.begin() + static_cast<std::ptrdiff_t>(count));
}

Path journal_path(const Path& image) { return image.string() + ".journal"; }

}  // namespace alto::media
