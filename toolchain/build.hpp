#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "toolchain/image/image.hpp"
#include "toolchain/lowering/compiler.hpp"

// The whole toolchain, with the runtime that the build embedded.
namespace alto::toolchain {

struct BuildOptions {
    std::vector<Path> include_folders;
    std::vector<std::string> definitions;
    Optimization optimization = Optimization::full;
};

// The front end alone, with the runtime's headers in reach.
std::unique_ptr<c::TranslationUnit> parse_c(std::string_view source, std::string_view name,
                                            const BuildOptions& options = {});

Object compile_c(std::string_view source, std::string_view name, const BuildOptions& options = {});

// By its extension: .c, .asm, .o, or .packed, whose words become an array named after the file.
std::vector<Object> translate(const Path& file, const BuildOptions& options = {});

Program link_with_runtime(std::span<const Object> objects, Meanings* meanings = nullptr);

// Throws UsageError unless write_output knows the extension.
void check_output_name(const Path& output);

// By its extension: .dsk, .boot (with a .debug beside it), .lst or .o.
void write_output(const Path& output, const std::vector<Object>& objects);

}  // namespace alto::toolchain
