#pragma once

#include <cstdlib>

namespace alto::test {

// Whether a seeded test should run its long form, as it does under scripts/soak.
inline bool soaking() { return std::getenv("ALTO_SOAK") != nullptr; }

}  // namespace alto::test
