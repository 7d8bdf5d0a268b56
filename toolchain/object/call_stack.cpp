#include "toolchain/object/call_stack.hpp"

#include <algorithm>
#include <numeric>

#include "toolchain/object/memory_map.hpp"

namespace alto::toolchain::debug {
namespace {

constexpr std::size_t most_frames = 1000;

Storage in_memory(const Frame& frame, int address) {
    return {false, word(address) < nova::page_size ? frame.page_zero[word(address)] : word(address)};
}

std::optional<Storage> find_place(const Frame& frame, const std::vector<Place>& places, int part) {
    for (const Place& place : places) {
        // What does not outlive a call may already be gone.
        if (place.part != part || frame.pc < place.from || frame.pc + frame.is_calling >= place.to) continue;
        if (place.kind != Place::Kind::accumulator) return in_memory(frame, place.where);
        if (!frame.is_calling) return frame.accumulators.at(place.where);
    }
    return std::nullopt;
}

bool has_stack(const Frame& frame) {
    return std::ranges::none_of(frame.function->without_stack,
                                [&](Span span) { return frame.pc >= span.from && frame.pc < span.to; });
}

std::optional<Storage> guess_return_address(const Frame& frame, const Snapshot& machine) {
    for (int address = frame.function->code.from; address < frame.pc; ++address) {
        const Word instruction = machine.peek(word(address));
        if ((instruction & ~0377) == nova::sta(3)) return in_memory(frame, instruction & 0377);
    }
    return frame.is_calling ? std::nullopt : std::optional(frame.accumulators[3]);
}

void redirect(Frame& frame, Span saved, int area) {
    for (int address = saved.from; address < saved.to; ++address)
        frame.page_zero.at(address) = word(area + address - saved.from);
}

// Turns the frame into its caller's.
bool unwind(Frame& frame, const Snapshot& machine) {
    constexpr int registers_saved = 5;
    const Function& function = *frame.function;
    std::optional<Storage> link;
    if (function.kind == Function::Kind::compiled) {
        link = find_place(frame, function.return_address, 0);
    } else if (function.kind == Function::Kind::assembled) {
        link = guess_return_address(frame, machine);
    } else if (frame.pc + frame.is_calling != function.resume_point) {
        return false;
    } else if (function.kind == Function::Kind::frame_saver) {
        redirect(frame, function.saved, frame.stack_pointer);
        link = Storage{false, word(frame.stack_pointer + function.stack_words - 1)};
    } else {
        redirect(frame, function.saved, function.save_area + registers_saved);
        for (int index = 0; index < 4; ++index) frame.accumulators[index] = {false, word(function.save_area + index)};
        frame.pc = machine.peek(memory_map::interrupted_pc);
        frame.is_calling = false;
        return true;
    }
    if (!link) return false;
    if (has_stack(frame)) frame.stack_pointer = word(frame.stack_pointer + function.stack_words);
    frame.pc = word(link->read(machine) - 1);
    frame.is_calling = true;
    return nova::is_jsr(machine.peek(frame.pc));
}

}  // namespace

std::optional<Storage> Frame::locate(const Local& local, int part) const {
    if (local.stack_offset < 0) return find_place(*this, local.places, part);
    if (!has_stack(*this)) return std::nullopt;
    return Storage{false, word(stack_pointer + local.stack_offset + part)};
}

std::vector<const Local*> Frame::locals_in_scope(const Info& info) const {
    std::vector<const Local*> found;
    const Line* line = info.line_at(pc);
    for (const Local& local : function->locals) {
        if (line != nullptr && line->line >= local.first_line && line->line <= local.last_line) found.push_back(&local);
    }
    return found;
}

std::vector<Frame> call_stack(const Info& info, const Snapshot& machine) {
    Frame frame{.pc = machine.pc, .stack_pointer = machine.peek(memory_map::stack_pointer)};
    for (Word index = 0; index < 4; ++index) frame.accumulators[index] = {true, index};
    std::iota(frame.page_zero.begin(), frame.page_zero.end(), 0);
    std::vector<Frame> frames;
    for (std::size_t count = 0; count < most_frames; ++count) {
        frame.function = info.function_at(frame.pc);
        if (frame.function == nullptr) break;
        if (frames.empty() || frame.function->kind != Function::Kind::frame_saver) frames.push_back(frame);
        if (!unwind(frame, machine)) break;
    }
    return frames;
}

}  // namespace alto::toolchain::debug
