#pragma once

#include <vector>

#include "toolchain/build.hpp"
#include "toolchain/c/preprocessor.hpp"

// The DREGS runtime, whose C source is inside the binary.
namespace alto::dregs {

// With <dregs/*.h> in reach, as well as the Alto's headers.
toolchain::c::PreprocessorOptions preprocessor_options(const toolchain::BuildOptions& options = {});

// Freshly compiled, to be linked with a game for the Alto or for the host.
std::vector<toolchain::Object> runtime_objects();

}  // namespace alto::dregs
