#include <algorithm>
#include <unordered_map>

#include "support/error.hpp"
#include "toolchain/linker/piece.hpp"
#include "toolchain/object/memory_map.hpp"
#include "toolchain/object/nova.hpp"

namespace alto::toolchain::linker {
namespace {

bool calls_through_pointer(const Item& item) {
    if (item.kind == Item::Kind::data) return false;
    const Word opcode = item.bits & ~0377;
    if (opcode == nova::jsrii || opcode == nova::jsris) return true;
    return nova::is_jsr(item.bits) && (item.kind != Item::Kind::reference || (item.bits & nova::indirect) != 0);
}

class Gatherer {
public:
    explicit Gatherer(const Globals& globals) : globals_(globals) {}

    Pieces run() {
        for (const std::string_view root : {"__parameters", "__start"}) {
            const Definition* found = globals_.find(root, nullptr);
            if (found == nullptr) throw Error("the program does not define '{}'", root);
            address_of(*found);
        }
        for (std::size_t index = 0; index < pieces_.size(); ++index) resolve(static_cast<int>(index));
        return std::move(pieces_);
    }

private:
    Address address_of(Definition definition) {
        const Section& section = definition.section();
        const auto [entry, is_new] = indexes_.emplace(&section, pieces_.size());
        if (is_new) pieces_.push_back({.object = definition.object, .section = &section, .zeros = section.zeros});
        return {entry->second, definition.symbol->item};
    }

    Address symbol_address(int piece, int item, int index) {
        const Object& object = *pieces_[piece].object;
        const Symbol& symbol = object.symbols.at(index);
        if (!symbol.is_global) return address_of({&object, &symbol});
        if (const Definition* found = globals_.find(symbol.name, &object)) return address_of(*found);
        if (const std::optional<Address> address = built_in_address(symbol.name)) return *address;
        if (symbol.name == "main") throw Error("the program has no 'main'; define it, or build an object (-o NAME.o)");
        throw Error("{}: '{}' is used by '{}' but defined nowhere; is its file on the command line?",
                    source_of(pieces_[piece], item), symbol.name, pieces_[piece].section->name);
    }

    Address resolve_target(int index, int item, const Target& target) {
        Piece& piece = pieces_[index];
        switch (target.kind) {
            case Target::Kind::local: return {index, target.index, target.offset};
            case Target::Kind::temp:
                piece.temps = std::max(piece.temps, target.offset + 1);
                return Address::number(memory_map::first_temp + target.offset);
            case Target::Kind::frame:
                piece.frame_words = std::max(piece.frame_words, target.offset + 1);
                return {Address::own_frame, 0, target.offset};
            case Target::Kind::symbol: {
                Address address = symbol_address(index, item, target.index);
                address.offset = word(address.offset + target.offset);
                return address;
            }
            default: return Address::number(target.offset);
        }
    }

    void note_use_of_code(int index, int item, const Cell& cell) {
        const int other = cell.address.piece;
        const bool is_direct = cell.kind == Item::Kind::reference && (cell.bits & nova::indirect) == 0;
        const bool is_entry = cell.address.item == 0 && cell.address.offset == 0;
        const bool is_call = is_direct && nova::is_jsr(cell.bits) && (other != index || is_entry);
        if (is_call || (is_direct && nova::is_jmp(cell.bits) && other != index)) {
            pieces_[index].callees.push_back(other);
        } else if (cell.kind != Item::Kind::reference && (other != index || is_entry)) {
            pieces_[other].is_pointed_to = true;
        } else {
            return;
        }
        if (is_entry) pieces_[index].entries.push_back(item);
    }

    void resolve(int index) {
        int number = 0;
        for (const Item& item : pieces_[index].section->items) {
            const Cell cell{item.kind, item.bits, resolve_target(index, number, item.target)};
            pieces_[index].cells.push_back(cell);
            pieces_[index].calls_through_pointer |= calls_through_pointer(item);
            if (item.target.kind == Target::Kind::symbol && cell.address.piece >= 0 &&
                pieces_[cell.address.piece].is_code())
                note_use_of_code(index, number, cell);
            ++number;
        }
    }

    const Globals& globals_;
    std::unordered_map<const Section*, int> indexes_;
    Pieces pieces_;
};

}  // namespace

Pieces gather(const Globals& globals) { return Gatherer(globals).run(); }

std::string source_of(const Piece& piece, int item) {
    const auto& lines = piece.section->lines;
    const auto after = std::ranges::upper_bound(lines, item, {}, &debug::Line::address);
    if (after == lines.begin()) return piece.object->name;
    return fmt::format("{}:{}", piece.object->files.at(after[-1].file).name, after[-1].line);
}

}  // namespace alto::toolchain::linker
