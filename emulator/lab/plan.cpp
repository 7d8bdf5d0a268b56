#include "emulator/lab/plan.hpp"

#include "support/numbers.hpp"
#include "support/text.hpp"

namespace alto::lab {

LabPlan plan_alike(MachinePlan first, std::size_t count) {
    LabPlan plan;
    for (; plan.machines.size() < count; first.host = ethernet::next_host(first.host)) plan.machines.push_back(first);
    return plan;
}

std::optional<Boot> parse_boot(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ':');
    const bool from_network = equal_ignoring_case(parts[0], "net");
    const auto number = parse_integer(parts.size() == 1 ? "0" : parts[1], 0, all_ones, 8);
    if (parts.size() > 2 || !number || !(from_network || equal_ignoring_case(parts[0], "disk"))) return std::nullopt;
    return Boot{from_network, word(*number)};
}

}  // namespace alto::lab
