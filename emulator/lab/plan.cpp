#include "emulator/lab/plan.hpp"

#include <algorithm>

#include "support/numbers.hpp"
#include "support/text.hpp"

namespace alto::lab {

void vary_parameters(MachinePlan& machine) {
    machine.parameters.name.reset();
    if (machine.parameters.seed) ++*machine.parameters.seed;
}

LabPlan plan_alike(MachinePlan first, std::size_t count) {
    LabPlan plan;
    while (plan.machines.size() < count) {
        plan.machines.push_back(first);
        first.host = ethernet::next_host(first.host);
        vary_parameters(first);
    }
    return plan;
}

std::optional<std::string> parse_name(std::string_view text) {
    const bool printable = std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; });
    if (!printable || text.empty() || text.size() > toolchain::Parameters::longest_name) return std::nullopt;
    return std::string(text);
}

std::optional<Boot> parse_boot(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ':');
    const bool from_network = equal_ignoring_case(parts[0], "net");
    const auto number = parse_integer(parts.size() == 1 ? "0" : parts[1], 0, all_ones, 8);
    if (parts.size() > 2 || !number || !(from_network || equal_ignoring_case(parts[0], "disk"))) return std::nullopt;
    return Boot{from_network, word(*number)};
}

}  // namespace alto::lab
