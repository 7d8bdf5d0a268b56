#pragma once

#include <memory>
#include <span>

#include "toolchain/c/syntax_tree.hpp"

namespace alto::toolchain::gdl {

// A GDL file and its C files as one checked C program, to be compiled and linked with the DREGS runtime.
// `options.headers` must hold that runtime's headers. Throws Error at the first fault.
std::unique_ptr<c::TranslationUnit> translate(const Path& game, std::span<const Path> c_files,
                                              const c::PreprocessorOptions& options);

// Its two halves. One run of cpp sees it all, so that a header is read once and the game's macros reach its C files.
c::Preprocessed preprocess(const Path& game, std::span<const Path> c_files, const c::PreprocessorOptions& options);
std::unique_ptr<c::TranslationUnit> translate(c::Preprocessed text);

}  // namespace alto::toolchain::gdl
