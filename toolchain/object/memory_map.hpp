#pragma once

#include "support/word.hpp"

// The addresses that every linked program shares.
namespace alto::toolchain::memory_map {

inline constexpr Word start_vector = 0;
inline constexpr Word stack_pointer = 1;
inline constexpr Word first_temp = 2;  // Temporaries, then frames, then whatever the linker finds most used.
inline constexpr Word interrupted_pc = 0500;

inline constexpr Word parameter_block = 01000;
inline constexpr Word heartbeat = 01002;
inline constexpr Word finished = 01003;  // Not zero once main has returned.
inline constexpr Word exit_status = 01004;

inline constexpr Word stack_top = 0177000;

// No function has more page-zero words than these; the rest of its variables go on the stack.
inline constexpr int most_temps = 40;
inline constexpr int most_frame_words = 40;

}  // namespace alto::toolchain::memory_map
