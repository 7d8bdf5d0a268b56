#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>

#include "emulator/machine/memory.hpp"

namespace alto::debugger {

// A copy of a machine's memory, or of anything no larger. Copies share every page that has not been updated since.
// It starts as all zeros.
class PagedBytes {
public:
    static constexpr std::size_t page_size = sizeof(Word) << Memory::page_bits;
    static constexpr std::size_t page_count = std::tuple_size_v<Memory::PageMarks>;

    using Bytes = std::span<const std::byte>;

    PagedBytes();

    // Takes over those of the marked pages that differ. With no marks it looks at all.
    void update(Bytes bytes, const Memory::PageMarks* marks = nullptr);

    // Gives each page that `other` does not share, with its offset.
    void for_each_unshared(const PagedBytes& other, const std::function<void(std::size_t, Bytes)>& take) const;

    // How much of the host's memory those take.
    std::size_t bytes_apart_from(const PagedBytes& other) const;

private:
    static constexpr std::size_t group_size = 32;

    using Page = std::array<std::byte, page_size>;
    using Group = std::array<std::shared_ptr<const Page>, group_size>;

    std::array<std::shared_ptr<Group>, page_count / group_size> groups_;
};

}  // namespace alto::debugger
