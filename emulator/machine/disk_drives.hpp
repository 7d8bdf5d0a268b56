#pragma once

#include <array>
#include <optional>
#include <vector>

#include "emulator/machine/pack_state.hpp"
#include "emulator/media/pack.hpp"
#include "support/cycles.hpp"

namespace alto {

inline constexpr unsigned unit_count = 2;

enum class Record : std::uint8_t { header, label, data, none };

// A sector that the guest has changed.
struct SectorWrite {
    std::uint8_t unit = 0;
    media::SectorIndex index{};
    media::Sector sector;

    bool operator==(const SectorWrite&) const = default;
    void visit_state(auto& visit) {
        visit("unit", unit);
        visit("index", index);
        visit_sector(visit, sector);
    }
};

// Two Diablo 31 drives, or one Diablo 44 with two packs on one arm. Both units share one rotation.
//
// A sector passes the head as 347 word slots. Images hold only its records, so the gaps, sync words and checksums are
// made up on reading and dropped on writing.
class DiskDrives {
public:
    static constexpr unsigned slot_count = 347;

    const std::optional<media::Pack>& pack(unsigned unit) const { return packs_.at(unit); }
    void change_pack(unsigned unit, std::optional<media::Pack> pack);

    void select(unsigned unit, unsigned head);
    bool ready() const { return packs_[unit_].has_value(); }
    bool seeking(Cycle now) const { return now < arms_[arm()].arrives; }

    // Returns false if the drive refuses the address.
    bool seek(unsigned cylinder, Cycle now);

    unsigned sector() const { return sector_; }
    Cycle sector_start() const { return sector_start_; }
    Cycle next_sector() const;
    void start_next_sector();
    Cycle end_of_slot(unsigned slot) const;
    unsigned slot_at(Cycle now) const;

    Word read(unsigned slot) const;

    // Writing waits for a sync word and then stores a record, wherever in the sector that falls.
    void start_record() { words_written_.reset(); }
    void write(Record record, Word value);

    // The records written so far reach the pack together.
    void finish_writing(std::vector<SectorWrite>& writes);

    bool operator==(const DiskDrives&) const = default;
    void visit_state(auto& visit) {
        for (std::optional<media::Pack>& pack : packs_) visit_pack(visit, pack);
        visit("arms", arms_);
        visit("unit", unit_);
        visit("head", head_);
        visit("rotation", rotation_);
        visit("sector_start", sector_start_);
        visit("sector", sector_);
        visit("words_written", words_written_);
        visit("draft", draft_);
        visit.require(unit_ < unit_count && head_ < media::heads && sector_ < media::sectors_per_track &&
                      rotation_ <= media::DriveKind::diablo44);
        visit.require(!draft_ || (draft_->unit < unit_count && packs_[draft_->unit] &&
                                  static_cast<std::size_t>(draft_->index) < packs_[draft_->unit]->sector_count()));
    }

private:
    struct Arm {
        Word cylinder = 0;  // Where it is, or is going.
        Cycle arrives;

        bool operator==(const Arm&) const = default;
        void visit_state(auto& visit) {
            visit("cylinder", cylinder);
            visit("arrives", arrives);
        }
    };

    unsigned arm() const;
    std::optional<media::SectorIndex> sector_under_head() const;
    media::DriveKind fitted_kind() const;

    std::array<std::optional<media::Pack>, unit_count> packs_;
    std::array<Arm, unit_count> arms_{};
    std::uint8_t unit_ = 0;
    std::uint8_t head_ = 0;
    media::DriveKind rotation_ = media::DriveKind::diablo31;  // Follows the packs, from the next sector on.
    Cycle sector_start_;
    std::uint8_t sector_ = 0;
    std::optional<std::uint32_t> words_written_;  // Of the present record, once its sync word has gone by.
    std::optional<SectorWrite> draft_;
};

}  // namespace alto
