#pragma once

#include <map>
#include <unordered_map>

#include "toolchain/lowering/compiler.hpp"

namespace alto::toolchain::lowering {

// Builds the object for one file: its external definitions, and whatever they lead to.
class UnitBuilder {
public:
    UnitBuilder(const c::TranslationUnit& unit, Optimization optimization) : unit_(unit), optimization_(optimization) {}

    Object build();

    bool optimizes() const { return optimization_ == Optimization::full; }
    int symbol(const c::Variable& variable);
    int runtime_symbol(std::string_view name);
    int file(int source_file);
    int type(const c::Type& type);

private:
    int new_symbol(Symbol symbol);
    void define(const c::Variable& variable, int symbol);
    Section data_section(const c::Variable& variable);
    debug::Type describe(const c::Type& described);

    const c::TranslationUnit& unit_;
    Optimization optimization_;
    Object object_;
    std::size_t data_words_ = 0;
    std::vector<std::pair<const c::Variable*, int>> wanted_;
    std::unordered_map<const c::Variable*, int> symbols_;
    std::unordered_map<std::string_view, int> runtime_symbols_;
    std::map<std::vector<std::int64_t>, int> strings_;
    std::unordered_map<int, int> files_;
    std::unordered_map<const c::Type*, int> types_;
    std::vector<const c::Type*> undescribed_;
};

}  // namespace alto::toolchain::lowering
