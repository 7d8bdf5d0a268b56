#pragma once

#include <string>

#include "toolchain/assembler/assembler.hpp"
#include "toolchain/build.hpp"

namespace alto::toolchain {

// A file under tests/toolchain.
inline Path test_file(const Path& name) { return Path(TOOLCHAIN_TESTS) / name; }

// From C, assembly or both.
inline Program build_program(std::string_view c_source, std::string_view assembly = "",
                             const BuildOptions& options = {}) {
    std::vector<Object> objects;
    if (!c_source.empty()) objects.push_back(compile_c(c_source, "test.c", options));
    objects.push_back(assemble(assembly, "test.asm"));
    return link_with_runtime(objects);
}

inline std::string repeated(std::string_view text, int count) {
    std::string result;
    for (; count > 0; --count) result += text;
    return result;
}

}  // namespace alto::toolchain
