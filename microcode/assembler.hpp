#pragma once

#include <vector>

#include "microcode/diagnostic.hpp"
#include "microcode/program.hpp"
#include "microcode/source.hpp"
#include "microcode/source_map.hpp"

namespace alto::mu {

inline constexpr unsigned include_depth_limit = 64;
inline constexpr unsigned source_file_limit = 10'000;
inline constexpr unsigned error_limit = 100;

struct Assembly {
    Program program;  // Not to be run unless ok().
    SourceMap map;
    std::vector<Diagnostic> diagnostics;

    std::size_t error_count() const;
    bool ok() const { return error_count() == 0; }
};

// Assembles the sources in order, as one program. Whatever is wrong with them is in the result, never thrown.
Assembly assemble(std::vector<SourceFile> sources, const IncludeLoader& include = include_from_disk);

}  // namespace alto::mu
