#include "emulator/lab/session.hpp"

#include <fmt/core.h>

#include "emulator/lab/assembly.hpp"
#include "emulator/lab/screenshot.hpp"

namespace alto::lab {
namespace {

// Shared among the machines, so that one step costs the host about the same however many there are.
constexpr Cycles work_per_step = 2 * frame_time;
constexpr Cycles shortest_step{6'000};  // Any less would keep machines from running ahead.

constexpr std::chrono::microseconds usual_nap{2000};
constexpr std::chrono::microseconds bridged_nap{400};

}  // namespace

Session::Session(const LabPlan& plan, SessionOptions options)
    : options_(std::move(options)),
      network_(options_.network, forward_notices()),
      shelf_(plan.machines.size(), options_.discard_writes, forward_notices()),
      lab_(assemble_lab(network_.settle(plan), shelf_)) {
    start();
}

Session::Session(SavedState state, const std::optional<Path>& script, SessionOptions options)
    : options_(std::move(options)),
      network_(options_.network, forward_notices()),
      shelf_(state.seats.size(), options_.discard_writes, forward_notices()),
      lab_(resume_lab(std::move(state), script, shelf_)) {
    start();
}

media::Notify Session::forward_notices() {
    return [this](const std::string& line) { options_.notify(line); };
}

void Session::start() {
    for (const Seat& seat : lab_.seats()) desks_.push_back({.recorded_until = seat.script_origin()});
    if (options_.capture) captures_.emplace_back(*options_.capture);
    if (options_.modern_capture) captures_.emplace_back(*options_.modern_capture, ethernet::Capture::Link::modern);
    time_left_ = options_.duration.value_or(never.time_since_epoch());
    network_.attach(lab_);
}

void Session::advance_towards(Cycle target) {
    std::optional<std::string> trouble = shelf_.trouble();
    if (trouble != trouble_) options_.notify(trouble ? "paused: " + *trouble : "the writes are kept now; going on");
    trouble_ = std::move(trouble);
    if (trouble_ || finished()) return;

    const Cycle before = lab_.now();
    const Cycles step = std::min(std::max(work_per_step / static_cast<int>(desks_.size()), shortest_step), time_left_);
    lab_.run_until(std::clamp(std::min({target, deliver_input(), network_.feed(lab_)}), before, before + step),
                   *runner_, *this);
    time_left_ -= lab_.now() - before;

    for (ethernet::Capture& capture : captures_) capture.flush();
    give_hints();
}

std::chrono::microseconds Session::longest_nap() const { return network_.bridged() ? bridged_nap : usual_nap; }

// Returns when more is due.
Cycle Session::deliver_input() {
    Cycle next = never;
    for (std::size_t machine = 0; machine < desks_.size(); ++machine) {
        LiveInput& waiting = input(machine);
        while (waiting.due() <= lab_.now()) perform(machine, waiting.take(lab_.seats()[machine].machine(), lab_.now()));
        next = std::min(next, waiting.due());
    }
    return next;
}

void Session::give_hints() {
    for (std::size_t machine = 0; machine < desks_.size(); ++machine) {
        const Seat& seat = lab_.seats()[machine];
        const std::optional<std::string> hint = desks_[machine].watch.look_at(seat);
        if (!hint || *hint == last_hint_) continue;  // Once is enough for a room of identical machines.
        last_hint_ = *hint;
        options_.notify(fmt::format("machine {:o} {}", static_cast<unsigned>(seat.machine().ethernet.host()), *hint));
    }
}

void Session::perform(std::size_t machine, const Action& action) {
    lab_.perform(machine, action, *this);
    record(machine, action);
    if (std::holds_alternative<Boot>(action)) {
        desks_[machine].watch = {};
        last_hint_.clear();
    }
}

Boot Session::keys_for(std::size_t machine, Boot keys) const {
    return keys == Boot{} && pack_sources(machine).front().empty() ? network_.diskless_boot().value_or(keys) : keys;
}

void Session::lift_saved_keys() {
    for (std::size_t machine = 0; machine < desks_.size(); ++machine) {
        const Seat& seat = lab_.seats()[machine];
        for (unsigned code = 0; code < key_limit && !seat.player().playing(); ++code) {
            if (seat.machine().switches.down(static_cast<Key>(code)))
                input(machine).press(static_cast<Key>(code), false);
        }
    }
}

void Session::boot(std::size_t machine, Boot keys) { input(machine).boot(keys_for(machine, keys), lab_.now()); }

void Session::boot_all(Boot keys) {
    for (std::size_t machine = 0; machine < desks_.size(); ++machine) {
        input(machine).boot(keys_for(machine, keys), lab_.now() + static_cast<int>(machine) * boot_stagger);
    }
}

void Session::record(std::size_t machine, const Action& action) {
    if (!options_.recording) return;
    Desk& desk = desks_[machine];
    const Cycles delay = std::max(lab_.now() - desk.recorded_until, Cycles{});
    desk.recording.push_back({delay, action});
    desk.recorded_until += delay;
}

void Session::write_recordings() {
    for (std::size_t machine = 0; options_.recording && machine < desks_.size(); ++machine) {
        Script ended = desks_[machine].recording;
        ended.push_back({std::max(lab_.now() - desks_[machine].recorded_until, Cycles{}), Quit{}});
        write_file(numbered_path(*options_.recording, machine), format_script(ended));
    }
    options_.recording.reset();
}

void Session::save_state(const Path& path) const { write_saved_state(path, lab_, shelf_); }

void Session::load_state(const Path& path) {
    SavedState state = read_saved_state(path);
    write_recordings();

    // The state may go on writing to the same files, so they must be let go first.
    shelf_.close();
    shelf_ = PackShelf(state.seats.size(), options_.discard_writes, forward_notices());
    lab_ = resume_lab(std::move(state), std::nullopt, shelf_);
    desks_.assign(lab_.seats().size(), {});
    lift_saved_keys();
    network_.attach(lab_);
}

void Session::close() {
    for (std::size_t machine = 0; machine < desks_.size(); ++machine) {
        const std::optional<Quit>& quit = lab_.seats()[machine].quit();
        if (quit && !quit->keep_writes) shelf_.revert(machine);
    }
    shelf_.close();
    write_recordings();
}

void Session::sector_written(std::size_t machine, const SectorWrite& write) { shelf_.write(machine, write); }

void Session::frame_sent(const ethernet::Frame& frame) {
    for (ethernet::Capture& capture : captures_) capture.add(frame);
    network_.frame_sent(frame);
}

void Session::frame_imported(const ethernet::Frame& frame) {
    for (ethernet::Capture& capture : captures_) capture.add(frame);
    network_.frame_imported(frame);
}

std::optional<media::Pack> Session::swap_pack(std::size_t machine, Host host, const ChangePack& change) {
    return shelf_.change(machine, host, change);
}

}  // namespace alto::lab
