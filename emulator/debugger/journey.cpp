#include "emulator/debugger/journey.hpp"

#include "emulator/debugger/instant.hpp"

namespace alto::debugger {

std::function<std::shared_ptr<const Tripwires>()> wires_for(const Goal& goal, Breakpoints& breakpoints) {
    if (goal.addresses.empty()) return nullptr;
    return [&breakpoints, addresses = goal.addresses, wires = std::make_shared<std::optional<Tripwires>>()] {
        if (!*wires) {
            *wires = *breakpoints.wires();
            for (const Breakpoint::Range range : addresses) watch_nova_code(**wires, range);
        }
        return std::shared_ptr<const Tripwires>(wires, &**wires);
    };
}

bool touches(const Goal& goal, const Machine& machine) {
    const std::optional<Location> fetch = nova_fetch(machine);
    return fetch && covers(goal.addresses, address_of(*fetch));
}

}  // namespace alto::debugger
