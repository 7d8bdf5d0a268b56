#include "emulator/debugger/goals.hpp"

#include <set>

#include "emulator/debugger/instant.hpp"
#include "emulator/debugger/scope.hpp"

namespace alto::debugger {
namespace {

namespace nova = toolchain::nova;
using toolchain::debug::Function;
using toolchain::debug::Info;

// A subroutine may skip the words that follow its call.
constexpr Word furthest_return = 3;

constexpr Word dir = 061000;
constexpr Word eir = 061001;
constexpr Word dirs = 061013;

bool is_call(Word instruction) {
    return nova::is_jsr(instruction) || (instruction & 0177400) == nova::jsrii ||
           (instruction & 0177400) == nova::jsris;
}

bool returns_through_ac3(Word instruction) { return nova::is_jmp(instruction) && bits<5, 7>(instruction) == 3; }

bool has_returned(const Sighting& at) {
    const bool computed_jump = nova::is_jmp(at.previous) && bits<5, 7>(at.previous) >= 2;
    return at.follows_call && (computed_jump || at.previous == nova::bri);
}

bool returns_to(Word call, Word pc) { return word(pc - call - 1) < furthest_return; }

Sighting sighting_at(const Machine& machine, Word pc) {
    const auto peek = [&](int offset) { return machine.peek(emulator_location(machine, word(pc + offset))); };
    Sighting sighting{.pc = pc,
                      .instruction = peek(0),
                      .previous = machine.cpu.ir,
                      .interrupts_off = bit<0>(machine.cpu.r[interrupt_register])};
    for (int back = 1; back <= furthest_return; ++back) sighting.follows_call |= is_call(peek(-back));
    return sighting;
}

std::optional<Sighting> sight_nova(const Machine& machine) {
    const std::optional<Location> fetch = nova_fetch(machine);
    return fetch ? std::optional(sighting_at(machine, address_of(*fetch))) : std::nullopt;
}

Goal each_time(bool (*holds)(const Machine&)) {
    return {
        .sight = [holds](const Machine& machine) { return holds(machine) ? std::optional(Sighting{}) : std::nullopt; },
        .repeats = true};
}

// Without debug information, calls are matched with the jumps that lead to just after them.

Goal near(Word pc, std::function<bool(const Sighting&)> reached) {
    Goal goal{.reached = std::move(reached)};
    for (int offset = -furthest_return; offset <= furthest_return; ++offset)
        goal.addresses.push_back({word(pc + offset), word(pc + offset)});
    goal.sight = [pc](const Machine& machine) {
        const std::optional<Sighting> at = sight_nova(machine);
        return at && word(at->pc - pc + furthest_return) <= 2 * furthest_return ? at : std::nullopt;
    };
    return goal;
}

// An interrupt handler runs with interrupts off, which is how it is told from the next instruction.
Goal next_outside_handlers(const Sighting& here, Direction direction) {
    return {sight_nova, [=](const Sighting& at) {
                const bool by_the_program = direction == Direction::forwards
                                                ? here.instruction == dir || here.instruction == dirs
                                                : at.instruction == eir;
                return here.interrupts_off || !at.interrupts_off || by_the_program;
            }};
}

Goal over_call(const Sighting& here) {
    return near(here.pc, [call = here.pc, open = 1](const Sighting& at) mutable {
        if (returns_to(call, at.pc) && has_returned(at)) --open;
        if (at.pc == call) ++open;
        return open == 0;
    });
}

Goal back_over_call(const Sighting& here) {
    return near(here.pc, [pc = here.pc, open = 1](const Sighting& at) mutable {
        if (is_call(at.instruction) && returns_to(at.pc, pc) && --open == 0) return true;
        if (at.pc == pc && has_returned(at)) ++open;
        return false;
    });
}

// Forgets the innermost open call that `matches`, and those within it, which will never return.
bool close_call(std::vector<Word>& open, const auto& matches) {
    const auto found = std::find_if(open.rbegin(), open.rend(), matches);
    if (found == open.rend()) return false;
    open.erase(found.base() - 1, open.end());
    return true;
}

void open_call(std::vector<Word>& open, Word address) {
    constexpr std::size_t most_open = 4096;
    if (open.size() < most_open) open.push_back(address);
}

// BCPL returns by calling a routine that jumps through AC3, so that call stays open.
Goal out_of_call(const Sighting& here) {
    std::vector<Word> calls;
    if (is_call(here.instruction)) calls.push_back(here.pc);
    return {sight_nova, [calls](const Sighting& at) mutable {
                const bool unmatched = has_returned(at) && at.previous != nova::bri &&
                                       !close_call(calls, [&](Word call) { return returns_to(call, at.pc); });
                if (unmatched && calls.size() <= (returns_through_ac3(at.previous) ? 1U : 0U)) return true;
                if (is_call(at.instruction)) open_call(calls, at.pc);
                return false;
            }};
}

Goal back_to_call(const Sighting& here, bool at_fetch) {
    std::vector<Word> returns;
    if (at_fetch && has_returned(here) && here.previous != nova::bri) returns.push_back(here.pc);
    return {sight_nova, [returns, is_own = !at_fetch](const Sighting& at) mutable {
                if (!std::exchange(is_own, false) && is_call(at.instruction)) {
                    if (returns.empty()) return true;
                    close_call(returns, [&](Word pc) { return returns_to(at.pc, pc); });
                }
                if (has_returned(at) && at.previous != nova::bri) open_call(returns, at.pc);
                return false;
            }};
}

Goal by_jumps(Unit unit, Direction direction, const Machine& machine, Word pc) {
    const Sighting here = sighting_at(machine, pc);
    const bool at_fetch = nova_fetch(machine).has_value();
    const bool forwards = direction == Direction::forwards;
    if (unit == Unit::out) return forwards ? out_of_call(here) : back_to_call(here, at_fetch);
    if (forwards && is_call(here.instruction)) return over_call(here);
    if (!forwards && at_fetch && has_returned(here) && here.previous != nova::bri) return back_over_call(here);
    return next_outside_handlers(here, direction);
}

// With it, the call stack tells how deep the program is.

using Frames = std::vector<CProgram::Frame>;

bool is_own_code(const Function* function) {
    return function != nullptr &&
           (function->kind == Function::Kind::compiled || function->kind == Function::Kind::assembled);
}

std::size_t interrupts_in(const Frames& frames) {
    return std::ranges::count_if(
        frames, [](const auto& frame) { return frame.function->kind == Function::Kind::interrupt_entry; });
}

// Steps pass over a C program's assembly, which is mostly the runtime's, but not over a program that is all assembly.
bool has_lines(const Info& info, const Function& function) {
    if (function.kind != Function::Kind::assembled) return function.kind == Function::Kind::compiled;
    const auto main = std::ranges::find(info.functions, "main", &Function::name);
    return main == info.functions.end() || main->kind == Function::Kind::assembled;
}

bool starts_line(const Info& info, Word pc) {
    const toolchain::debug::Line* line = info.line_at(pc);
    const Function* function = info.function_at(pc);
    return line != nullptr && line->address == pc && function != nullptr && has_lines(info, *function);
}

// Sights instructions, or starts of lines, no deeper than `deepest` and in no handler that is not running already.
Goal by_depth(const Info& info, const Frames& frames, std::size_t deepest, bool lines_only) {
    Goal goal;
    for (const Function& function : info.functions) {
        const bool is_running = std::ranges::count(frames, &function, &CProgram::Frame::function) != 0;
        if (is_own_code(&function) && function.code.from < function.code.to && (is_running || deepest > frames.size()))
            goal.addresses.push_back({word(function.code.from), word(function.code.to - 1)});
    }
    goal.sight = [&info, deepest, lines_only, handlers = interrupts_in(frames),
                  within = goal.addresses](const Machine& machine) {
        std::optional<Sighting> at = sight_nova(machine);
        if (!at || (lines_only && !starts_line(info, at->pc)) || (!within.empty() && !covers(within, at->pc)))
            return std::optional<Sighting>();
        const Frames stack = CProgram(info, machine, at->pc).frames();
        at->depth = static_cast<std::uint16_t>(stack.size());
        return stack.size() <= deepest && interrupts_in(stack) <= handlers ? at : std::nullopt;
    };
    return goal;
}

// A loop that stays on one line counts as a step each time round.
Goal to_another_line(const Info& info, const Frames& frames, Unit unit, Direction direction, const Machine& machine,
                     Word pc) {
    const bool any_depth = unit == Unit::line || frames.empty();
    Goal goal = by_depth(info, frames, any_depth ? std::numeric_limits<std::size_t>::max() : frames.size(), true);
    const toolchain::debug::Line* here = info.line_at(pc);
    const bool within_line = !nova_fetch(machine) || !starts_line(info, pc);
    if (here == nullptr || (direction == Direction::backwards && within_line)) return goal;
    goal.reached = [&info, here, depth = frames.size(),
                    seen = std::set<int>{here->address}](const Sighting& at) mutable {
        const toolchain::debug::Line& line = *info.line_at(at.pc);
        return line.file != here->file || line.line != here->line || at.depth != depth || !seen.insert(at.pc).second;
    };
    return goal;
}

Goal in_nova_code(Unit unit, Direction direction, const Machine& machine, const Symbols& symbols, Word pc) {
    const bool by_lines = unit == Unit::line || unit == Unit::next;
    if (!by_lines && symbols.program() == nullptr) return by_jumps(unit, direction, machine, pc);
    const Frames frames = Scope{symbols, machine, {}, pc}.program().frames();
    if (by_lines) return to_another_line(*symbols.program(), frames, unit, direction, machine, pc);

    const std::size_t least_frames = unit == Unit::out ? 2 : 1;
    if (frames.size() < least_frames || frames.front().function->kind != Function::Kind::compiled)
        return by_jumps(unit, direction, machine, pc);
    return by_depth(*symbols.program(), frames, frames.size() + 1 - least_frames, false);
}

}  // namespace

std::optional<Cycles> length_of(Unit unit, std::int64_t count, Direction direction, const Machine& machine) {
    if (unit == Unit::cycle) return Cycles{count};
    if (unit != Unit::scanline && unit != Unit::field) return std::nullopt;

    // Both are numbered from the start of this frame. Its odd field is the longer.
    const Cycles into_frame = (machine.display.line() + 1) * line_time - (machine.display.next_line() - machine.now);
    const auto start_of = [&](std::int64_t number) {
        return unit == Unit::scanline ? number * line_time
                                      : (number >> 1) * frame_time + (number & 1) * (lines_per_frame / 2) * line_time;
    };
    const std::int64_t present =
        unit == Unit::scanline ? machine.display.line() : (machine.display.even_field() ? 0 : 1);
    if (direction == Direction::forwards) return start_of(present + count) - into_frame;
    return into_frame - start_of(present - count + (start_of(present) < into_frame ? 1 : 0));
}

Goal goal_for(Unit unit, Direction direction, const Machine& machine, const Symbols& symbols, Word pc) {
    switch (unit) {
        case Unit::micro: return each_time([](const Machine& at) { return !is_stalled(at); });
        case Unit::task: return each_time([](const Machine& at) { return at.cpu.just_switched && !is_stalled(at); });
        case Unit::nova: return each_time([](const Machine& at) { return nova_fetch(at).has_value(); });
        default: return in_nova_code(unit, direction, machine, symbols, pc);
    }
}

}  // namespace alto::debugger
