#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "emulator/machine/task.hpp"
#include "support/cycles.hpp"
#include "support/word.hpp"

namespace alto {

// A word of main memory: its bank above its 16-bit address.
enum class Location : std::uint32_t {};

constexpr Location location(Word address, unsigned bank = 0) { return static_cast<Location>(bank << 16 | address); }
constexpr Word address_of(Location place) { return word(static_cast<std::uint32_t>(place)); }
constexpr Location with_low_bit(Location place, bool odd) {
    return static_cast<Location>((static_cast<std::uint32_t>(place) & ~1U) | (odd ? 1 : 0));
}

inline constexpr Word io_page = 0177000;

// Four banks of 64K words. An Alto I reaches only the first.
class Memory {
public:
    static constexpr std::size_t size = 4 << 16;
    static constexpr std::size_t page_words = 256;
    using PageMarks = std::array<bool, size / page_words>;

    Word read(Location place) const { return words_[static_cast<std::size_t>(place)]; }

    // The only way in, so that no change escapes the marks.
    void write(Location place, Word value) {
        words_[static_cast<std::size_t>(place)] = value;
        dirty_[static_cast<std::size_t>(place) / page_words] = true;
    }

    // The pages written since the last call: all that an incremental snapshot must copy. The marks are not state.
    PageMarks take_dirty_pages() { return std::exchange(dirty_, {}); }

    bool operator==(const Memory& other) const { return words_ == other.words_; }
    void visit_state(auto& visit) {
        visit.bytes(words_.data(), size * sizeof(Word));
        if (visit.loading) dirty_.fill(true);
    }

private:
    std::vector<Word> words_ = std::vector<Word>(size);
    PageMarks dirty_{};
};

// The latest memory reference, whichever task started it.
struct MemoryReference {
    Cycle started{Cycles{-8}};
    Location place{};
    std::array<Word, 2> pair{};  // The even and the odd word, as they were when it started.
    bool odd_next = false;       // Alto II: the word that the next read or store takes.

    bool operator==(const MemoryReference&) const = default;
    void visit_state(auto& visit) {
        visit("started", started);
        visit("place", place);
        visit.require(static_cast<std::size_t>(place) < Memory::size);
        visit("pair", pair);
        visit("odd_next", odd_next);
    }
};

// The Alto II's memory registers in the I/O page. The memory is faultless, so no error is ever latched.
struct MemoryRegisters {
    std::array<std::uint8_t, task_count> banks{};
    Word error_control = all_ones;

    unsigned normal_bank(Task task) const { return banks[number_of(task)] >> 2 & 3; }
    unsigned alternate_bank(Task task) const { return banks[number_of(task)] & 3; }

    bool operator==(const MemoryRegisters&) const = default;
    void visit_state(auto& visit) {
        visit("banks", banks);
        visit("error_control", error_control);
    }
};

}  // namespace alto
