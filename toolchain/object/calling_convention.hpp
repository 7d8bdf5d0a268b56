#pragma once

// A call's arguments make a row of words: first the address for a large result, and then each parameter's.
namespace alto::toolchain::calling_convention {

inline constexpr int accumulator_words = 3;  // The next are in temporaries.
inline constexpr int direct_words = 15;  // The rest are in a block on the caller's stack, whose address follows these.
inline constexpr int largest_passed_whole = 4;
inline constexpr int largest_returned_whole = 2;

constexpr int words_for_result(int size) { return size > largest_returned_whole ? 1 : 0; }
constexpr int words_for_parameter(int size) { return size > largest_passed_whole ? 1 : size; }

}  // namespace alto::toolchain::calling_convention
