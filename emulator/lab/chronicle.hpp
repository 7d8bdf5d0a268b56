#pragma once

#include <functional>
#include <variant>

#include "emulator/lab/cable_event.hpp"
#include "emulator/lab/pack_shelf.hpp"
#include "ethernet/gateway.hpp"

namespace alto::lab {

// A person's key, button or motion.
struct LiveAction {
    std::size_t machine = 0;
    Action action;
};

// A change made between runs, which shows at once. It must do the same each time that it is applied.
struct Edit {
    std::size_t machine = 0;
    std::variant<Action, std::function<void(Machine&)>> change;
};

// All that reaches a lab from outside, but for packs. With the same ones at the same cycles it runs the same course.
using Intervention = std::variant<LiveAction, Edit, ethernet::Import>;

// What came of asking for a pack.
struct PackSwap {
    bool failed = false;
    std::optional<media::Pack> pack;
};

// Whoever keeps a session's history. It is told only of the present, and never of a replay.
class Chronicle {
public:
    virtual ~Chronicle() = default;

    virtual void intervened(Intervention intervention) = 0;
    virtual void pack_swapped(PackSwap swap) = 0;
    virtual void cable_used(const CableEvent& event) = 0;
    virtual void ran() = 0;
    virtual void lab_replaced() = 0;

    // The lab is about to be changed. If it has gone back, this must call Session::change_course.
    virtual void make_present() = 0;
};

}  // namespace alto::lab
