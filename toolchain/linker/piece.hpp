#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "toolchain/linker/linker.hpp"

// The linker's stages, and what they pass to each other.
namespace alto::toolchain::linker {

// A target once names are resolved: `offset` words from an item of a piece.
struct Address {
    static constexpr int absolute = -1;
    static constexpr int own_frame = -2;
    static constexpr int zeroed_start = -3;
    static constexpr int zeroed_end = -4;
    static constexpr int free_end = -5;

    int piece = absolute;
    int item = 0;
    Word offset = 0;

    static Address number(int value) { return {absolute, 0, word(value)}; }
    bool operator<(const Address& other) const {
        return std::tie(piece, item, offset) < std::tie(other.piece, other.item, other.offset);
    }
};

struct Cell {
    Item::Kind kind = Item::Kind::data;
    Word bits = 0;
    Address address;
};

// A section that the program uses, or a wrapper that the linker made.
struct Piece {
    const Object* object = nullptr;
    const Section* section = nullptr;  // For a wrapper, the one that it wraps.
    std::vector<Cell> cells;           // One for each item; after lay_out, one for each word.
    int zeros = 0;
    bool is_wrapper = false;
    debug::Function wrapper;

    std::vector<int> callees;
    bool calls_through_pointer = false;
    bool is_pointed_to = false;
    std::vector<int> entries;  // The cells that name a function's entry, and so must go to its wrapper if it has one.
    int temps = 0;
    int frame_words = 0;
    int frame_address = 0;

    std::vector<int> offsets;  // Of each item, and of the end, once pools are placed.
    int address = -1;

    int size() const { return static_cast<int>(cells.size()) + zeros; }
    int offset_of(int item) const { return offsets.empty() ? item : offsets.at(item); }
    bool is_code() const { return section->is_code(); }
};

using Pieces = std::vector<Piece>;
using PageZeroLiterals = std::map<Address, Word>;

// names.cpp
struct Definition {
    const Object* object;
    const Symbol* symbol;

    const Section& section() const { return object->sections.at(symbol->section); }
};

class Globals {
public:
    Globals(std::span<const Object> objects, std::span<const Object> library);

    // What the name means in the object `user`; null if nothing defines it.
    const Definition* find(std::string_view name, const Object* user) const;

private:
    using Table = std::unordered_map<std::string_view, Definition>;
    static Table table_of(std::span<const Object> objects);

    std::span<const Object> library_;
    Table in_program_;
    Table in_library_;
};

// For the names that the linker defines.
std::optional<Address> built_in_address(std::string_view name);

// gather.cpp: the parameter block is the first piece, and the start-up code the second.
Pieces gather(const Globals& globals);
inline constexpr int start_piece = 1;

// "FILE:LINE" of an item.
std::string source_of(const Piece& piece, int item);

// frames.cpp
struct FramePlan {
    int end = 0;  // The first page-zero word that no temporary or frame uses.
    int stack_words = 0;
};
FramePlan assign_frames(Pieces& pieces);

// wrappers.cpp
Piece frame_saver(const Piece& function, int index);
Piece interrupt_entry(const Piece& handler, int index, int own_index, int words_in_use);

// page_zero.cpp: gives pieces and literals the words from `first_free` on.
PageZeroLiterals fill_page_zero(Pieces& pieces, int first_free);

// pools.cpp: leaves only data and complete instructions in the piece's cells.
void lay_out(Pieces& pieces, int index, const PageZeroLiterals& literals);

// debug_tables.cpp
debug::Info debug_tables(const Pieces& pieces, std::span<const int> in_address_order);

}  // namespace alto::toolchain::linker
