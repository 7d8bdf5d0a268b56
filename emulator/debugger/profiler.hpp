#pragma once

#include "emulator/debugger/history.hpp"
#include "emulator/debugger/journey.hpp"
#include "emulator/debugger/symbols.hpp"

// What one machine did in the cycles up to now, found by running them again. The lab is left as it was.
namespace alto::debugger {

inline constexpr Cycles longest_profile = std::chrono::seconds{10};

// It goes back by `span`, counts on its way to where it began, and there calls `take`.
std::unique_ptr<Journey> measure_profile(History& history, std::size_t machine, const Symbols& symbols, Cycles span,
                                         std::function<void(Profile)> take);

FieldRecord record_field(History& history, std::size_t machine, const Symbols& symbols);

// The latest Nova instruction to be fetched, if that was within a field.
std::optional<Word> latest_nova_fetch(History& history, std::size_t machine);

}  // namespace alto::debugger
