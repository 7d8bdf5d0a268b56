#include "tests/fuzz/targets.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <fstream>

#include "support/descriptor.hpp"

namespace alto::fuzz {

void expect(bool fact, std::string_view meaning) {
    if (fact) return;
    fmt::print(stderr, "expected: {}\n", meaning);
    std::abort();
}

std::vector<Path> project_files(const Path& folder, std::string_view extension) {
    std::vector<Path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(ALTO_SOURCE_DIR / folder)) {
        if (entry.path().extension() == extension) files.push_back(entry.path());
    }
    std::sort(files.begin(), files.end());
    expect(!files.empty(), "the seeds are where they were");
    return files;
}

Seeds contents_of(const std::vector<Path>& files) {
    Seeds seeds;
    for (const Path& file : files) seeds.push_back(read_file(file, mebibyte));
    return seeds;
}

Seeds examples_in(const Path& page, std::string_view opening) {
    const std::string text = read_file(ALTO_SOURCE_DIR / ("docs" / page), mebibyte);
    Seeds seeds;
    for (std::size_t start = text.find(opening); start != std::string::npos;) {
        start += opening.size();
        const std::size_t end = text.find("```", start);
        seeds.push_back(text.substr(start, end - start));
        start = end == std::string::npos ? end : text.find(opening, end + 1);
    }
    expect(!seeds.empty(), "the page has examples");
    return seeds;
}

Path as_file(std::string_view bytes) {
    static const Descriptor file(memfd_create("input", MFD_CLOEXEC));
    Path path = fmt::format("/proc/self/fd/{}", file.number());
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
}

}  // namespace alto::fuzz
