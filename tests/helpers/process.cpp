#include "tests/helpers/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>

#include "support/error.hpp"

namespace alto::test {
namespace {

std::string contents(const Descriptor& file) {
    return read_file(fmt::format("/proc/self/fd/{}", file.number()), 256 * mebibyte);
}

}  // namespace

Process::Process(Arguments command) : out_(memfd_create("out", MFD_CLOEXEC)), err_(memfd_create("err", MFD_CLOEXEC)) {
    std::vector<char*> words;
    for (std::string& argument : command) words.push_back(argument.data());
    words.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, out_.number(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, err_.number(), STDERR_FILENO);
    const int failure = posix_spawnp(&id_, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) throw Error("{}: cannot start: {}", command[0], std::strerror(failure));
}

Process::~Process() {
    if (id_ == 0) return;
    signal(SIGKILL);
    waitpid(id_, nullptr, 0);
}

void Process::signal(int number) const {
    if (id_ != 0) kill(id_, number);
}

std::string Process::out_so_far() const { return contents(out_); }

std::string Process::err_so_far() const { return contents(err_); }

Outcome Process::wait() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out_so_far(), err_so_far()};
}

Path alto_binary() { return ALTO_BINARY; }

Arguments alto_command(Arguments arguments) {
    arguments.insert(arguments.begin(), alto_binary());
    return arguments;
}

Outcome run_alto(Arguments arguments) { return Process(alto_command(std::move(arguments))).wait(); }

}  // namespace alto::test
