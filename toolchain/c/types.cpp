#include "toolchain/c/types.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

namespace alto::toolchain::c {
namespace {

class Comparison {
public:
    bool compatible(const Type& left, const Type& right) {
        if (&left == &right) return true;
        if (left.kind != right.kind || left.is_unsigned != right.is_unsigned) return false;
        if (left.is_pointer()) return compatible_with_qualifiers(*left.target, *right.target);
        if (left.is_array())
            return (left.length < 0 || right.length < 0 || left.length == right.length) &&
                   compatible_with_qualifiers(*left.target, *right.target);
        if (left.is_function())
            return !functions_.emplace(&left, &right).second ||
                   (compatible(*left.target, *right.target) && compatible_parameters(left, right));
        return !left.is_record() || left.record == right.record;
    }

private:
    bool compatible_with_qualifiers(const Type& left, const Type& right) {
        return left.qualifiers == right.qualifiers && compatible(left, right);
    }

    bool compatible_parameters(const Type& left, const Type& right) {
        if (!left.has_prototype || !right.has_prototype) return !left.is_variadic && !right.is_variadic;
        return left.is_variadic == right.is_variadic &&
               std::ranges::equal(left.parameters, right.parameters,
                                  [this](const Type* a, const Type* b) { return compatible(*a, *b); });
    }

    // Each pair is compared once, since nested typedefs can double the work at each level.
    std::set<std::pair<const Type*, const Type*>> functions_;
};

std::string qualifier_words(Qualifiers qualifiers) {
    return std::string(qualifiers.is_const ? "const " : "") + (qualifiers.is_volatile ? "volatile " : "");
}

std::string base_name(const Type& type) {
    if (type.record != nullptr && !type.record->alias.empty()) return std::string(type.record->alias);
    if (type.record != nullptr)
        return fmt::format("{} {}", type.record->keyword, type.record->tag.empty() ? "{...}" : type.record->tag);
    constexpr std::array<std::string_view, 7> names{"void", "_Bool", "char", "char", "short", "int", "long"};
    const std::string name(names.at(static_cast<std::size_t>(type.kind)));
    if (type.is_unsigned && type.kind != Type::Kind::boolean) return "unsigned " + name;
    return type.kind == Type::Kind::byte ? "signed " + name : name;
}

std::string parameter_list(const Type& type) {
    constexpr std::size_t longest = 1000;  // Nested typedefs can double the text at each level.
    std::string list;
    for (const Type* parameter : type.parameters) {
        if (list.size() < longest) list += (list.empty() ? "" : ", ") + spelling(*parameter);
    }
    if (type.is_variadic) list += ", ...";
    return list.empty() && type.has_prototype ? "void" : list;
}

}  // namespace

bool Type::is_complete() const {
    if (is_array()) return length >= 0;
    return is_record() ? record->is_complete : is_scalar();
}

int Type::size() const {
    if (is_array()) return array_size;
    if (is_record()) return record->size;
    if (is_long()) return 2;
    return is_scalar() ? 1 : 0;
}

std::int64_t Type::wrap(std::int64_t value) const {
    if (kind == Kind::boolean) return value != 0;
    if (is_long())
        return is_unsigned ? std::int64_t{static_cast<std::uint32_t>(value)} : static_cast<std::int32_t>(value);
    return is_signed() ? std::int64_t{static_cast<std::int16_t>(value)} : static_cast<std::uint16_t>(value);
}

bool compatible(const Type& left, const Type& right) { return Comparison().compatible(left, right); }

std::string spelling(const Type& type, const std::string& name) {
    if (type.is_pointer()) {
        const std::string inner = fmt::format("*{}{}", qualifier_words(type.qualifiers), name);
        return spelling(*type.target,
                        type.target->is_array() || type.target->is_function() ? fmt::format("({})", inner) : inner);
    }
    if (type.is_array())
        return spelling(*type.target, name + (type.length < 0 ? "[]" : fmt::format("[{}]", type.length)));
    if (type.is_function()) return spelling(*type.target, name + "(" + parameter_list(type) + ")");
    return qualifier_words(type.qualifiers) + base_name(type) + (name.empty() ? "" : " ") + name;
}

const Type* Types::add(Type type) {
    if (type.target != nullptr) type.depth = type.target->depth + 1;
    for (const Type* parameter : type.parameters) type.depth = std::max(type.depth, parameter->depth + 1);
    return &types_.emplace_back(std::move(type));
}

Record* Types::new_record(std::string_view keyword, std::string_view tag) {
    return &records_.emplace_back(Record{keyword, tag});
}

const Type* Types::basic(Type::Kind kind, bool is_unsigned) {
    const Type*& type = basics_[static_cast<int>(kind) * 2 + is_unsigned];
    if (type == nullptr) type = add({kind, is_unsigned});
    return type;
}

const Type* Types::pointer_to(const Type* target) {
    const Type*& type = pointers_[target];
    if (type == nullptr) type = add({.kind = Type::Kind::pointer, .target = target});
    return type;
}

const Type* Types::array_of(const Type* element, int length) {
    return add({.kind = Type::Kind::array,
                .target = element,
                .length = length,
                .array_size = std::max(length, 0) * element->size()});
}

// Qualifying an array qualifies its elements.
const Type* Types::with(const Type* type, Qualifiers more) {
    if ((type->qualifiers | more) == type->qualifiers || type->is_function()) return type;
    if (type->is_array()) return array_of(with(type->target, more), type->length);
    Type copy = *type;
    copy.qualifiers = type->qualifiers | more;
    const Type* qualified = add(std::move(copy));
    unqualified_[qualified] = unqualified(type);
    return qualified;
}

const Type* Types::unqualified(const Type* type) {
    return type->qualifiers == Qualifiers{} ? type : unqualified_.at(type);
}

// Char and short are as wide as int, so their unsigned forms become unsigned int.
const Type* Types::promoted(const Type* type) {
    if (!type->is_integer() || type->is_long()) return unqualified(type);
    return int_type(type->is_unsigned && type->kind != Type::Kind::boolean);
}

const Type* Types::common(const Type* left, const Type* right) {
    left = promoted(left);
    right = promoted(right);
    if (left->is_long() != right->is_long()) return left->is_long() ? left : right;
    return left->is_unsigned ? left : right;
}

}  // namespace alto::toolchain::c
