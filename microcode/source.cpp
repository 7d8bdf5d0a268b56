#include "microcode/source.hpp"

#include <algorithm>
#include <vector>

#include "support/error.hpp"
#include "support/text.hpp"

namespace alto {
EmbeddedFiles mu_definitions();
}

namespace alto::mu {
namespace {

Path named_beside(std::string_view name, std::string_view includer) { return Path(includer).parent_path() / name; }

}  // namespace

SourceFile read_source(const Path& path) { return {path.string(), read_file(path, source_size_limit)}; }

std::optional<SourceFile> include_from_disk(std::string_view name, std::string_view includer) {
    const Path wanted = named_beside(name, includer);
    std::error_code absent;
    if (std::filesystem::exists(wanted, absent)) return read_source(wanted);

    std::vector<Path> matches;
    const Path folder = wanted.parent_path();
    for (const auto& entry : std::filesystem::directory_iterator(folder / ".", absent)) {
        const Path found = entry.path().filename();
        if (equal_ignoring_case(found.string(), wanted.filename().string())) matches.push_back(folder / found);
    }
    if (matches.empty()) return std::nullopt;
    if (matches.size() == 1) return read_source(matches.front());
    std::ranges::sort(matches);
    throw Error("{} could be {} or {}; spell it exactly", name, matches[0].string(), matches[1].string());
}

IncludeLoader include_from(EmbeddedFiles files) {
    return [files](std::string_view name, std::string_view includer) -> std::optional<SourceFile> {
        const std::string wanted = named_beside(name, includer).lexically_normal().string();
        for (const EmbeddedFile& file : files) {
            if (equal_ignoring_case(file.name, wanted)) return {{std::string(file.name), std::string(file.bytes)}};
        }
        return std::nullopt;
    };
}

std::string_view standard_definitions() { return mu_definitions().front().bytes; }

}  // namespace alto::mu
