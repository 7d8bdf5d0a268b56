#include "emulator/media/pack.hpp"

#include <algorithm>

namespace alto::media {

Pack::Pack(DriveKind kind) : kind_(kind) {
    for (unsigned number = 0; number < cylinder_count(kind); ++number) {
        Cylinder& cylinder = *cylinders_->emplace_back(std::make_shared<Cylinder>());
        for (unsigned place = 0; place < sectors_per_cylinder; ++place) {
            cylinder[place].header[1] = real_address(sector_index(number, 0, place));
        }
    }
}

std::vector<SectorIndex> Pack::indexes() const {
    std::vector<SectorIndex> all(sector_count());
    for (std::size_t number = 0; number < all.size(); ++number) all[number] = static_cast<SectorIndex>(number);
    return all;
}

const Sector& Pack::sector(SectorIndex index) const {
    const auto number = static_cast<std::size_t>(index);
    return (*cylinders_->at(number / sectors_per_cylinder))[number % sectors_per_cylinder];
}

void Pack::write(SectorIndex index, const Sector& sector) {
    if (this->sector(index) == sector) return;
    const auto number = static_cast<std::size_t>(index);
    if (cylinders_.use_count() > 1) cylinders_ = std::make_shared<Cylinders>(*cylinders_);
    std::shared_ptr<Cylinder>& cylinder = (*cylinders_)[number / sectors_per_cylinder];
    if (cylinder.use_count() > 1) cylinder = std::make_shared<Cylinder>(*cylinder);
    (*cylinder)[number % sectors_per_cylinder] = sector;
}

bool Pack::operator==(const Pack& other) const {
    return std::ranges::equal(*cylinders_, *other.cylinders_,
                              [](const auto& left, const auto& right) { return left == right || *left == *right; });
}

}  // namespace alto::media
