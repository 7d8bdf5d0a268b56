#include "emulator/lab/session.hpp"

#include <fmt/core.h>

#include "emulator/lab/assembly.hpp"
#include "emulator/lab/screenshot.hpp"
#include "support/first_error.hpp"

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
      network_(options_.network, options_.notify),
      shelf_(plan.machines.size(), options_.discard_writes, options_.notify),
      lab_(assemble_lab(network_.settle(plan), shelf_)) {
    start();
}

Session::Session(SavedState state, const std::optional<Path>& script, SessionOptions options)
    : options_(std::move(options)),
      network_(options_.network, options_.notify),
      shelf_(state.seats.size(), options_.discard_writes, options_.notify),
      lab_(resume_lab(std::move(state), script, shelf_)) {
    start();
}

void Session::start() {
    for (const Seat& seat : lab_.seats()) desks_.push_back({.recorded_until = seat.script_origin()});
    if (options_.capture) captures_.emplace_back(*options_.capture);
    if (options_.modern_capture) captures_.emplace_back(*options_.modern_capture, ethernet::Capture::Link::modern);
    end_ = lab_.now() + options_.duration.value_or(never.time_since_epoch());
    network_.attach(lab_);
}

void Session::advance_towards(Cycle target, Runner& runner) {
    make_present();
    std::optional<std::string> trouble = shelf_.trouble();
    if (trouble != trouble_) options_.notify(trouble ? "paused: " + *trouble : "the writes are kept now; going on");
    trouble_ = std::move(trouble);
    if (trouble_ || finished()) return;

    const Cycle before = lab_.now();
    const Cycles step = std::min(std::max(work_per_step / static_cast<int>(desks_.size()), shortest_step), time_left());
    lab_.run_until(std::clamp(std::min({target, deliver_input(), network_.feed(lab_)}), before, before + step), runner,
                   *this);
    note_quits();
    if (chronicle_ != nullptr) chronicle_->ran();

    for (ethernet::Capture& capture : captures_) capture.flush();
    give_hints();
}

std::chrono::microseconds Session::longest_nap() const { return network_.bridged() ? bridged_nap : usual_nap; }

