#include "emulator/debugger/paged_bytes.hpp"

#include <algorithm>
#include <cstring>

namespace alto::debugger {

PagedBytes::PagedBytes() {
    static const std::shared_ptr<Group> zeros = [] {
        auto group = std::make_shared<Group>();
        group->fill(std::make_shared<const Page>());
        return group;
    }();
    groups_.fill(zeros);
}

void PagedBytes::update(Bytes bytes, const Memory::PageMarks* marks) {
    for (std::size_t number = 0; number * page_size < bytes.size(); ++number) {
        if (marks != nullptr && !(*marks)[number]) continue;
        const Bytes part =
            bytes.subspan(number * page_size).first(std::min(page_size, bytes.size() - number * page_size));
        std::shared_ptr<Group>& group = groups_.at(number / group_size);
        if (std::memcmp((*group)[number % group_size]->data(), part.data(), part.size()) == 0) continue;

        auto page = std::make_shared<Page>();
        std::memcpy(page->data(), part.data(), part.size());
        if (group.use_count() > 1) group = std::make_shared<Group>(*group);
        (*group)[number % group_size] = std::move(page);
    }
}

void PagedBytes::for_each_unshared(const PagedBytes& other, const std::function<void(std::size_t, Bytes)>& take) const {
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        if (groups_[group] == other.groups_[group]) continue;
        for (std::size_t place = 0; place < group_size; ++place) {
            const std::shared_ptr<const Page>& page = (*groups_[group])[place];
            if (page != (*other.groups_[group])[place]) take((group * group_size + place) * page_size, *page);
        }
    }
}

std::size_t PagedBytes::bytes_apart_from(const PagedBytes& other) const {
    constexpr std::size_t allocation_overhead = 32;
    std::size_t bytes = 0;
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        if (groups_[group] != other.groups_[group]) bytes += sizeof(Group) + allocation_overhead;
    }
    for_each_unshared(other, [&](std::size_t /*offset*/, Bytes page) { bytes += page.size() + allocation_overhead; });
    return bytes;
}

}  // namespace alto::debugger
