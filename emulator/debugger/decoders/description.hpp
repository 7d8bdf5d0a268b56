#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/machine/memory.hpp"

// What the decoders make of memory and packets, for commands to print and panels to draw. Addresses, hosts and raw
// words are octal; counts and coordinates are decimal.
namespace alto::debugger {

struct Detail {
    std::string name;
    std::string value;
    std::optional<Location> place;  // The word that it was read from, if it is in memory.
};

struct Section {
    std::string title;
    std::vector<Detail> details;
};

using Description = std::vector<Section>;

// Lines, each with its line feed.
std::string to_text(const Description& description);

// Any bytes as printable ASCII in quotation marks, cut short if they are many.
std::string quoted_text(std::string_view bytes);

}  // namespace alto::debugger
