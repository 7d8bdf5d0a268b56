#include "toolchain/lowering/unit_builder.hpp"

#include <algorithm>

#include "support/error.hpp"
#include "toolchain/codegen/codegen.hpp"
#include "toolchain/ir/passes.hpp"
#include "toolchain/lowering/function_builder.hpp"

namespace alto::toolchain {

Object compile(const c::TranslationUnit& unit, Optimization optimization) {
    return lowering::UnitBuilder(unit, optimization).build();
}

namespace lowering {
namespace {

constexpr std::size_t most_data_words = 64 * 0200000;

bool is_exported(const c::Variable& variable) {
    return variable.storage == c::Variable::Storage::external && !(variable.is_only_inline && variable.is_defined);
}

}  // namespace

Object UnitBuilder::build() {
    object_.name = unit_.source.name();
    object_.warnings = unit_.warnings;
    for (const c::Variable* variable : unit_.statics) {
        if (variable->is_defined && is_exported(*variable)) symbol(*variable);
    }
    for (std::size_t next = 0; next != wanted_.size();) {
        const auto [variable, index] = wanted_[next++];
        define(*variable, index);
    }
    while (object_.types.size() <= undescribed_.size())
        object_.types.push_back(describe(*undescribed_[object_.types.size() - 1]));
    return std::move(object_);
}

int UnitBuilder::new_symbol(Symbol symbol) {
    object_.symbols.push_back(std::move(symbol));
    return static_cast<int>(object_.symbols.size()) - 1;
}

int UnitBuilder::symbol(const c::Variable& variable) {
    if (const auto found = symbols_.find(&variable); found != symbols_.end()) return found->second;
    std::string name(variable.name);
    if (variable.is_string) {
        std::vector<std::int64_t> text;
        std::ranges::transform(variable.initializers, std::back_inserter(text),
                               [](const auto& one) { return one.value->value; });
        const auto [entry, is_new] = strings_.emplace(std::move(text), object_.symbols.size());
        if (!is_new) return entry->second;
    }
    if (name.empty()) name = fmt::format("{}.{}", variable.is_string ? "string" : "literal", variable.position.line);
    const int index = symbols_[&variable] = new_symbol({name, is_exported(variable) || !variable.is_defined});
    if (variable.is_defined) wanted_.emplace_back(&variable, index);
    return index;
}

int UnitBuilder::runtime_symbol(std::string_view name) {
    const auto [entry, is_new] = runtime_symbols_.try_emplace(name);
    if (is_new) entry->second = new_symbol({std::string(name)});
    return entry->second;
}

int UnitBuilder::file(int source_file) {
    const auto [entry, is_new] = files_.emplace(source_file, object_.files.size());
    if (is_new) object_.files.push_back({unit_.source.files()[source_file], unit_.source.original(source_file)});
    return entry->second;
}

int UnitBuilder::type(const c::Type& type) {
    if (type.is_void()) return 0;
    const auto [entry, is_new] = types_.emplace(&type, undescribed_.size() + 1);
    if (is_new) undescribed_.push_back(&type);
    return entry->second;
}

debug::Type UnitBuilder::describe(const c::Type& described) {
    using Kind = debug::Type::Kind;
    debug::Type result{described.is_unsigned ? Kind::unsigned_integer : Kind::signed_integer, c::spelling(described),
                       described.size()};
    if (described.is_pointer()) result.kind = Kind::pointer;
    if (described.is_array()) result.kind = Kind::array;
    if (described.is_function()) result.kind = Kind::code;
    if (described.target != nullptr) result.target = type(*described.target);
    if (described.record == nullptr) return result;
    result.kind = described.is_record() ? Kind::record : Kind::enumeration;
    for (const c::Member& member : described.record->members)
        result.members.push_back({std::string(member.name), type(*member.type), member.offset});
    return result;
}

Section UnitBuilder::data_section(const c::Variable& variable) {
    Section section{.kind = Section::Kind::data, .even = !variable.type->is_scalar() && !variable.is_string};
    auto& items = section.items;
    for (const c::Initializer& initializer : variable.initializers) {
        const c::StaticValue value = c::static_value(*initializer.value);
        const int last = initializer.offset + initializer.value->type->size() - 1;
        items.resize(std::max<std::size_t>(items.size(), last + 1));
        items[initializer.offset] = Item::data(Target::number(word(value.number >> 16)));
        items[last] = Item::data(value.base == nullptr ? Target::number(word(value.number))
                                                       : Target::symbol(symbol(*value.base), word(value.number)));
    }
    while (!items.empty() && items.back() == Item{}) items.pop_back();
    section.zeros = variable.type->size() - static_cast<int>(items.size());
    return section;
}

void UnitBuilder::define(const c::Variable& variable, int symbol) {
    const int index = static_cast<int>(object_.sections.size());
    Section section;
    if (variable.type->is_function()) {
        ir::Function function = FunctionBuilder(*this, variable).build();
        ir::optimize(function);
        section = generate_code(function);
        section.optimized = std::make_shared<const ir::Function>(std::move(function));
        section.function.result_type = type(*variable.type->target);
        if (variable.is_interrupt_handler) section.kind = Section::Kind::interrupt_handler;
    } else {
        section = data_section(variable);
        data_words_ += section.items.capacity();
        if (data_words_ > most_data_words)
            throw Error("{}: the file holds far more than the Alto's memory", object_.name);
        if (!variable.name.empty())
            object_.globals.push_back({std::string(variable.name),
                                       std::string(variable.owner == nullptr ? "" : variable.owner->name),
                                       type(*variable.type), index});
    }
    section.name = object_.symbols[symbol].name;
    object_.symbols[symbol].section = index;
    object_.sections.push_back(std::move(section));
}

}  // namespace lowering
}  // namespace alto::toolchain
