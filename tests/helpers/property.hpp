#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <cstdlib>

namespace alto::test {

// Properties are seeded, so that a run repeats. RC_PARAMS="seed=N max_success=M" explores further.
inline const int property_seed_status = setenv("RC_PARAMS", "seed=1973", 0);

}  // namespace alto::test