// Returns when more is due.
Cycle Session::deliver_input() {
    Cycle next = never;
    for (std::size_t machine = 0; machine < desks_.size(); ++machine) {
        LiveInput& waiting = input(machine);
        while (waiting.due() <= lab_.now()) {
            Action action = waiting.take(lab_.seats()[machine].machine(), lab_.now());
            act(machine, action);
            if (chronicle_ != nullptr) chronicle_->intervened(LiveAction{machine, std::move(action)});
        }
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

void Session::note_quits() {
    for (std::size_t machine = 0; machine < desks_.size(); ++machine) {
        const std::optional<Quit>& quit = lab_.seats()[machine].quit();
        desks_[machine].discards_writes = quit && !quit->keep_writes;
    }
}

void Session::perform(std::size_t machine, const Action& action) {
    make_present();
    try {
        act(machine, action);
    } catch (const Error&) {
        if (chronicle_ != nullptr) chronicle_->intervened(Edit{machine, action});  // A replay fails alike.
        throw;
    }
    if (chronicle_ != nullptr) chronicle_->intervened(Edit{machine, action});
    note_quits();
}

void Session::edit(std::size_t machine, std::function<void(Machine&)> change) {
    make_present();
    change(lab_.seat(machine).machine_to_edit());
    if (chronicle_ != nullptr) chronicle_->intervened(Edit{machine, std::move(change)});
    if (!options_.recording) return;
    const std::string hint =
        fmt::format("{}: a script cannot hold the debugger's edits, so this recording will not repeat the run",
                    options_.recording->string());
    if (std::exchange(last_hint_, hint) != hint) options_.notify(hint);
}

void Session::act(std::size_t machine, const Action& action) {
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
        input(machine).go_back(seat.machine(), !seat.player().playing());
    }
}

void Session::boot(std::size_t machine, Boot keys) {
    make_present();
    input(machine).boot(keys_for(machine, keys), lab_.now());
}

void Session::boot_all(Boot keys) {
    make_present();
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
    std::optional<Lab> loaded;
    try {
        shelf_.close();  // The state may go on writing to the same files.
        PackShelf shelf(state.seats.size(), options_.discard_writes, options_.notify);
        loaded = resume_lab(std::move(state), std::nullopt, shelf);
        write_recordings();
        shelf_ = std::move(shelf);
    } catch (const Error&) {
        shelve_packs(lab_.seats(), all_sources(), shelf_);
        throw;
    }
    replace_lab(std::move(*loaded));
    lift_saved_keys();
}

void Session::replace_lab(Lab lab) {
    end_ = lab.now() + time_left();
    lab_ = std::move(lab);
    desks_.assign(lab_.seats().size(), {});
    network_.attach(lab_);
    if (chronicle_ != nullptr) chronicle_->lab_replaced();
}

LabSources Session::all_sources() const {
    LabSources sources;
    for (std::size_t machine = 0; machine < desks_.size(); ++machine) sources.push_back(pack_sources(machine));
    return sources;
}

void Session::restore(const Snapshot& snapshot) {
    make_present();
    write_recordings();
    Lab older = snapshot.lab;
    std::vector<DrivePacks> newer;
    for (std::size_t machine = 0; machine < desks_.size(); ++machine) {
        const Seat& seat = lab_.seats()[machine];
        newer.push_back(packs_of(seat.machine()));
        older.set_watched(machine, seat.picture().watched);
    }
    shelf_.forget_discarded_writes();
    take_packs_back(newer, older, snapshot.sources);
    replace_lab(std::move(older));
}

void Session::take_packs_back(const std::vector<DrivePacks>& newer, const Lab& older, const LabSources& sources) {
    std::vector<PackShelf::Return> machines;
    for (std::size_t number = 0; number < newer.size(); ++number) {
        const Machine& machine = older.seats().at(number).machine();
        machines.push_back({machine.ethernet.host(), newer[number], packs_of(machine), sources.at(number)});
    }
    shelf_.go_back(machines);
}

Lab& Session::set_chronicle(Chronicle* chronicle) {
    if (chronicle != nullptr) lab_.run_until(lab_.now(), *runner_, *this);  // History starts with the power on.
    chronicle_ = chronicle;
    network_.set_chronicle(chronicle);
    return lab_;
}

void Session::make_present() {
    if (chronicle_ != nullptr) chronicle_->make_present();
}

void Session::change_course(Cycle latest, const std::vector<DrivePacks>& newer) {
    take_packs_back(newer, lab_, all_sources());
    network_.change_course(lab_, latest);
    note_quits();
    for (std::size_t machine = 0; machine < desks_.size(); ++machine) {
        Desk& desk = desks_[machine];
        const Seat& seat = lab_.seats()[machine];
        for (; !desk.recording.empty() && desk.recorded_until >= lab_.now(); desk.recording.pop_back())
            desk.recorded_until -= desk.recording.back().delay;
        desk.input.go_back(seat.machine(), !seat.player().playing());
    }
}

void Session::close() {
    for (std::size_t machine = 0; machine < desks_.size(); ++machine) {
        if (desks_[machine].discards_writes) shelf_.revert(machine);
    }
    FirstError errors;
    errors.attempt([&] { shelf_.close(); });
    errors.attempt([&] { write_recordings(); });
    errors.rethrow();
}

void Session::sector_written(std::size_t machine, const SectorWrite& write) { shelf_.write(machine, write); }

void Session::note_frame(const ethernet::Frame& frame) {
    for (ethernet::Capture& capture : captures_) capture.add(frame);
    if (options_.on_frame) options_.on_frame(frame);
}

void Session::frame_sent(const ethernet::Frame& frame) {
    note_frame(frame);
    network_.frame_sent(frame);
}

void Session::frame_imported(const ethernet::Frame& frame) {
    note_frame(frame);
    network_.frame_imported(frame);
}

void Session::cable_used(const CableEvent& event) {
    if (chronicle_ != nullptr) chronicle_->cable_used(event);
}

std::optional<media::Pack> Session::swap_pack(std::size_t machine, Host host, const ChangePack& change) {
    PackSwap swap;
    try {
        swap.pack = shelf_.change(machine, host, change);
    } catch (const Error&) {
        if (chronicle_ != nullptr) chronicle_->pack_swapped({.failed = true});
        throw;
    }
    if (chronicle_ != nullptr) chronicle_->pack_swapped(swap);
    return swap.pack;
}

}  // namespace alto::lab
