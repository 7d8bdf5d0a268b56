#pragma once

#include <optional>
#include <string_view>

#include "support/word.hpp"

namespace alto::ethernet {

inline constexpr Host default_host{042};

// As many as there are addresses that next_host gives.
inline constexpr std::size_t most_machines = 250;

// The following address, wrapping, that neither the hardware, the services nor a game has a use for.
Host next_host(Host host);

// Reads an octal address from 1 to 376.
std::optional<Host> parse_host(std::string_view octal);

}  // namespace alto::ethernet
