#pragma once

#include <chrono>
#include <map>

#include "emulator/debugger/command_file.hpp"
#include "emulator/debugger/history.hpp"
#include "emulator/debugger/journey.hpp"
#include "emulator/debugger/probe.hpp"
#include "emulator/debugger/transcript.hpp"

namespace alto::debugger {

// All that commands work on.
struct Workbench {
    // A line of a command file, waiting for its turn.
    struct QueuedLine {
        std::string text;
        std::string origin;  // FILE:LINE
        int nesting = 0;
    };

    struct LoadedFile {
        Path path;
        Bank bank{};
    };

    explicit Workbench(lab::Session& lab_session) : session(lab_session), history(lab_session) {}

    lab::Session& session;
    History history;
    Breakpoints breakpoints;
    Probe probe;
    Transcript transcript;

    std::size_t selected = 0;
    std::optional<Profile> profile;
    std::optional<LoadedFile> last_loaded;
    std::deque<QueuedLine> queue;
    int nesting = 0;  // Of the command file whose line is being run.
    bool quit = false;

    const lab::Seat& seat(std::size_t machine) const { return session.lab().seats()[machine]; }
    const Machine& machine() const { return seat(selected).machine(); }
    void select(std::size_t machine);

    // Fits all that is kept here to the lab, which may have been replaced or changed by others.
    void catch_up();

    const Symbols& symbols(std::size_t machine) { return *labels_of(machine).symbols; }
    const Symbols& symbols() { return symbols(selected); }
    void change_symbols(Symbols symbols);

    // Of the selected machine, kept until it moves.
    std::optional<Word> latest_nova_instruction();  // Nothing if it has run none for a field.
    Word nova_pc();
    const CycleRecord& cycle();
    const FieldRecord& last_field(bool exactly);
    std::size_t frame() const { return frame_chosen_at_ == history.now() ? frame_ : 0; }
    void choose_frame(std::size_t frame) { std::tie(frame_, frame_chosen_at_) = std::pair(frame, history.now()); }
    Scope scope() { return {symbols(), machine(), history.now(), nova_pc(), frame()}; }
    Goal goal(Unit unit, Direction direction);

    const Journey* journey() const { return journey_.get(); }

    // Gives up the journey under way, or one that is not a free run, saying nothing.
    void halt();
    void halt_unless_free();

    // The journey must have been made after a halt.
    void set_out(std::unique_ptr<Journey> journey);

    // This one comes back to where it began. A free run waits for it, and then goes on.
    void make_detour(std::unique_ptr<Journey> journey);

    void travel(Cycle target);

    // Queues a file's commands ahead of the rest.
    void queue_file(const CommandFile& file);

private:
    struct Labels {
        std::string source;  // Of the pack that they were read from.
        std::unique_ptr<Symbols> symbols;
    };

    struct Viewpoint {
        Cycle time = never;
        std::size_t machine = 0;
        std::uint64_t edits = 0;

        bool operator==(const Viewpoint&) const = default;
    };

    struct Sights {
        Viewpoint from;
        bool nova_sought = false;
        std::optional<Word> nova_instruction;
        std::optional<CycleRecord> cycle;
    };

    Labels& labels_of(std::size_t machine);
    Viewpoint viewpoint() const { return {history.now(), selected, history.edits()}; }
    Sights& sights();
    void end_journey();

    std::map<std::size_t, Labels> labels_;
    Sights sights_;
    std::size_t frame_ = 0;
    Cycle frame_chosen_at_;
    std::optional<FieldRecord> field_;
    Viewpoint field_from_;
    std::chrono::steady_clock::time_point field_stale_at_;
    std::unique_ptr<Journey> journey_;
    std::optional<std::unique_ptr<Journey>> after_detour_;  // During one: the free run that waits, or null.
    std::uint64_t edits_at_outset_ = 0;
    std::uint64_t replacements_ = history.replacements();
};

}  // namespace alto::debugger
