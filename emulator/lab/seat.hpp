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
    Cycle now() const { return machine_.now + lag_; }
    bool running() const { return running_; }
    bool switched_off() const { return now() >= power_off_; }

    const ScriptPlayer& player() const { return player_; }
    const std::optional<Quit>& quit() const { return quit_; }

    // A script is timed from now, or from power-on if that is still to come.
    Cycle script_origin() const { return power_on_ == never ? now() : power_on_; }
    void play(std::shared_ptr<const Script> script) { player_ = {std::move(script), script_origin()}; }

    // Power, boot keys and the script act between runs.
    Cycle next_event() const;
    void handle_events(std::size_t number, Outside& outside);
    void perform(const Action& action, std::size_t number, Outside& outside);

    // `until` is no later than the next event. It touches nothing outside the seat.
    void hear(ethernet::Arrival arrival);
    void run_until(Cycle until, Engine& engine);

    // What the run has brought: symbols on the machine's own clock, and perhaps a call for the script to answer.
    const std::vector<ethernet::Symbol>& sent() const { return outputs_.ethernet.symbols; }
    Cycles lag() const { return lag_; }
    Cycle call_due() const { return call_.due; }

    // Hands over the run's sector writes, and forgets its symbols.
    void commit(std::size_t number, Outside& outside);

    // Enough to take back a run of up to Memory::longest_undo that has not been committed.
    struct Checkpoint {
        MachineCore core;
        Cycles lag;
        std::uint64_t frames_received = 0;
        Picture::Beam beam;
    };
    void mark(std::optional<Checkpoint>& checkpoint);
    void go_back(const Checkpoint& checkpoint);

    // While nobody will look at the screen, it is not drawn.
    void set_watched(bool watched) { outputs_.picture.watched = watched; }

    void visit_state(auto& visit) {
        visit("machine", machine_);
        visit("picture", outputs_.picture);
        visit("frames_received", outputs_.ethernet.frames_received);
        visit("lag", lag_);
        visit("running", running_);
        visit("power_on", power_on_);
        visit("power_off", power_off_);
        visit("boot", boot_);
        visit("boot_keys_lift", boot_keys_lift_);
        visit("sent_since_boot", sent_since_boot_);
        visit("player", player_);
        visit("call_due", call_.due);
        visit("call_quits", call_.quits);
    }

private:
    // A guest's call to its script.
    struct Call {
        Cycle due = never;
        bool quits = false;
    };

    void handle_event(std::size_t number, Outside& outside);
    void note_call(Word bus);
    void boot(Boot keys);
    void set_boot_keys(bool down);

    Machine machine_;
    Outputs outputs_;
    Cycles lag_{};
    bool running_ = false;
    Cycle power_on_ = never;  // Until it has happened.
    Cycle power_off_ = never;
    Boot boot_;
    Cycle boot_keys_lift_ = never;
    bool sent_since_boot_ = false;
    ScriptPlayer player_;
    Call call_;
    std::optional<Quit> quit_;  // Not saved: a run that quit goes on when it is loaded.
};

}  // namespace alto::lab
