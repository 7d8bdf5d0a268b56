#pragma once

#include <string_view>
#include <vector>

#include "toolchain/gdl/unit_writer.hpp"

// What follows the words INPUT and TIMER.
namespace alto::toolchain::gdl {

struct InputRule {
    std::string_view on;  // One of the runtime's DREGS_ON_ names.
    int low = 0;
    int high = 0;
};

// No input matches two of the rules of one kind.
std::vector<InputRule> input_rules(Tokens list, UnitWriter& writer);

// In quanta, of which there are `rate` in a second.
std::int64_t timer_period(Tokens period, int rate, UnitWriter& writer);

}  // namespace alto::toolchain::gdl
