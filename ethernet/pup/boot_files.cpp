#include "ethernet/pup/boot_files.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <set>

#include "support/descriptor.hpp"
#include "support/error.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace alto::pup {
namespace {

constexpr Word net_exec = 010;
constexpr Word first_free_number = 0100;
constexpr std::size_t page_bytes = 512;
constexpr std::array<std::string_view, 021> customary_names{
    "dmt",     "newos",      "ftp",     "scavenger", "copydisk", "crttest", "madtest", "chat",   "netexec",
    "puptest", "etherwatch", "keytest", "",          "diex",     "triex",   "edp",     "bfstest"};

// Takes a number off the front of the name, if there is one.
std::optional<Word> take_own_number(std::string& name) {
    const std::size_t dash = name.find('-');
    const auto number = dash == std::string::npos ? std::nullopt : parse_integer(name.substr(0, dash), 0, all_ones, 8);
    if (number) name.erase(0, dash + 1);
    return number ? std::optional(word(*number)) : std::nullopt;
}

std::optional<Word> customary_number(const std::string& name) {
    const auto* const found = std::ranges::find(customary_names, lower_case(Path(name).stem().string()));
    return found == customary_names.end() ? std::nullopt : std::optional(word(found - customary_names.begin()));
}

// The checks are made on the open file, so that nothing can be put in its place in between.
BootFile read_boot_file(const Path& path) {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if (!file && errno == ELOOP) throw Error("it is a link; copy the file into the folder");
    struct stat facts {};
    if (!file || fstat(file.number(), &facts) != 0) throw Error("{}", std::strerror(errno));
    if (!S_ISREG(facts.st_mode)) throw Error("it is not a plain file");

    std::string bytes(largest_boot_file + 1, '\0');
    const ssize_t size = read(file.number(), bytes.data(), bytes.size());
    if (size < 0) throw Error("{}", std::strerror(errno));
    bytes.resize(size);
    if (bytes.size() <= page_bytes) throw Error("it is too short to hold a program");
    if (bytes[2] != 0 || bytes[3] != 0) throw Error("it is a saved machine or no boot file, and needs a disk to start");
    if (bytes.size() > largest_boot_file) throw Error("it is longer than {} bytes", largest_boot_file);
    return {path.filename(), std::chrono::sys_seconds(std::chrono::seconds{facts.st_mtime}), bytes};
}

std::vector<Path> boot_file_paths(const Path& folder) {
    std::error_code failure;
    std::vector<Path> paths;
    for (const auto& entry : std::filesystem::directory_iterator(folder, failure)) {
        if (equal_ignoring_case(entry.path().extension().string(), ".boot")) paths.push_back(entry.path());
    }
    if (failure) throw Error("{}: cannot serve this folder: {}", folder.string(), failure.message());
    if (paths.size() > most_boot_files) throw Error("{}: holds over {} boot files", folder.string(), most_boot_files);
    std::ranges::sort(paths, {}, [](const Path& path) { return std::pair(lower_case(path.string()), path); });
    return paths;
}

}  // namespace

BootFiles read_boot_files(const Path& folder, const Notify& notify) {
    BootFiles files;
    std::vector<BootFile> unnumbered;
    for (const Path& path : boot_file_paths(folder)) {
        try {
            BootFile file = read_boot_file(path);
            if (const std::optional<Word> number = take_own_number(file.name); !number) {
                unnumbered.push_back(std::move(file));
            } else if (!files.emplace(*number, std::move(file)).second) {
                throw Error("{} has the same number", files[*number].name);
            }
        } catch (const Error& error) {
            notify(fmt::format("{} is not served: {}", path.string(), error.what()));
        }
    }
    for (BootFile& file : unnumbered) {
        Word number = customary_number(file.name).value_or(first_free_number);
        while (files.contains(number)) number = std::max(word(number + 1), first_free_number);
        files[number] = std::move(file);
    }
    return files;
}

Word default_boot_number(const BootFiles& files) { return files.contains(net_exec) ? net_exec : files.begin()->first; }

std::string list_boot_files(const BootFiles& files) {
    std::string list;
    for (const auto& [number, file] : files)
        list += fmt::format("{}{:o} {}", list.empty() ? "" : ", ", number, file.name);
    return list.empty() ? "no boot files" : list;
}

}  // namespace alto::pup
