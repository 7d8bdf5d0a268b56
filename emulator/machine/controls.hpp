#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "emulator/machine/keys.hpp"
#include "support/word.hpp"

namespace alto {

// Keyboard, keyset and mouse buttons: a bit each, 0 while down, with no encoding, repeat or interrupt.
class Switches {
public:
    void set(Key key, bool down) {
        Word& value = words_[word_of(key)];
        value = word(down ? value & ~mask_of(key) : value | mask_of(key));
    }
    bool down(Key key) const { return (words_[word_of(key)] & mask_of(key)) == 0; }

    Word keyboard(unsigned number) const { return words_[number]; }
    Word utilin() const { return words_[4]; }

    bool operator==(const Switches&) const = default;
    void visit_state(auto& visit) { visit("switches", words_); }

private:
    static unsigned word_of(Key key) { return static_cast<unsigned>(key) / 16; }
    static unsigned mask_of(Key key) { return 0100000U >> static_cast<unsigned>(key) % 16; }

    std::array<Word, 5> words_{all_ones, all_ones, all_ones, all_ones, all_ones};
};

// Motion that the microcode has yet to read. Right and down are positive.
struct Mouse {
    static constexpr int most_steps = 0177777;
    static constexpr Word at_rest = 0177760;

    std::int32_t dx = 0;
    std::int32_t dy = 0;

    void move(Word right, Word down) {
        dx = std::clamp(dx + static_cast<std::int16_t>(right), -most_steps, most_steps);
        dy = std::clamp(dy + static_cast<std::int16_t>(down), -most_steps, most_steps);
    }

    // Bus source 6. One axis a read, because Xerox's Alto II microcode miscounts one of the diagonal codes.
    Word read_step() {
        enum Code : Word { still = 0, up = 1, down = 2, left = 3, right = 6 };
        Code code = still;
        if (std::abs(dx) > std::abs(dy)) {
            code = dx > 0 ? right : left;
            dx += dx > 0 ? -1 : 1;
        } else if (dy != 0) {
            code = dy > 0 ? down : up;
            dy += dy > 0 ? -1 : 1;
        }
        return at_rest | code;
    }

    bool operator==(const Mouse&) const = default;
    void visit_state(auto& visit) {
        visit("dx", dx);
        visit("dy", dy);
        visit.require(dx >= -most_steps && dx <= most_steps && dy >= -most_steps && dy <= most_steps);
    }
};

}  // namespace alto
