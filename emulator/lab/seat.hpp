#pragma once

#include "emulator/engine/engine.hpp"
#include "emulator/lab/outside.hpp"
#include "emulator/lab/script_player.hpp"
#include "emulator/machine/machine.hpp"

namespace alto::lab {

// One machine's place in a lab: its power switch, its script and its screen. All times here are the lab's; the
// machine's own clock lags by however long it has not been running.
class Seat {
public:
    // An empty seat, for a saved state to fill.
    Seat() : machine_(Model::alto2, {}, Host{}) {}
    Seat(Machine machine, Boot boot, Cycle power_on, Cycle power_off);

    const Machine& machine() const { return machine_; }
    const Picture& picture() const { return outputs_.picture; }
    std::uint64_t frames_received() const { return outputs_.ethernet.frames_received; }
    Cycle now() const { return machine_.now + status_.lag; }
    bool running() const { return status_.running; }
    bool switched_off() const { return now() >= status_.power_off; }

    const ScriptPlayer& player() const { return status_.player; }
    const std::optional<Quit>& quit() const { return status_.quit; }

    // A script is timed from now, or from power-on if that is still to come.
    Cycle script_origin() const { return status_.power_on == never ? now() : status_.power_on; }
    void play(std::shared_ptr<const Script> script) { status_.player = {std::move(script), script_origin()}; }

    // Power, boot keys and the script act between runs. Only the script's plain input needs no stop.
    Cycle next_event() const;
    Cycle next_stop(Cycle until) const;
    void handle_events(std::size_t number, Outside& outside);
    void perform(const Action& action, std::size_t number, Outside& outside);

    // `until` is no later than the next stop. It touches nothing outside the seat.
    void hear(ethernet::Arrival arrival);
    void run_until(Cycle until, Engine& engine);

    // What the run has brought: symbols on the machine's own clock, and perhaps a call for the script to answer.
    const std::vector<ethernet::Symbol>& sent() const { return outputs_.ethernet.symbols; }
    Cycles lag() const { return status_.lag; }
    Cycle call_due() const { return status_.call.due; }

    // Hands over the run's sector writes and deferrals, and forgets its symbols.
    void commit(std::size_t number, Outside& outside);

    // Enough to take back a run of up to Memory::longest_undo that has not been committed.
    struct Checkpoint {
        MachineCore core;
        Cycles lag;
        std::uint64_t frames_received = 0;
        Picture::Beam beam;
        Cycle tripped = never;
        Cycle ready_since = never;
        ScriptPlayer::Place script_place;
    };
    void mark(std::optional<Checkpoint>& checkpoint);
    void go_back(const Checkpoint& checkpoint);

    // A debugger's way in, between runs.
    Machine& machine_to_edit() { return machine_; }
    Picture& picture_to_edit() { return outputs_.picture; }

    // A copy of everything but memory and the picture's rows, and putting that back.
    struct Outline;
    Outline outline() const;
    void put_back(const Outline& outline);

    // Forgets any earlier touch. `wires` may be null.
    void set_tripwires(std::shared_ptr<const Tripwires> wires);
    Cycle tripped() const { return outputs_.tripped == never ? never : outputs_.tripped + status_.lag; }

    // While nobody will look at the screen, it is not drawn.
    void set_watched(bool watched) { outputs_.picture.watched = watched; }

    void visit_state(auto& visit) {
        visit("machine", machine_);
        visit("picture", outputs_.picture);
        visit("frames_received", outputs_.ethernet.frames_received);
        visit("lag", status_.lag);
        visit("running", status_.running);
        visit("power_on", status_.power_on);
        visit("power_off", status_.power_off);
        visit("boot", status_.boot);
        visit("boot_keys_lift", status_.boot_keys_lift);
        visit("sent_since_boot", status_.sent_since_boot);
        visit("player", status_.player);
        visit("call_due", status_.call.due);
        visit("call_quits", status_.call.quits);
    }

private:
    // A guest's call to its script.
    struct Call {
        Cycle due = never;
        bool quits = false;
    };

    // The seat's own state.
    struct Status {
        Cycles lag{};
        bool running = false;
        Cycle power_on = never;  // Until it has happened.
        Cycle power_off = never;
        Boot boot;
        Cycle boot_keys_lift = never;
        bool sent_since_boot = false;
        ScriptPlayer player;
        Call call;
        std::optional<Quit> quit;  // Not saved: a run that quit goes on when it is loaded.
    };

    void handle_event(std::size_t number, Outside& outside);
    void fill(Checkpoint& checkpoint) const;
    void restore(const Checkpoint& checkpoint);
    void note_call(Word bus);
    void boot(Boot keys);
    void set_boot_keys(bool down);

    Machine machine_;
    Outputs outputs_;
    Status status_;
};

struct Seat::Outline {
    Checkpoint checkpoint;
    Status status;
};

}  // namespace alto::lab
