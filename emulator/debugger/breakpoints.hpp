#pragma once

#include <map>

#include "emulator/debugger/expression.hpp"
#include "emulator/debugger/trace_file.hpp"
#include "emulator/lab/cable_event.hpp"

namespace alto::debugger {

struct Workbench;

// A breakpoint, with all that it does.
struct Rule {
    Breakpoint breakpoint;
    std::optional<Expression> condition;
    std::vector<Expression> shown;
    std::uint64_t first_hit = 1;  // Earlier ones are only counted.
    std::unique_ptr<TraceFile> trace;
};

// A rule that applies now.
struct Hit {
    Rule* rule = nullptr;
    std::size_t machine = 0;
    std::optional<Location> address;
    std::optional<Word> value;
    std::optional<Register> target;
    const lab::CableEvent* event = nullptr;
    std::string trouble;  // Why the condition has no value, which counts as true.

    Scope scope(Workbench& bench) const;
};

// What it waits for on the cable, if it does.
std::optional<lab::CableEvent::Kind> cable_event_of(const Breakpoint& point);

// Has the engines notice a fetch of those Nova addresses from any bank.
void watch_nova_code(Tripwires& wires, Breakpoint::Range addresses);

class Breakpoints {
public:
    static constexpr std::size_t most = 1000;

    // Returns it with its number. Throws Error if there are too many.
    const Rule& add(Rule rule);
    void set_enabled(int id, bool enabled);
    void remove_if(const std::function<bool(Rule&)>& unwanted);

    // A bank has been assembled again, and its words have moved so.
    void follow_microcode(std::size_t machine, Bank bank, const std::map<MicroAddress, MicroAddress>& moves);

    const std::vector<Rule>& rules() const { return rules_; }
    void flush_traces();

    // Changes whenever the set of enabled ones does.
    std::uint64_t version() const { return version_; }

    // Of the enabled ones: the machines that they look at, whether any is on the cable, and what sets the others off.
    std::vector<std::size_t> machines(std::size_t machine_count) const;
    bool on_cable() const;
    const std::shared_ptr<const Tripwires>& wires();

    // These add to `hits`. The first returns whether the machine touches a wire.
    bool match(Workbench& bench, std::size_t machine, std::vector<Hit>& hits);
    void match(Workbench& bench, const lab::CableEvent& event, std::vector<Hit>& hits);

private:
    void changed();

    std::vector<Rule> rules_;
    int last_id_ = 0;
    std::uint64_t version_ = 0;
    std::shared_ptr<const Tripwires> wires_;
};

}  // namespace alto::debugger
