#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "emulator/debugger/command_file.hpp"
#include "emulator/debugger/views.hpp"
#include "emulator/lab/session.hpp"

namespace alto::debugger {

class Symbols;
struct Workbench;

// Keeps a session's history from the moment that it is made, and moves the session through it. All that changes
// anything is a command; the views only look. While it has gone back, the session's lab() is that of the past.
class Debugger {
public:
    enum class State : std::uint8_t {
        stopped,
        running,  // Freely, at the front end's pace.
        busy,     // With a step or a search, as fast as it can.
    };

    // It starts out running. The session must outlive it.
    explicit Debugger(lab::Session& session);
    ~Debugger();
    Debugger(const Debugger&) = delete;
    Debugger& operator=(const Debugger&) = delete;

    State state() const;
    void resume();
    void stop();  // Also drops what is left of a command file.

    // Takes the place of the session's. It works for a few milliseconds, and returns whether there is more to do at
    // once. `target` holds back only a free run, and the clock may jump whenever the state is not `running`.
    bool advance_towards(Cycle target);

    // Returns false if the line was refused; the console says why. A long step goes on in advance_towards.
    bool execute(std::string_view line);

    // Each of the file's commands waits for the machines to stop, and the first to be refused drops the rest.
    void execute_file(const CommandFile& file);

    bool quit_requested() const;

    // The whole lines that `line` could become by finishing its last word.
    std::vector<std::string> completions(std::string_view line) const;
    const std::vector<std::string>& command_history() const;  // Oldest first.

    const std::deque<ConsoleLine>& console() const;  // The latest few thousand lines.
    void on_console_line(std::function<void(const ConsoleLine&)> listener);

    lab::Session& session() const;
    std::size_t selected() const;
    void select(std::size_t machine);  // Also draws its picture, if that was not watched.
    const lab::Seat& seat() const { return session().lab().seats()[selected()]; }
    const Machine& machine() const { return seat().machine(); }

    // The history runs from earliest() to latest().
    Cycle now() const { return session().lab().now(); }
    Cycle earliest() const;
    Cycle latest() const;
    std::size_t history_bytes() const;

    // The views, of the selected machine. Each is worked out when asked for and kept until the machine moves, so a
    // front end may ask at every frame. A reference lasts until the next command or advance.
    const Symbols& symbols() const;
    const CycleRecord& cycle() const;
    const FieldRecord& last_field() const;  // In a free run, up to half a second old.
    const Profile& profile() const;         // From the latest `profile` command, or else of the last field.
    Word nova_pc() const;                   // The address of the Nova instruction under way.
    std::vector<StackFrame> call_stack() const;
    std::size_t frame() const;  // The one that `frame` has chosen.
    std::vector<Variable> globals() const;
    std::vector<Breakpoint> breakpoints() const;

    // What overlaps that span, for all machines, in order of its end.
    CableEvents cable_events(Cycle from, Cycle until) const;

private:
    Workbench& bench() const;

    std::unique_ptr<Workbench> bench_;
    bool setting_out_ = false;
};

}  // namespace alto::debugger
