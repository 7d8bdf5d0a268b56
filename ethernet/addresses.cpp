#include "ethernet/addresses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/numbers.hpp"

namespace alto::ethernet {

Host next_host(Host host) {
    // Broadcast; kept for a server; kept for games to multicast to, and Trek's; never wired by custom; Ether boot.
    constexpr std::array reserved{0, 1, 0346, 0347, 0376, 0377};
    auto number = static_cast<std::uint8_t>(host);
    do {
        ++number;
    } while (std::ranges::count(reserved, number) != 0);
    return Host{number};
}

std::optional<Host> parse_host(std::string_view octal) {
    const std::optional<std::int64_t> number = parse_integer(octal, 1, 0376, 8);
    return number ? std::optional(static_cast<Host>(*number)) : std::nullopt;
}

std::string typed_address(Host host) { return fmt::format("0#{:o}#", static_cast<unsigned>(host)); }

}  // namespace alto::ethernet
