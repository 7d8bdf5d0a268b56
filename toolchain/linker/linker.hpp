#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "toolchain/object/object.hpp"

namespace alto::toolchain {

struct Program {
    std::vector<Word> memory;  // From address 0 to the last word that must be loaded.
    debug::Info debug;

    struct Extent {
        std::string name;
        int address = 0;
        int size = 0;
    };
    std::vector<Extent> sections;  // In order of address.
    int stack_words = 0;           // The most that any chain of calls needs, counting a recursion once.
    int free_words = 0;            // Between the last variable and that much stack.
};

// What each symbol of the linked objects stands for, unless its definition was left out.
struct Meaning {
    Word address = 0;                // As a pointer has it, so that of a wrapper if there is one.
    const Object* object = nullptr;  // Both are null for a name that the linker defines.
    const Symbol* definition = nullptr;
};
using Meanings = std::unordered_map<const Symbol*, Meaning>;

// Keeps what `__start` and `__parameters` lead to. A name that `objects` define hides the same name in `library`,
// but the library goes on using its own if the two are of different kinds, as names that clash by chance are.
// Throws Error for a name that is missing or defined twice, and for a program that does not fit.
Program link(std::span<const Object> objects, std::span<const Object> library, Meanings* meanings = nullptr);

// Every section with its address and size, and its code beside the source lines.
std::string listing(const Program& program);

}  // namespace alto::toolchain
