#pragma once

#include <gmock/gmock.h>

#include "support/error.hpp"
#include "support/text.hpp"
#include "tests/helpers/process.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::test {

using testing::HasSubstr;

inline constexpr std::string_view instant_run = "run --headless --discard-writes --seconds 0";

// Runs `alto` inside a scratch folder, with arguments written as on a command line.
struct Workroom : testing::Test {
    Workroom() { std::filesystem::current_path(scratch.path()); }
    ~Workroom() override { std::filesystem::current_path("/"); }

    // An @ stands for the folder's path, which has a space and an accent.
    Arguments command(std::string_view line, Arguments under = {}) const {
        under.push_back(alto_binary());
        for (const std::string_view word : split(line, ' '))
            under.push_back(word.starts_with('@') ? (scratch / word.substr(1)).string() : std::string(word));
        return under;
    }
    Outcome attempt(std::string_view line, Arguments under = {}) const {
        return Process(command(line, std::move(under))).wait();
    }

    // A command that must succeed. Returns its output.
    std::string alto(std::string_view line) const {
        const Outcome outcome = attempt(line);
        if (outcome.status != 0) throw Error("{}: status {}: {}", line, outcome.status, outcome.err);
        return outcome.out;
    }

    static std::string bytes_in(const Path& name) { return read_file(name, 64 * mebibyte); }

    Scratch scratch;
};

}  // namespace alto::test
