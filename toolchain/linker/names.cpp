#include <algorithm>

#include "support/error.hpp"
#include "toolchain/linker/piece.hpp"
#include "toolchain/object/memory_map.hpp"

namespace alto::toolchain::linker {
namespace {

// The words of a C function's result, then of each parameter.
std::vector<int> shape_of(const Object& object, const debug::Function& function) {
    std::vector<int> words{object.types[function.result_type].size};
    for (const debug::Local& local : function.locals) {
        if (local.is_parameter) words.push_back(object.types[local.type].size);
    }
    return words;
}

// Whether one could stand in for the other. Assembly does not say what it takes, so it is trusted.
bool are_alike(const Definition& one, const Definition& other) {
    const Section& left = one.section();
    const Section& right = other.section();
    if (left.is_code() != right.is_code()) return false;
    if (!left.is_code()) return left.size() >= right.size();
    constexpr auto compiled = debug::Function::Kind::compiled;
    return left.function.kind != compiled || right.function.kind != compiled ||
           shape_of(*one.object, left.function) == shape_of(*other.object, right.function);
}

}  // namespace

Globals::Globals(std::span<const Object> objects, std::span<const Object> library)
    : library_(library), in_program_(table_of(objects)), in_library_(table_of(library)) {}

Globals::Table Globals::table_of(std::span<const Object> objects) {
    Table table;
    for (const Object& object : objects) {
        for (const Symbol& symbol : object.symbols) {
            if (!symbol.is_global || symbol.section < 0) continue;
            const auto [first, is_new] = table.emplace(symbol.name, Definition{&object, &symbol});
            if (!is_new)
                throw Error("{}: '{}' is also defined in {}; make one of them static or extern", object.name,
                            symbol.name, first->second.object->name);
        }
    }
    return table;
}

const Definition* Globals::find(std::string_view name, const Object* user) const {
    const auto own = in_program_.find(name);
    const auto provided = in_library_.find(name);
    if (provided == in_library_.end()) return own == in_program_.end() ? nullptr : &own->second;
    if (own == in_program_.end()) return &provided->second;
    const bool library_asks = std::ranges::any_of(library_, [&](const Object& object) { return &object == user; });
    return library_asks && !are_alike(own->second, provided->second) ? &provided->second : &own->second;
}

std::optional<Address> built_in_address(std::string_view name) {
    if (name == "__sp") return Address::number(memory_map::stack_pointer);
    if (name == "__zeroed_start") return Address{Address::zeroed_start};
    if (name == "__zeroed_end") return Address{Address::zeroed_end};
    if (name == "__free_end") return Address{Address::free_end};
    return std::nullopt;
}

}  // namespace alto::toolchain::linker
