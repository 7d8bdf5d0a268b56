#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "support/word.hpp"
#include "toolchain/object/debug_info.hpp"

// What the assembler and compiler hand to the linker. Instructions keep their operands symbolic, so that the linker
// can choose between page zero, a relative address and a literal pool. Each is one word whichever it chooses.
namespace alto::toolchain {

namespace ir {
struct Function;
}

// A value that may be known only after linking.
struct Target {
    enum class Kind : std::uint8_t {
        number,
        symbol,  // `index` is into the object's symbols.
        local,   // `index` is an item of this section.
        temp,    // Page-zero words that any call may change.
        frame,   // Page-zero words of this section's own, which calls leave alone.
    };
    Kind kind = Kind::number;
    int index = 0;
    Word offset = 0;

    static Target number(int value) { return {Kind::number, 0, word(value)}; }
    static Target symbol(int index, int offset = 0) { return {Kind::symbol, index, word(offset)}; }
    static Target local(int item) { return {Kind::local, item, 0}; }
    static Target temp(int offset) { return {Kind::temp, 0, word(offset)}; }
    static Target frame(int offset) { return {Kind::frame, 0, word(offset)}; }

    bool operator==(const Target&) const = default;
    static auto fields(auto& self) { return std::tie(self.kind, self.index, self.offset); }
};

struct Item {
    enum class Kind : std::uint8_t {
        data,         // The target's value.
        instruction,  // Complete in `bits`.
        reference,    // The instruction in `bits`, applied to the word at the target.
        literal,      // The instruction in `bits`, applied to a word that holds the target's value.
    };
    Kind kind = Kind::data;
    Word bits = 0;
    Target target;

    static Item data(Target value) { return {Kind::data, 0, value}; }
    static Item instruction(Word bits) { return {Kind::instruction, bits, {}}; }
    static Item reference(Word bits, Target address) { return {Kind::reference, bits, address}; }
    static Item literal(Word bits, Target value) { return {Kind::literal, bits, value}; }

    bool operator==(const Item&) const = default;
    static auto fields(auto& self) { return std::tie(self.kind, self.bits, self.target); }
};

// The unit that the linker keeps or drops: one function or one variable.
struct Section {
    enum class Kind : std::uint8_t { code, interrupt_handler, data, page_zero };
    std::string name;
    Kind kind = Kind::code;
    bool even = false;
    std::vector<Item> items;
    int zeros = 0;  // Words after the items. A section of nothing else takes no room in the boot file.
    std::vector<debug::Line> lines;
    debug::Function function;
    std::shared_ptr<const ir::Function> optimized;  // What the compiler made the code from. No file keeps it.

    bool is_code() const { return kind == Kind::code || kind == Kind::interrupt_handler; }
    int size() const { return static_cast<int>(items.size()) + zeros; }
    static auto fields(auto& self) {
        return std::tie(self.name, self.kind, self.even, self.items, self.zeros, self.lines, self.function);
    }
};

struct Symbol {
    std::string name;
    bool is_global = true;
    int section = -1;  // Negative if another object must define it.
    int item = 0;
    static auto fields(auto& self) { return std::tie(self.name, self.is_global, self.section, self.item); }
};

struct Object {
    std::string name;
    std::vector<Section> sections;
    std::vector<Symbol> symbols;
    std::vector<debug::SourceFile> files;
    std::vector<debug::Type> types{1};  // Type 0 is void.
    std::vector<debug::Global> globals;
    std::vector<std::string> warnings;  // About its source. No file keeps them.
    static auto fields(auto& self) {
        return std::tie(self.name, self.sections, self.symbols, self.files, self.types, self.globals);
    }
};

// An object file holds any number of objects.
std::string encode_objects(const std::vector<Object>& objects);
std::vector<Object> decode_objects(std::string_view bytes, std::string_view name);

}  // namespace alto::toolchain
