#pragma once

#include <optional>
#include <span>
#include <string>

#include "support/files.hpp"
#include "toolchain/linker/linker.hpp"

// Programs for the Alto, compiled for the host so that they mean the same there. The functions are translated from what
// the optimiser hands to the Nova's code generator, and work on 65,536 words that are laid out as on the Alto.
namespace alto::toolchain::host {

struct Translation {
    Program program;  // As link_with_runtime gives it: its labels hold on the host too.
    std::string c;    // Has none of the sources' text, not even names.
};

// The objects must come straight from the compiler. Throws Error for code that has no C, and as linking does.
Translation translate(std::span<const Object> objects);

struct Build {
    Program program;
    std::string shared_object;  // For hosted::Module.
};

// Translates, and runs the system's `cc`.
Build build(std::span<const Object> objects);

// A copy of the running program that carries the shared object, and so needs no other file of ours.
void write_executable(const Path& output, std::span<const Object> objects);

// The shared object, if the running program is such a copy.
std::optional<std::string> carried_program();

}  // namespace alto::toolchain::host
