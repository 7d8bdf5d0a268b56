// Usage: build_runtime OUTPUT FOLDER FILE...
// Compiles the runtime's sources into one object file. They go by their names within FOLDER, so that the result is
// the same wherever it is built.
#include <fmt/core.h>

#include <deque>
#include <exception>

#include "support/text.hpp"
#include "toolchain/assembler/assembler.hpp"
#include "toolchain/lowering/compiler.hpp"
#include "toolchain/object/source_text.hpp"

namespace alto::toolchain {
namespace {

void build_runtime(const Path& output, const Path& folder, std::span<char*> paths) {
    std::deque<std::pair<std::string, std::string>> files;
    c::PreprocessorOptions options;
    for (const Path path : paths) {
        const auto& [name, text] =
            files.emplace_back(path.lexically_relative(folder), read_text_file(path, largest_source));
        if (name.ends_with(".h")) options.headers.push_back({name, text});
    }
    std::vector<Object> objects;
    for (const auto& [name, text] : files) {
        const std::string shown = std::string(c::runtime_prefix) + name;
        if (name.ends_with(".asm")) objects.push_back(assemble(text, shown));
        if (name.ends_with(".c")) objects.push_back(compile(*c::parse(c::preprocess(text, shown, options))));
    }
    write_file(output, encode_objects(objects));
}

}  // namespace
}  // namespace alto::toolchain

int main(int argc, char** argv) {
    try {
        if (argc < 3) return 2;
        alto::toolchain::build_runtime(argv[1], argv[2], {argv + 3, argv + argc});
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
