#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "support/files.hpp"

namespace alto::test {

// The folder of Xerox's PROMs, packs and acceptance cases; empty if ALTO_CORPUS is not set.
inline Path corpus() {
    const char* folder = std::getenv("ALTO_CORPUS");
    return folder == nullptr ? Path() : Path(folder);
}

}  // namespace alto::test

#define SKIP_WITHOUT_CORPUS() \
    if (::alto::test::corpus().empty()) GTEST_SKIP() << "needs Xerox's files: set ALTO_CORPUS"
