#pragma once

#include <array>

#include "support/word.hpp"

namespace alto {

inline constexpr int screen_width = 606;
inline constexpr int screen_height = 808;
inline constexpr int words_per_line = 38;

struct VideoMode {
    bool low_resolution = false;
    bool inverse = false;

    bool operator==(const VideoMode&) const = default;
    void visit_state(auto& visit) {
        visit("low_resolution", low_resolution);
        visit("inverse", inverse);
    }
};

// The hardware holds one row of the cursor.
struct CursorRow {
    Word x = 0;
    Word pixels = 0;

    bool operator==(const CursorRow&) const = default;
    void visit_state(auto& visit) {
        visit("x", x);
        visit("pixels", pixels);
    }
};

// What the tube shows. It is the machine's output and no part of its state.
struct Picture {
    using Row = std::array<Word, words_per_line>;  // Bit 0 is leftmost, and 1 is black.

    std::array<Row, screen_height> rows{};

    // The line being scanned, with the words that wait in the FIFO after it.
    struct Beam {
        std::array<Word, words_per_line + 18> words{};
        CursorRow cursor;

        bool operator==(const Beam&) const = default;
    };
    Beam beam;

    // While nobody will look, lines are not drawn. It takes a frame to be whole again.
    bool watched = true;

    void finish_line(int y, VideoMode mode);
    bool black(int x, int y) const { return (rows[y][x / 16] << x % 16 & 0100000) != 0; }

    bool operator==(const Picture&) const = default;
    void visit_state(auto& visit) {
        visit("rows", rows);
        visit("beam_words", beam.words);
        visit("beam_cursor", beam.cursor);
    }
};

}  // namespace alto
