#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace alto::fuzz {

using Seeds = std::vector<std::string>;

// `run` may throw Error, which is how bad input is refused. Any other end is a fault.
struct Target {
    std::string_view name;
    void (*run)(std::string_view input);
    Seeds (*seeds)();
};

std::vector<Target> debugger_targets();
std::vector<Target> language_targets();
std::vector<Target> machine_targets();
std::vector<Target> media_targets();
std::vector<Target> network_targets();

// Aborts if `fact` does not hold, so that libFuzzer keeps the input.
void expect(bool fact, std::string_view meaning);

// The project's files in `folder` that end in `extension`, in order of name.
std::vector<Path> project_files(const Path& folder, std::string_view extension);
Seeds contents_of(const std::vector<Path>& files);

// What stands between `opening` and the next fence in a page of the manual.
Seeds examples_in(const Path& page, std::string_view opening);

// A path at which these bytes can be read until the next call.
Path as_file(std::string_view bytes);

}  // namespace alto::fuzz
