#pragma once

#include <optional>

#include "emulator/media/pack.hpp"

// How packs appear in a state stream.
namespace alto {

void visit_sector(auto& visit, media::Sector& sector) {
    visit("spare", sector.spare);
    visit("header", sector.header);
    visit("label", sector.label);
    visit("data", sector.data);
}

void visit_pack(auto& visit, std::optional<media::Pack>& pack) {
    bool present = pack.has_value();
    media::DriveKind kind = present ? pack->kind() : media::DriveKind::diablo31;
    visit("pack_present", present);
    visit("drive_kind", kind);
    visit.require(kind <= media::DriveKind::diablo44);
    if (visit.loading && !present) pack.reset();
    if (visit.loading && present && (!pack || pack->kind() != kind))
        pack.emplace(kind);  // Else it keeps what it shares.
    for (std::size_t number = 0; pack && number < pack->sector_count(); ++number) {
        const auto index = static_cast<media::SectorIndex>(number);
        media::Sector sector = pack->sector(index);
        visit_sector(visit, sector);
        if (visit.loading) pack->write(index, sector);
    }
}

}  // namespace alto
