#include "toolchain/c/system_tools.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "support/error.hpp"

namespace alto::toolchain::c {
namespace {

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

}  // namespace

WorkFolder::WorkFolder() {
    std::string name = std::filesystem::temp_directory_path() / "alto-cc-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw Error("{}: {}; set TMPDIR", name, std::strerror(errno));
    path_ = name;
}

WorkFolder::~WorkFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string WorkFolder::put(const Path& name, std::string_view bytes) const {
    const Path path = path_ / name;
    std::filesystem::create_directories(path.parent_path());
    if (!(std::ofstream(path) << bytes << std::flush)) throw Error("{}: {}", path.string(), std::strerror(errno));
    return path;
}

// The environment is our own, since CPATH and its kin would bring in the host's headers.
bool run_program(std::vector<std::string> command, const std::string& messages, std::string_view packages) {
    const char* path = std::getenv("PATH");
    const char* date = std::getenv("SOURCE_DATE_EPOCH");
    std::vector<std::string> environment{"LC_ALL=C", fmt::format("PATH={}", path == nullptr ? "/usr/bin" : path),
                                         fmt::format("SOURCE_DATE_EPOCH={}", date == nullptr ? "0" : date)};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, 2, messages.c_str(), O_WRONLY | O_CREAT, 0600);
    // We ignore this signal, and a child that did too would work on after its output had reached the limit.
    sigset_t file_too_large;
    sigemptyset(&file_too_large);
    sigaddset(&file_too_large, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &file_too_large);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    pid_t child = 0;
    const int failure = posix_spawnp(&child, command.front().c_str(), &actions, &attributes,
                                     null_terminated(command).data(), null_terminated(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0)
        throw Error("cannot run {}: {}; install Debian's {}", command.front(), std::strerror(failure), packages);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    return status == 0;
}

}  // namespace alto::toolchain::c
