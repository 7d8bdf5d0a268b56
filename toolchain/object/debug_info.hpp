#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "support/word.hpp"

// What a debugger needs to know of a program. Objects use the same records, with item numbers for addresses.
namespace alto::toolchain::debug {

struct SourceFile {
    std::string name;
    std::string text;  // Empty if the file, named by #line, could not be read.
    static auto fields(auto& self) { return std::tie(self.name, self.text); }
};

// Holds from `address` up to the next entry. Line 0 marks words that come from no source line.
struct Line {
    int address = 0;
    int file = 0;
    int line = 0;
    static auto fields(auto& self) { return std::tie(self.address, self.file, self.line); }
};

struct Member {
    std::string name;
    int type = 0;
    int value = 0;  // A member's offset in words, or an enumerator's value.
    static auto fields(auto& self) { return std::tie(self.name, self.type, self.value); }
};

struct Type {
    enum class Kind : std::uint8_t {
        none,
        signed_integer,
        unsigned_integer,
        enumeration,
        pointer,
        array,
        record,
        code
    };
    Kind kind = Kind::none;
    std::string name;  // As C spells it.
    int size = 0;      // In words. A long has its high word first.
    int target = 0;    // What a pointer points to, or an array holds.
    std::vector<Member> members;
    static auto fields(auto& self) { return std::tie(self.kind, self.name, self.size, self.target, self.members); }
};

// Where one word of a variable is while the program counter is in [from, to).
struct Place {
    // The linker turns `temp` and `frame` into `memory`.
    enum class Kind : std::uint8_t { accumulator, memory, temp, frame };
    int from = 0;
    int to = 0;
    int part = 0;
    Kind kind = Kind::memory;
    int where = 0;
    static auto fields(auto& self) { return std::tie(self.from, self.to, self.part, self.kind, self.where); }
};

struct Local {
    std::string name;
    int type = 0;
    bool is_parameter = false;
    int first_line = 0;  // Its scope.
    int last_line = 0;
    int stack_offset = -1;  // From the stack pointer; if negative, see `places`.
    std::vector<Place> places;
    static auto fields(auto& self) {
        return std::tie(self.name, self.type, self.is_parameter, self.first_line, self.last_line, self.stack_offset,
                        self.places);
    }
};

struct Span {
    int from = 0;
    int to = 0;
    static auto fields(auto& self) { return std::tie(self.from, self.to); }
};

struct Function {
    // The linker puts a wrapper around each function that must save its frame, and around each interrupt handler.
    enum class Kind : std::uint8_t { compiled, assembled, frame_saver, interrupt_entry };
    std::string name;
    Kind kind = Kind::assembled;
    Span code;
    int result_type = 0;
    int stack_words = 0;
    std::vector<Span> without_stack;  // Before its stack words are taken, and after they are given back.
    std::vector<Place> return_address;
    std::vector<Local> locals;
    Span saved;            // Wrappers: the page-zero words that they keep,
    int save_area = 0;     // and, for interrupts, where: four accumulators, the carry, then those words.
    int resume_point = 0;  // Wrappers: where the wrapped function returns to.
    static auto fields(auto& self) {
        return std::tie(self.name, self.kind, self.code, self.result_type, self.stack_words, self.without_stack,
                        self.return_address, self.locals, self.saved, self.save_area, self.resume_point);
    }
};

struct Global {
    std::string name;
    std::string function;  // For a static local, the function that declares it.
    int type = 0;
    int address = 0;  // In an object, its section.
    static auto fields(auto& self) { return std::tie(self.name, self.function, self.type, self.address); }
};

struct Label {
    std::string name;
    int address = 0;
    static auto fields(auto& self) { return std::tie(self.name, self.address); }
};

// Lines, functions and labels are in order of address.
struct Info {
    std::vector<SourceFile> files;
    std::vector<Type> types;
    std::vector<Line> lines;
    std::vector<Function> functions;
    std::vector<Global> globals;
    std::vector<Label> labels;

    const Line* line_at(Word address) const;
    const Function* function_at(Word address) const;
    const Label* label(std::string_view name) const;

    // Where each run of code for a line begins. `file` may leave out folders.
    std::vector<Word> addresses_of(std::string_view file, int line) const;

    static auto fields(auto& self) {
        return std::tie(self.files, self.types, self.lines, self.functions, self.globals, self.labels);
    }
};

std::string encode(const Info& info);

// Throws Error, under `name`, if the bytes are something else or damaged.
Info decode(std::string_view bytes, std::string_view name);

}  // namespace alto::toolchain::debug
