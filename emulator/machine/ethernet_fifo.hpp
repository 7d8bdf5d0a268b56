#pragma once

#include <array>

#include "support/word.hpp"

namespace alto {

// Serves both directions: 15 words in a RAM and one in its write latch.
class EthernetFifo {
public:
    static constexpr unsigned capacity = 16;
    static constexpr unsigned ram_full = 15;

    unsigned count() const { return count_; }
    Word head() const { return words_[first_]; }

    // Returns false if there was no room.
    bool push(Word value) {
        if (count_ == capacity) return false;
        words_[(first_ + count_++) % capacity] = value;
        return true;
    }

    void pop() {
        if (count_ == 0) return;
        first_ = (first_ + 1) % capacity;
        --count_;
    }

    void clear() { first_ = count_ = 0; }

    bool operator==(const EthernetFifo&) const = default;
    void visit_state(auto& visit) {
        visit("words", words_);
        visit("first", first_);
        visit("count", count_);
        visit.require(first_ < capacity && count_ <= capacity);
    }

private:
    std::array<Word, capacity> words_{};
    std::uint32_t first_ = 0;
    std::uint32_t count_ = 0;
};

}  // namespace alto
