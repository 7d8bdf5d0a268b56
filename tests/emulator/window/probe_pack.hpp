#pragma once

#include <string>

namespace alto::test {

// A pack whose boot sector shows the Alto's input, a bit a pixel, on the top two lines of the screen:
//   line 0: the four keyboard words, UTILIN, and the mouse's x and y;
//   line 1: the first five again, with every key that has ever been down.
// The rest of the screen is a one-pixel checkerboard, which starts with black.
std::string probe_pack();

inline constexpr int probe_lines = 2;
inline constexpr int probe_words = 8;
inline constexpr int probe_mouse_word = 5;

}  // namespace alto::test
