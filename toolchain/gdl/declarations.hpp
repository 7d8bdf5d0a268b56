#pragma once

#include "toolchain/gdl/unit_writer.hpp"

// The designer's own code, as C.
namespace alto::toolchain::gdl {

// Each object's struct and functions, the prototypes of replicated procedures, and the file's plain C, in their order.
void write_declarations(const Outline& outline, UnitWriter& writer);

// A function for each section.
void write_bodies(const Outline& outline, UnitWriter& writer);

}  // namespace alto::toolchain::gdl
