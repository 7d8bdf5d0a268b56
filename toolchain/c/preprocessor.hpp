#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/embedded.hpp"
#include "support/files.hpp"

namespace alto::toolchain::c {

// How messages and debug information name the files of the runtime.
inline constexpr std::string_view runtime_prefix = "<alto>/";

struct PreprocessorOptions {
    std::vector<Path> include_folders;
    std::vector<std::string> definitions;  // NAME or NAME=VALUE
    std::vector<EmbeddedFile> headers;     // Found by #include <NAME>.
};

// A source file with its macros expanded and its headers in place, marked with cpp's `# LINE "FILE"`.
struct Preprocessed {
    std::string name;
    std::string source;
    std::string text;
    std::vector<EmbeddedFile> headers;

    // The file as its author wrote it; empty if it cannot be read.
    std::string original(std::string_view file) const;
};

// Runs the system's cpp, with none of the host's headers or macros. `#include "x"` looks beside `name` first.
Preprocessed preprocess(std::string_view source, std::string_view name, const PreprocessorOptions& options);

}  // namespace alto::toolchain::c
