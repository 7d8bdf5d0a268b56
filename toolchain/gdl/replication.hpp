#pragma once

#include "toolchain/gdl/unit_writer.hpp"

namespace alto::toolchain::gdl {

// Refuses the usual ways to make sites diverge: local code that changes replicated state, and shared code whose changes
// depend on the site. It follows direct calls, and pointers in variables and arguments; what it cannot follow it
// allows.
void check_replication(const Outline& outline, UnitWriter& writer);

}  // namespace alto::toolchain::gdl
