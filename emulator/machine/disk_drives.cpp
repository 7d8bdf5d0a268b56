#include "emulator/machine/disk_drives.hpp"

#include <cmath>
#include <functional>
#include <numeric>
#include <span>

namespace alto {
namespace {

struct DriveTiming {
    Cycles sector;
    std::int64_t word_millicycles;
    double settle_ms;  // A seek over d cylinders takes settle + travel * sqrt(d).
    double travel_ms;
};

// The 44's word time is a guess that keeps the 31's format; at the published 6.7 us a sector would not fit.
constexpr std::array<DriveTiming, 2> drive_timings{{{Cycles{19'600}, 56'448, 15, 8.6}, {Cycles{12'250}, 35'280, 8, 3}}};

const DriveTiming& timing_of(media::DriveKind kind) { return drive_timings[static_cast<unsigned>(kind)]; }

// Where Xerox's microcode puts each record's sync word.
constexpr std::array<unsigned, 3> sync_slots{33, 46, 65};
constexpr Word sync_word = 1;
constexpr Word checksum_seed = 0521;

auto words_of(auto& sector, Record record) {
    using Words = std::span<std::remove_reference_t<decltype(sector.data[0])>>;
    if (record == Record::header) return Words(sector.header);
    return record == Record::label ? Words(sector.label) : Words(sector.data);
}

}  // namespace

void DiskDrives::change_pack(unsigned unit, std::optional<media::Pack> pack) {
    packs_.at(unit) = std::move(pack);
    if (draft_ && draft_->unit == unit) draft_.reset();
}

void DiskDrives::select(unsigned unit, unsigned head) {
    unit_ = static_cast<std::uint8_t>(unit);
    head_ = static_cast<std::uint8_t>(head);
}

unsigned DiskDrives::arm() const {
    const auto is_44 = [](const auto& pack) { return pack && pack->kind() == media::DriveKind::diablo44; };
    return is_44(packs_[0]) && is_44(packs_[1]) ? 0 : unit_;
}

bool DiskDrives::seek(unsigned cylinder, Cycle now) {
    if (!ready() || cylinder >= media::cylinder_count(packs_[unit_]->kind())) return false;
    Arm& moving = arms_[arm()];
    if (cylinder == moving.cylinder) return true;
    const DriveTiming& timing = timing_of(packs_[unit_]->kind());
    const int distance = std::abs(static_cast<int>(cylinder) - moving.cylinder);
    const std::chrono::duration<double, std::milli> time{timing.settle_ms + timing.travel_ms * std::sqrt(distance)};
    moving = {word(cylinder), now + std::chrono::round<Cycles>(time)};
    return true;
}

Cycle DiskDrives::next_sector() const { return sector_start_ + timing_of(rotation_).sector; }

media::DriveKind DiskDrives::fitted_kind() const {
    for (const std::optional<media::Pack>& pack : packs_) {
        if (pack) return pack->kind();
    }
    return media::DriveKind::diablo31;
}

void DiskDrives::start_next_sector() {
    sector_start_ = next_sector();
    sector_ = static_cast<std::uint8_t>((sector_ + 1) % media::sectors_per_track);
    rotation_ = fitted_kind();
}

Cycle DiskDrives::end_of_slot(unsigned slot) const {
    return sector_start_ + Cycles{((slot + 1) * timing_of(rotation_).word_millicycles + 999) / 1000};
}

unsigned DiskDrives::slot_at(Cycle now) const {
    return static_cast<unsigned>((now - sector_start_).count() * 1000 / timing_of(rotation_).word_millicycles);
}

std::optional<media::SectorIndex> DiskDrives::sector_under_head() const {
    const unsigned cylinder = arms_[arm()].cylinder;
    if (!ready() || cylinder >= media::cylinder_count(packs_[unit_]->kind())) return std::nullopt;
    return media::sector_index(cylinder, head_, sector_);
}

// Records lie last word first.
Word DiskDrives::read(unsigned slot) const {
    const std::optional<media::SectorIndex> index = sector_under_head();
    if (!index) return 0;
    for (const Record record : {Record::data, Record::label, Record::header}) {
        const unsigned sync_slot = sync_slots[static_cast<unsigned>(record)];
        if (slot < sync_slot) continue;
        const auto words = words_of(packs_[unit_]->sector(*index), record);
        const unsigned place = slot - sync_slot;
        if (place == 0) return sync_word;
        if (place <= words.size()) return words[words.size() - place];
        if (place > words.size() + 1) return 0;
        return std::accumulate(words.begin(), words.end(), checksum_seed, std::bit_xor<>());
    }
    return 0;
}

void DiskDrives::write(Record record, Word value) {
    const std::optional<media::SectorIndex> index = sector_under_head();
    if (!index) return;
    if (!words_written_) {
        if (value == sync_word) words_written_ = 0;
        return;
    }
    if (!draft_) draft_ = {unit_, *index, packs_[unit_]->sector(*index)};
    const auto words = words_of(draft_->sector, record);
    if (*words_written_ < words.size()) words[words.size() - ++*words_written_] = value;
}

void DiskDrives::finish_writing(std::vector<SectorWrite>& writes) {
    if (!draft_) return;
    media::Pack& pack = *packs_[draft_->unit];
    if (pack.sector(draft_->index) != draft_->sector) {
        pack.write(draft_->index, draft_->sector);
        writes.push_back(*draft_);
    }
    draft_.reset();
}

}  // namespace alto
