#pragma once

#include <gmock/gmock.h>

#include "tests/helpers/process.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::test {

struct PackCommandFixture : testing::Test {
    Scratch scratch;
    std::string image = scratch / "my pack.dsk";

    static Outcome pack(Arguments arguments) {
        arguments.insert(arguments.begin(), "pack");
        return run_alto(std::move(arguments));
    }

    // What a job that must succeed prints.
    static std::string output_of(const Arguments& arguments) {
        const Outcome outcome = pack(arguments);
        EXPECT_EQ(outcome.status, 0) << testing::PrintToString(arguments) << outcome.out << outcome.err;
        return outcome.out;
    }

    static std::string bytes_in(const Path& path) { return read_file(path, 8 * mebibyte); }
};

}  // namespace alto::test
