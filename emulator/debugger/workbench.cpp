#include "emulator/debugger/workbench.hpp"

#include "emulator/debugger/instant.hpp"
#include "emulator/debugger/profiler.hpp"
#include "emulator/debugger/reports.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::debugger {
namespace {

constexpr int deepest_command_file = 8;

// While the machines run, a field is recorded this seldom, and for no more than a tenth of the host's time.
constexpr std::chrono::milliseconds field_interval{500};
constexpr int field_cost_share = 10;

}  // namespace

void Workbench::select(std::size_t machine) {
    if (std::exchange(selected, machine) != machine) {
        profile.reset();
        frame_ = 0;
    }
    session.set_watched(machine, true);
    history.redraw();
}

void Workbench::catch_up() {
    // A step cannot go on from somewhere else, nor a search return to a moment that is gone.
    if (journey_ && !journey_->is_free_run() && edits_at_outset_ != history.edits()) end_journey();
    if (std::exchange(replacements_, history.replacements()) == replacements_) return;

    const std::size_t count = session.lab().seats().size();
    if (selected >= count) selected = 0;
    labels_.clear();
    profile.reset();
    breakpoints.remove_if([&](const Rule& rule) { return rule.breakpoint.machine.value_or(0) >= count; });
}

// A step under way may be using the symbols that it began with.
Workbench::Labels& Workbench::labels_of(std::size_t machine) {
    Labels& labels = labels_[machine];
    const std::string& source = session.pack_sources(machine).front();
    if (!labels.symbols) {
        labels = {source, std::make_unique<Symbols>(seat(machine).machine())};
    } else if (labels.source != source && (!journey_ || journey_->is_free_run())) {
        labels.source = source;
        labels.symbols->read_program(seat(machine).machine());
    }
    return labels;
}

void Workbench::change_symbols(Symbols symbols) {
    *labels_of(selected).symbols = std::move(symbols);
    sights_ = {};
    field_from_ = {};
}

Workbench::Sights& Workbench::sights() {
    if (sights_.from != viewpoint()) sights_ = {viewpoint()};
    return sights_;
}

std::optional<Word> Workbench::latest_nova_instruction() {
    if (nova_fetch(machine()) || journey_) return likely_nova_pc(machine());
    if (!std::exchange(sights().nova_sought, true)) sights_.nova_instruction = latest_nova_fetch(history, selected);
    return sights_.nova_instruction;
}

Word Workbench::nova_pc() { return latest_nova_instruction().value_or(likely_nova_pc(machine())); }

const CycleRecord& Workbench::cycle() {
    std::optional<CycleRecord>& record = sights().cycle;
    if (!record) record = probe.examine(machine(), &symbols());
    return *record;
}

const FieldRecord& Workbench::last_field(bool exactly) {
    const auto start = std::chrono::steady_clock::now();
    const bool recent_enough = !exactly && field_ && field_from_.machine == selected && start < field_stale_at_;
    if (field_from_ == viewpoint() || recent_enough) return *field_;
    field_ = record_field(history, selected, symbols());
    field_from_ = viewpoint();
    const auto cost = std::chrono::steady_clock::now() - start;
    field_stale_at_ = start + std::max<std::chrono::nanoseconds>(field_interval, field_cost_share * cost);
    return *field_;
}

Goal Workbench::goal(Unit unit, Direction direction) {
    const bool needs_pc = unit >= Unit::over && unit <= Unit::next;
    return goal_for(unit, direction, machine(), symbols(), needs_pc ? nova_pc() : 0);
}

void Workbench::end_journey() {
    journey_ = std::exchange(after_detour_, std::nullopt).value_or(nullptr);
    breakpoints.flush_traces();
}

void Workbench::halt() {
    halt_unless_free();
    end_journey();
}

void Workbench::halt_unless_free() {
    if (!journey_ || journey_->is_free_run()) return;
    journey_->abandon();
    end_journey();
}

void Workbench::make_detour(std::unique_ptr<Journey> journey) {
    after_detour_ = std::move(journey_);
    set_out(std::move(journey));
}

void Workbench::set_out(std::unique_ptr<Journey> journey) {
    journey_ = std::move(journey);
    edits_at_outset_ = history.edits();
}

void Workbench::travel(Cycle target) {
    if (!journey_) return;
    const bool goes_on = journey_->advance(target);
    edits_at_outset_ = history.edits();
    if (goes_on) return;
    const bool has_moved = !after_detour_;
    end_journey();
    if (has_moved) report_place(*this);
}

void Workbench::queue_file(const CommandFile& file) {
    if (nesting == deepest_command_file) throw Error("command files may nest {} deep", deepest_command_file);
    std::vector<QueuedLine> lines;
    int number = 0;
    for (const std::string_view line : split(file.text, '\n')) {
        ++number;
        if (!trim(line).empty())
            lines.push_back({std::string(line), fmt::format("{}:{}", file.name, number), nesting + 1});
    }
    queue.insert(queue.begin(), std::make_move_iterator(lines.begin()), std::make_move_iterator(lines.end()));
}

}  // namespace alto::debugger
