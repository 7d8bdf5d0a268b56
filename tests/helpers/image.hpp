#pragma once

#include <cstdint>
#include <vector>

#include "support/files.hpp"

namespace alto::test {

// A PNG file as greys.
struct Image {
    explicit Image(const Path& path);

    std::uint8_t grey(int x, int y) const { return greys.at(y * width + x); }
    bool black(int x, int y) const { return grey(x, y) < 128; }

    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> greys;
};

}  // namespace alto::test
