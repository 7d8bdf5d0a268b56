#include "toolchain/linker/linker.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "support/error.hpp"
#include "toolchain/linker/piece.hpp"
#include "toolchain/object/memory_map.hpp"
#include "toolchain/object/nova.hpp"

namespace alto::toolchain {
namespace {

using linker::Address;
using linker::Piece;
using linker::Pieces;

constexpr int room_for_program = memory_map::stack_top - memory_map::parameter_block;
constexpr int least_stack = 0400;  // The disk loader also puts a page here.

bool is_zeroed(const Piece& piece) { return piece.cells.empty() && !piece.is_code(); }

[[noreturn]] void does_not_fit(const Pieces& pieces, std::int64_t needed, int stack) {
    std::int64_t code = 0;
    struct Part {
        int words;
        std::string name;
    };
    std::vector<Part> parts;
    for (const Piece& piece : pieces) {
        if (piece.is_code()) code += piece.size();
        const std::string name = fmt::format("{} ({})", piece.section->name, piece.object->name);
        parts.push_back({piece.size(), name});
        if (!piece.is_wrapper) parts.push_back({piece.section->function.stack_words, "the local variables of " + name});
    }
    std::ranges::stable_sort(parts, std::greater{}, &Part::words);
    parts.resize(std::min<std::size_t>(parts.size(), 5));
    std::string list;
    for (const Part& part : parts) list += fmt::format("\n    {:6} {}", part.words, part.name);
    throw Error(
        "the program does not fit: it needs {} words more than the {} there are, with {} of code, {} of data "
        "and {} of stack. The largest parts are:{}",
        needed - room_for_program, room_for_program, code, needed - code - stack, stack, list);
}

class Linker {
public:
    explicit Linker(Pieces pieces) : pieces_(std::move(pieces)) {}

    Program run() {
        std::int64_t words = least_stack;
        for (const Piece& piece : pieces_) words += piece.size();
        if (words > room_for_program + nova::page_size) does_not_fit(pieces_, words, least_stack);

        const linker::FramePlan frames = linker::assign_frames(pieces_);
        const linker::PageZeroLiterals literals = linker::fill_page_zero(pieces_, frames.end);
        std::vector<int> order(pieces_.size());
        std::iota(order.begin(), order.end(), 0);
        for (const int index : order) linker::lay_out(pieces_, index, literals);

        zeroed_start_ = place(memory_map::parameter_block, false);
        zeroed_end_ = place(zeroed_start_, true);
        const int stack = std::max(frames.stack_words, least_stack);
        free_end_ = memory_map::stack_top - stack;
        Program program{.stack_words = frames.stack_words, .free_words = free_end_ - zeroed_end_};
        if (program.free_words < 0) does_not_fit(pieces_, room_for_program - program.free_words, stack);

        program.memory.resize(zeroed_start_);
        program.memory[memory_map::start_vector] = value_of({linker::start_piece});
        program.memory[memory_map::stack_pointer] = memory_map::stack_top;
        for (const auto& [value, address] : literals) program.memory[address] = value_of(value);
        std::ranges::stable_sort(order, {}, [&](int index) { return pieces_[index].address; });
        for (const int index : order) write(pieces_[index], program);
        program.debug = linker::debug_tables(pieces_, order);
        return program;
    }

    // After `run`.
    Meanings meanings(const linker::Globals& globals) const {
        std::unordered_map<const Section*, int> placed;  // Wrappers come last, and so take their functions' places.
        std::unordered_set<const Object*> objects;
        for (int index = 0; index < std::ssize(pieces_); ++index) {
            placed[pieces_[index].section] = index;
            objects.insert(pieces_[index].object);
        }
        Meanings result;
        for (const Object* user : objects) {
            for (const Symbol& used : user->symbols) {
                const linker::Definition* global = used.is_global ? globals.find(used.name, user) : nullptr;
                const auto [object, symbol] = global == nullptr ? linker::Definition{user, &used} : *global;
                if (symbol->section < 0) {
                    if (const auto address = linker::built_in_address(used.name)) result[&used] = {value_of(*address)};
                } else if (const auto piece = placed.find(&object->sections[symbol->section]); piece != placed.end()) {
                    const int item = pieces_[piece->second].is_wrapper ? 0 : symbol->item;
                    result[&used] = {value_of({piece->second, item}), object, symbol};
                }
            }
        }
        return result;
    }

private:
    int place(int next, bool zeroed) {
        for (Piece& piece : pieces_) {
            if (piece.address >= 0 || is_zeroed(piece) != zeroed) continue;
            piece.address = next + (piece.section->even ? next % 2 : 0);
            next = piece.address + piece.size();
        }
        return next;
    }

    Word value_of(const Address& address) const {
        switch (address.piece) {
            case Address::absolute: return address.offset;
            case Address::zeroed_start: return word(zeroed_start_ + address.offset);
            case Address::zeroed_end: return word(zeroed_end_ + address.offset);
            case Address::free_end: return word(free_end_ + address.offset);
            default:
                const Piece& piece = pieces_[address.piece];
                return word(piece.address + piece.offset_of(address.item) + address.offset);
        }
    }

    void write(const Piece& piece, Program& program) const {
        int address = piece.address;
        for (const linker::Cell& cell : piece.cells)
            program.memory[address++] = cell.kind == Item::Kind::data ? value_of(cell.address) : cell.bits;
        program.sections.push_back(
            {piece.section->name + (piece.is_wrapper ? ".entry" : ""), piece.address, piece.size()});
    }

    Pieces pieces_;
    int zeroed_start_ = 0;
    int zeroed_end_ = 0;
    int free_end_ = 0;
};

}  // namespace

Program link(std::span<const Object> objects, std::span<const Object> library, Meanings* meanings) {
    const linker::Globals globals(objects, library);
    Linker linker(linker::gather(globals));
    Program program = linker.run();
    if (meanings != nullptr) *meanings = linker.meanings(globals);
    return program;
}

}  // namespace alto::toolchain
