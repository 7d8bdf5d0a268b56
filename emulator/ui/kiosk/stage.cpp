#include "emulator/ui/kiosk/stage.hpp"

#include "support/error.hpp"

namespace alto::kiosk {
namespace {

constexpr std::chrono::minutes longest_script{30};
constexpr Cycles longest_boot_of_ours = std::chrono::seconds{10};
constexpr Cycles time_to_join = std::chrono::seconds{1};
constexpr Cycles usual_wait = std::chrono::seconds{2};
constexpr Cycles wait_for_executive = std::chrono::seconds{20};

std::unique_ptr<lab::Session> open_exhibit(const Exhibit& exhibit, const lab::SessionOptions& options,
                                           std::optional<Host> first_host) {
    if (exhibit.state)
        return std::make_unique<lab::Session>(lab::read_saved_state(*exhibit.state), exhibit.machine.script, options);
    lab::MachinePlan first = exhibit.machine;
    first.host = first_host.value_or(first.host);
    first.host_is_named = first_host.has_value();
    lab::LabPlan plan = lab::plan_alike(first, exhibit.machines);
    plan.roms = exhibit.roms;
    return std::make_unique<lab::Session>(plan, options);
}

}  // namespace

Stage::Stage(const Exhibit& exhibit, lab::SessionOptions options, std::optional<Host> first_host) : exhibit_(exhibit) {
    options.discard_writes = true;
    options.on_frame = [this](const ethernet::Frame& frame) { watch_.cable.add(frame); };
    session_ = open_exhibit(exhibit, options, first_host);
    for (std::size_t machine = 1; machine < session_->lab().seats().size(); ++machine)
        session_->set_watched(machine, false);
    warm_up();
    watch_.hang = HangWatch(session_->lab());
    start_ = {session_->snapshot(), watch_};
}

void Stage::warm_up() {
    session_->lift_saved_keys();
    if (!run_until_true(longest_script, [](const lab::Seat& seat) { return !seat.player().playing(); }))
        throw Error("its script has not ended after {} minutes", longest_script.count());

    const bool booting = !exhibit_.state && !exhibit_.machine.script;
    const bool ours = has_our_program(front().machine());
    const auto is_alive = [](const lab::Seat& seat) { return heartbeat_of(seat.machine()) != 0; };
    const bool just_begun = booting && ours && run_until_true(longest_boot_of_ours, is_alive);

    // Such a program has yet to listen to the cable, so after every reset it joins the game as that is then.
    if (just_begun && session_->network().bridged()) {
        run_for(frame_time);  // For a whole picture.
        reads_text_from_ = now() + time_to_join;
        return;
    }
    run_for(exhibit_.wait.value_or(booting && !ours ? wait_for_executive : usual_wait));
    if (!display_is_on(front().machine()))
        throw Error("its screen is blank at the start; see that it boots with 'alto run', or give it a longer 'wait'");
}

// Of every machine.
bool Stage::run_until_true(Cycles longest, const std::function<bool(const lab::Seat&)>& condition) {
    for (const Cycle end = now() + longest; !std::ranges::all_of(session_->lab().seats(), condition);) {
        if (now() >= end || session_->finished()) return false;
        run_for(frame_time);
    }
    return true;
}

void Stage::run_for(Cycles span) {
    for (const Cycle end = now() + span; now() < end && !session_->finished();) {
        watch_.tasks.look(now(), front().machine().cpu.task);
        while (demo_.due() <= now()) session_->perform(0, demo_.take());
        if (now() >= reads_text_from_) keys_.feed(input());
        session_->advance_towards(std::min({end, watch_.tasks.due(), demo_.due()}));
    }
    watch_.cable.forget_old(now());
}

void Stage::rewind() {
    session_->restore(start_.value().machines);
    watch_ = start_.value().watch;
    keys_ = VisitorKeys(exhibit_);
    demo_.stop();
    if (session_->network().bridged() && exhibit_.has_computer_players())
        places_.emplace(front().machine().ethernet.host());
    fill_places();
}

void Stage::begin_demo() {
    rewind();
    demo_ = {std::make_shared<const lab::Script>(exhibit_.demo), now()};
}

void Stage::begin_visit() {
    rewind();
    keys_.take_over(input());
}

void Stage::fill_places() {
    if (!places_) return;
    const std::vector<lab::Seat>& seats = session_->lab().seats();
    const std::size_t wanted = places_->machines_wanted(session_->lab(), watch_.cable);
    for (std::size_t machine = 0; machine < seats.size(); ++machine) {
        if (seats[machine].running() != (machine < wanted))
            session_->perform(machine, lab::SetRunning{machine < wanted});
    }
}

bool Stage::run(Cycles span, const Timers& timers) {
    fill_places();
    run_for(span);
    return !watch_.hang.has_hung(session_->lab(), timers);
}

std::optional<List> Stage::press(lab::KeyEdge edge) {
    if (edge.down) watch_.hang.note_press();
    return keys_.press(edge, input());
}

}  // namespace alto::kiosk
