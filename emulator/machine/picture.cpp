#include "emulator/machine/picture.hpp"

#include <algorithm>

namespace alto {
namespace {

Word double_width(unsigned byte) {
    byte = (byte | byte << 4) & 0x0F0F;
    byte = (byte | byte << 2) & 0x3333;
    byte = (byte | byte << 1) & 0x5555;
    return word(byte * 3);
}

}  // namespace

void Picture::finish_line(int y, VideoMode mode) {
    Row& row = rows[y];
    std::copy_n(beam.words.begin(), row.size(), row.begin());
    if (mode.low_resolution) {
        for (int at = 0; at < words_per_line; at += 2) {
            row[at] = double_width(bits<0, 7>(beam.words[at / 2]));
            row[at + 1] = double_width(bits<8, 15>(beam.words[at / 2]));
        }
    }

    // The cursor is merged before polarity, so it is black on a white ground and white on a black one.
    const int first = beam.cursor.x / 16;
    const std::uint32_t pixels = std::uint32_t{beam.cursor.pixels} << (16 - beam.cursor.x % 16);
    if (first < words_per_line) row[first] |= word(pixels >> 16);
    if (first + 1 < words_per_line) row[first + 1] |= word(pixels);

    if (mode.inverse) {
        for (Word& value : row) value = word(~value);
    }
}

}  // namespace alto
