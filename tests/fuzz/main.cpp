// fuzz --target=NAME [--cpu-seconds=S] [libFuzzer's arguments]. With no target, it lists them.

#include <sys/time.h>

#include <algorithm>
#include <csignal>
#include <ctime>
#include <fstream>

#include "support/error.hpp"
#include "support/numbers.hpp"
#include "tests/fuzz/targets.hpp"

namespace alto::fuzz {
namespace {

// libFuzzer's own limits are on the wall's clock, which says little on a busy computer.
constexpr int most_seconds_an_input = 20;

Target chosen_target;
std::optional<std::int64_t> cpu_seconds;

std::string_view option(const std::vector<char*>& arguments, std::string_view prefix) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(prefix)) return argument.substr(prefix.size());
    }
    return {};
}

Target target_named(std::string_view name) {
    std::string names;
    for (const auto group : {media_targets, machine_targets, language_targets, network_targets, debugger_targets}) {
        for (const Target& target : group()) {
            if (target.name == name) return target;
            names += fmt::format("{}\n", target.name);
        }
    }
    fmt::print("{}", names);
    std::exit(name.empty() ? 0 : 2);
}

// Returns the argument that tells libFuzzer of them.
std::string write_seeds(const Target& target) {
    std::filesystem::create_directories("seeds");
    std::string argument = "-seed_inputs";
    int count = 0;
    for (const std::string& seed : target.seeds()) {
        const std::string name = fmt::format("seeds/{}-{}", target.name, ++count);
        std::ofstream(name, std::ios::binary) << seed;
        argument += (count == 1 ? "=" : ",") + name;
    }
    return argument;
}

void allow_seconds(int seconds) {
    const itimerval timer{.it_value = {.tv_sec = seconds}};
    setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    static std::vector<char*> arguments(*argv, *argv + *argc);
    chosen_target = target_named(option(arguments, "--target="));
    cpu_seconds = parse_integer(option(arguments, "--cpu-seconds="), 1, 1'000'000);
    static std::string seeds = write_seeds(chosen_target);
    arguments.push_back(seeds.data());
    *argc = static_cast<int>(arguments.size());
    *argv = arguments.data();
    std::signal(SIGVTALRM, [](int) { std::abort(); });
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    if (cpu_seconds && std::clock() / CLOCKS_PER_SEC >= *cpu_seconds) {
        cpu_seconds.reset();
        std::raise(SIGUSR1);  // libFuzzer then ends in good order.
    }
    allow_seconds(most_seconds_an_input);
    try {
        chosen_target.run({bytes, size});
    } catch (const Error& refusal) {
        expect(*refusal.what() != '\0', "a refusal says why");
    }
    allow_seconds(0);
    return 0;
}
// NOLINTEND(readability-identifier-naming)

}  // namespace alto::fuzz
