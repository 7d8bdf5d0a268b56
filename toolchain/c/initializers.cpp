#include <algorithm>

#include "toolchain/c/parser.hpp"

namespace alto::toolchain::c {
namespace {

bool is_text_for(const Type& type, const Expression& value) {
    return type.is_array() && type.target->is_integer() && !type.target->is_long() &&
           value.kind == Expression::Kind::variable && value.variable->is_string;
}

int element_count(const Type& type) {
    if (type.is_array()) return type.length < 0 ? largest_object : type.length;
    const auto& members = type.record->members;
    return static_cast<int>(members.size()) - (members.back().type->is_complete() ? 0 : 1);
}

}  // namespace

void Parser::initialize(Variable& variable) {
    if (!variable.type->is_array()) require_size(variable);
    variable.has_initializer = true;
    const int length =
        at("{") ? braced_list(variable.type, 0, variable) : unbraced(variable.type, 0, assignment(), variable);
    if (!variable.type->is_complete()) variable.type = sized_array(variable.type->target, length, variable.position);
}

void Parser::add_initializer(Variable& variable, int offset, Node value) {
    if (variable.is_static() && !static_value(*value).is_known)
        check_.fail(value->position, "a static object needs a constant here");
    variable.initializers.push_back({offset, value});
}

// Returns the number of elements that a string gives.
int Parser::unbraced(const Type* type, int offset, Node value, Variable& variable) {
    if (!is_text_for(*type, *value)) {
        if (type->is_array()) check_.fail(value->position, "an array is initialised by a list in braces");
        add_initializer(variable, offset, check_.converted(value, type));
        return 1;
    }
    const int length = value->type->length;
    if (length - 1 > element_count(*type))
        check_.fail(value->position, "the string is too long for '{}'", spelling(*type));
    for (const Initializer& character : value->variable->initializers) {
        if (character.offset < element_count(*type))
            variable.initializers.push_back({offset + character.offset, character.value});
    }
    return length;
}

Parser::Level Parser::child_of(const Level& level) const {
    const Type& type = *level.type;
    if (level.index < 0 || level.index >= element_count(type))
        check_.fail(here(), "there is no room for this in '{}'", spelling(type));
    if (type.is_array()) {
        if (std::int64_t{level.index} * type.target->size() > largest_object)
            check_.fail(here(), "the array is larger than the Alto's memory");
        return {type.target, level.offset + level.index * type.target->size()};
    }
    const Member& member = type.record->members[level.index];
    return {member.type, level.offset + member.offset};
}

// designation = ("[" constant "]" | "." name)+ "="
void Parser::designation(std::vector<Level>& path) {
    path.resize(1);
    for (bool is_first = true; at("[") || at("."); is_first = false) {
        if (!is_first) path.push_back(child_of(path.back()));
        Level& level = path.back();
        if (at("[") ? !level.type->is_array() : !level.type->is_record())
            check_.fail(here(), "'{}' has no such part", spelling(*level.type));
        if (take().text == "[") {
            level.index = static_cast<int>(std::clamp<std::int64_t>(integer_constant(), -1, largest_object));
            expect("]");
        } else {
            const Token& name = expect_name();
            const auto& indexes = level.type->record->member_indexes;
            if (!indexes.contains(name.text))
                check_.fail(name.position, "'{}' has no member '{}'", spelling(*level.type), name.text);
            level.index = indexes.at(name.text);
        }
    }
    expect("=");
}

// Where braces are left out, the path goes down to the first thing that the value can initialise.
void Parser::element(std::vector<Level>& path, Variable& variable) {
    Level child = child_of(path.back());
    if (at("{")) {
        // Braces initialise the whole of their object, whatever was said of it before.
        const auto is_inside = [&](const Initializer& old) {
            return old.offset >= child.offset && old.offset < child.offset + child.type->size();
        };
        if (child.offset < initialized_extent_) std::erase_if(variable.initializers, is_inside);
        braced_list(child.type, child.offset, variable);
    } else {
        const int extent = initialized_extent_;
        const Node value = assignment();
        initialized_extent_ = extent;
        while (!child.type->is_scalar() && !is_text_for(*child.type, *value) &&
               !(child.type->is_record() && compatible(*child.type, *value->type))) {
            path.push_back(child);
            child = child_of(child);
        }
        unbraced(child.type, child.offset, value, variable);
    }
    initialized_extent_ = std::max(initialized_extent_, child.offset + child.type->size());
}

// braced-list = "{" (designation? initializer ("," designation? initializer)* ","?)? "}"
// Returns one more than the highest index used.
int Parser::braced_list(const Type* type, int offset, Variable& variable) {
    const Nesting nesting(*this);
    expect("{");
    if (variable.initializers.empty()) initialized_extent_ = 0;
    int length = 0;
    if (type->is_scalar() ||
        (type->is_array() && type->target->is_integer() && peek().kind == Token::Kind::string && peek(1).text != "[")) {
        length = at("{") ? braced_list(type, offset, variable) : unbraced(type, offset, assignment(), variable);
        accept(",");
        expect("}");
        return length;
    }
    std::vector<Level> path{{type, offset}};
    while (!at("}")) {
        if (at("[") || at(".")) designation(path);
        element(path, variable);
        length = std::max(length, path.front().index + 1);
        for (;; path.pop_back()) {
            Level& level = path.back();
            const bool is_union = level.type->is_record() && level.type->record->is_union();
            level.index = is_union ? element_count(*level.type) : level.index + 1;
            if (level.index < element_count(*level.type) || path.size() == 1) break;
        }
        if (!accept(",")) break;
    }
    expect("}");
    if (length == 0 && !type->is_complete()) check_.fail(previous().position, "an array needs at least one element");
    return length;
}

}  // namespace alto::toolchain::c
