#include "emulator/debugger/debugger.hpp"

#include "emulator/debugger/commands.hpp"
#include "emulator/debugger/reports.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::debugger {
namespace {

// A command goes on for this long before it returns, so that most steps are over by then.
constexpr std::chrono::milliseconds patience{30};

bool attempt(Workbench& bench, const Workbench::QueuedLine& line) {
    bench.transcript.add(ConsoleLine::Kind::command, trim(line.text));
    bench.nesting = line.nesting;
    try {
        run_command(bench, line.text);
    } catch (const Error& error) {
        bench.transcript.add(ConsoleLine::Kind::error, line.origin + (line.origin.empty() ? "" : ": ") + error.what());
        if (line.nesting > 0) bench.queue.clear();
        return false;
    }
    return true;
}

}  // namespace

Debugger::Debugger(lab::Session& session) : bench_(std::make_unique<Workbench>(session)) { resume(); }

Debugger::~Debugger() = default;

Workbench& Debugger::bench() const {
    bench_->catch_up();
    return *bench_;
}

Debugger::State Debugger::state() const {
    const Journey* journey = bench().journey();
    if (journey == nullptr) return bench_->queue.empty() ? State::stopped : State::busy;
    return journey->is_free_run() && !setting_out_ ? State::running : State::busy;
}

void Debugger::resume() {
    if (state() == State::running) return;
    bench_->halt();
    bench_->set_out(run_freely(*bench_, never));
}

void Debugger::stop() {
    bench().queue.clear();
    setting_out_ = false;
    if (bench_->journey() == nullptr) return;
    bench_->halt();
    report_place(*bench_);
}

bool Debugger::advance_towards(Cycle target) {
    Workbench& work = bench();
    if (std::exchange(setting_out_, false)) return false;
    if (work.journey() != nullptr) {
        work.travel(target);
    } else if (!work.queue.empty()) {
        const Workbench::QueuedLine line = std::move(work.queue.front());
        work.queue.pop_front();
        attempt(work, line);

        // The clock may have jumped since `target` was chosen, so the front end must see a pause before a free run.
        setting_out_ = work.journey() != nullptr && work.journey()->is_free_run();
    }
    if (setting_out_ || (work.journey() != nullptr && work.session.trouble() && !work.history.in_past())) return false;
    return state() == State::busy || (state() == State::running && now() < target);
}

bool Debugger::execute(std::string_view line) {
    Workbench& work = bench();
    if (trim(line).empty()) return true;
    const bool was_running = state() == State::running;
    const bool accepted = attempt(work, {std::string(line)});
    work.transcript.remember_command(trim(line));
    if (!accepted) return false;

    // A short run is over at once, and a long one is left to keep the pace.
    const Cycle soon = was_running ? now() : now() + frame_time;
    const auto deadline = std::chrono::steady_clock::now() + patience;
    try {
        while (work.journey() != nullptr && (!work.journey()->is_free_run() || work.journey()->ends_by(soon))) {
            work.travel(never);
            if (std::chrono::steady_clock::now() > deadline) break;
        }
    } catch (const Error& error) {
        work.halt();
        work.transcript.add(ConsoleLine::Kind::error, error.what());
        return false;
    }
    return true;
}

void Debugger::execute_file(const CommandFile& file) {
    bench().nesting = 0;
    bench_->queue_file(file);
}

bool Debugger::quit_requested() const { return bench_->quit; }

std::vector<std::string> Debugger::completions(std::string_view line) const { return complete(bench(), line); }

const std::vector<std::string>& Debugger::command_history() const { return bench_->transcript.commands(); }

const std::deque<ConsoleLine>& Debugger::console() const { return bench_->transcript.lines(); }

void Debugger::on_console_line(std::function<void(const ConsoleLine&)> listener) {
    bench_->transcript.set_listener(std::move(listener));
}

lab::Session& Debugger::session() const { return bench_->session; }

std::size_t Debugger::selected() const { return bench().selected; }

void Debugger::select(std::size_t machine) {
    if (machine != selected()) bench_->halt_unless_free();
    bench_->select(machine);
}

Cycle Debugger::earliest() const { return bench_->history.earliest(); }

Cycle Debugger::latest() const { return bench_->history.latest(); }

std::size_t Debugger::history_bytes() const { return bench_->history.bytes(); }

const Symbols& Debugger::symbols() const { return bench().symbols(); }

const CycleRecord& Debugger::cycle() const { return bench().cycle(); }

const FieldRecord& Debugger::last_field() const { return bench().last_field(state() == State::stopped); }

const Profile& Debugger::profile() const { return bench().profile ? *bench_->profile : last_field().profile; }

Word Debugger::nova_pc() const { return bench().nova_pc(); }

std::vector<StackFrame> Debugger::call_stack() const {
    return symbols().program() != nullptr ? bench_->scope().program().call_stack() : std::vector<StackFrame>{};
}

std::size_t Debugger::frame() const { return bench().frame(); }

std::vector<Variable> Debugger::globals() const {
    return symbols().program() != nullptr ? bench_->scope().program().globals() : std::vector<Variable>{};
}

std::vector<Breakpoint> Debugger::breakpoints() const {
    std::vector<Breakpoint> points;
    for (const Rule& rule : bench().breakpoints.rules()) points.push_back(rule.breakpoint);
    return points;
}

CableEvents Debugger::cable_events(Cycle from, Cycle until) const {
    return bench_->history.cable().between(from, until);
}

}  // namespace alto::debugger
