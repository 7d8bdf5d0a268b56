#pragma once

#include <memory>
#include <span>

#include "toolchain/c/syntax_tree.hpp"

namespace alto::toolchain::gdl {

// A GDL file and its C files as one checked C program, to be compiled and linked with the DREGS runtime.
// `options.headers` must hold that runtime's headers. Throws Error at the first fault.
std::unique_ptr<c::TranslationUnit> translate(const Path& game, std::span<const Path> c_files,
                                              const c::PreprocessorOptions& options);

}  // namespace alto::toolchain::gdl
