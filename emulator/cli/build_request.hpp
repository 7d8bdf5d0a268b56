#pragma once

#include <CLI/CLI.hpp>

#include "toolchain/build.hpp"

namespace alto::cli {

// The command line that `alto asm`, `alto cc` and `alto gdl` share.
struct BuildRequest {
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    std::vector<std::string> include_folders;
    std::vector<std::string> definitions;
    bool is_for_debugging = false;

    void add_files(CLI::App& command, const std::string& sources, const std::string& results) {
        command.add_option("SOURCE", inputs, sources)->required()->type_name("FILE");
        command.add_option("-o,--output", outputs, results + "; may be repeated")
            ->type_name("FILE")
            ->required()
            ->allow_extra_args(false);
    }

    void add_c_options(CLI::App& command) {
        command.add_option("-I", include_folders, "Look for headers in this folder")
            ->type_name("DIR")
            ->allow_extra_args(false);
        command.add_option("-D", definitions, "Define a macro")->type_name("NAME[=VALUE]")->allow_extra_args(false);
        command.add_flag("-g,--debug", is_for_debugging, "Keep every variable where the debugger can see it; slower");
    }

    toolchain::BuildOptions options() const {
        return {{include_folders.begin(), include_folders.end()},
                definitions,
                is_for_debugging ? toolchain::Optimization::for_debugging : toolchain::Optimization::full};
    }
};

inline void show_warnings(std::span<const toolchain::Object> objects) {
    for (const toolchain::Object& object : objects) {
        for (const std::string& warning : object.warnings) fmt::print(stderr, "alto: {}\n", warning);
    }
}

}  // namespace alto::cli
