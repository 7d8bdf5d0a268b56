#pragma once

#include "toolchain/gdl/unit_writer.hpp"

namespace alto::toolchain::gdl {

struct Identity {
    std::string_view name;  // For a game that has no GAME line.
    std::uint32_t signature = 0;
};

// What makes the runtime this game's Input Manager, Game Manager and Arbiter: the routines that encode and decode its
// state and events, the tables of <dregs/tables.h>, and `main`.
void write_managers(const Outline& outline, const Identity& identity, UnitWriter& writer);

}  // namespace alto::toolchain::gdl
