#include "toolchain/c/checker.hpp"

#include <algorithm>

namespace alto::toolchain::c {
namespace {

using Kind = Expression::Kind;
using Node = Checker::Node;

bool is_place(Node node) {
    if (node->kind == Kind::member) return is_place(node->left);
    return node->kind == Kind::variable || node->kind == Kind::compound_literal || node->kind == Kind::dereference;
}

bool is_null(Node node) {
    return node->is_number() && node->value == 0 && (node->type->is_integer() || node->type->target->is_void());
}

// Pointers to the signed and unsigned forms of a type mix freely, as they do in GCC.
bool pointers_mix(const Type& left, const Type& right) {
    const auto rank = [](const Type& type) {
        return type.kind == Type::Kind::byte ? Type::Kind::plain_char : type.kind;
    };
    if (left.is_array() && right.is_array() && left.length == right.length)
        return pointers_mix(*left.target, *right.target);
    return left.is_void() || right.is_void() || compatible(left, right) ||
           (left.is_integer() && rank(left) == rank(right));
}

bool loses_const(const Type& from, const Type& to) {
    if (from.is_array() && to.is_array()) return loses_const(*from.target, *to.target);
    return from.qualifiers.is_const && !to.qualifiers.is_const;
}

std::string_view remedy_for_mismatch(Node source, const Type& wanted) {
    const Type& found = *source->type;
    const Variable* named = variable_behind(source);
    if (named != nullptr && named->is_string && wanted.is_integer()) return "; one character goes in single quotes";
    if (named != nullptr && named->type->is_function() && !wanted.is_pointer()) return "; call it with '()'";
    if (wanted.is_pointer() && is_place(source) && compatible(*wanted.target, found)) return "; is an '&' missing?";
    if (found.is_pointer() && compatible(wanted, *found.target)) return "; is a '*' missing?";
    if (found.is_pointer() && found.target->is_array() && wanted.is_pointer() && wanted.target->is_pointer())
        return "; an array of arrays holds no pointers";
    return wanted.is_scalar() && found.is_scalar() ? "; cast it if that is meant" : "";
}

}  // namespace

const Variable* variable_behind(Node pointer) {
    while (pointer->kind == Kind::cast) pointer = pointer->left;
    return pointer->kind == Kind::address ? pointer->left->variable : nullptr;
}

Node Checker::make(Expression expression) {
    for (const Node child : {expression.left, expression.right, expression.condition}) {
        if (child != nullptr) expression.depth = std::max(expression.depth, child->depth + 1);
    }
    for (const Node child : expression.arguments) expression.depth = std::max(expression.depth, child->depth + 1);
    if (expression.depth > deepest_nesting)
        fail(expression.position, "the expression is more than {} operators deep; split it", deepest_nesting);
    return &unit_.expressions.emplace_back(std::move(expression));
}

Node Checker::number(Position at, std::int64_t value, const Type* type) {
    return make({.type = type, .position = at, .value = type->wrap(value)});
}

Node Checker::variable(Position at, const Variable* variable, Kind kind) {
    return make({.kind = kind, .type = variable->type, .position = at, .variable = variable});
}

Node Checker::variadic_start(Position at) {
    return make({.kind = Kind::variadic_start, .type = types_.pointer_to(types_.int_type()), .position = at});
}

Node Checker::value(Node operand) {
    const Type* type = operand->type;
    if (type->is_record() && !type->is_complete()) fail(operand->position, "'{}' is not defined yet", spelling(*type));
    if (!type->is_array() && !type->is_function()) return operand;
    const Type* pointer = types_.pointer_to(type->is_array() ? type->target : type);
    return make({.kind = Kind::address, .type = pointer, .position = operand->position, .left = operand});
}

Node Checker::truth(Node operand) {
    operand = value(operand);
    if (!operand->type->is_scalar()) fail(operand->position, "'{}' cannot be true or false", spelling(*operand->type));
    return operand;
}

Node Checker::promoted_integer(Node operand) {
    if (!operand->type->is_integer())
        fail(operand->position, "expected an integer, not '{}'", spelling(*operand->type));
    return convert(operand, types_.promoted(operand->type));
}

Node Checker::convert(Node operand, const Type* type) {
    return types_.unqualified(operand->type) == types_.unqualified(type) ? operand
                                                                         : cast(operand->position, operand, type);
}

Node Checker::cast(Position at, Node operand, const Type* type) {
    operand = value(operand);
    type = types_.unqualified(type);
    if (!type->is_void() && (!type->is_scalar() || !operand->type->is_scalar()))
        fail(at, "'{}' cannot be cast to '{}'", spelling(*operand->type), spelling(*type));
    const Node node = make({.kind = Kind::cast, .type = type, .position = at, .left = operand});
    // An address that is a number, as in offsetof, makes an integer constant.
    if (operand->is_number() || (operand->type->is_pointer() && type->is_integer())) {
        const StaticValue known = static_value(*node);
        if (known.is_known && known.base == nullptr) return number(at, known.number, type);
    }
    return node;
}

Node Checker::converted(Node source, const Type* type) {
    source = value(source);
    const Type& from = *source->type;
    warn_if_cut(source, *type);
    if (type->is_record() && compatible(*type, from)) return source;
    if (type->is_integer() && (from.is_integer() || (type->kind == Type::Kind::boolean && from.is_pointer())))
        return convert(source, type);
    if (type->is_pointer() && is_null(source)) return convert(source, type);
    if (type->is_pointer() && from.is_pointer() && pointers_mix(*type->target, *from.target)) {
        if (loses_const(*from.target, *type->target))
            fail(source->position, "'{}' would lose its const as '{}'", spelling(from), spelling(*type));
        return convert(source, type);
    }
    fail(source->position, "expected '{}', not '{}'{}", spelling(*type), spelling(from),
         remedy_for_mismatch(source, *type));
}

Node Checker::member(const Token& name, Node record) {
    const Type& type = *record->type;
    if (!type.is_record())
        fail(name.position, "'{}' has no members{}", spelling(type), type.is_pointer() ? "; write '->'" : "");
    if (!type.is_complete()) fail(name.position, "'{}' is not defined yet", spelling(type));
    const auto index = type.record->member_indexes.find(name.text);
    if (index == type.record->member_indexes.end())
        fail(name.position, "'{}' has no member '{}'", spelling(type), name.text);
    const Member& found = type.record->members[index->second];
    return make({.kind = Kind::member,
                 .type = types_.with(found.type, type.qualifiers),
                 .position = name.position,
                 .left = record,
                 .member = &found});
}

Node Checker::dereference(Position at, Node pointer) {
    pointer = value(pointer);
    if (!pointer->type->is_pointer()) fail(at, "expected a pointer or an array, not '{}'", spelling(*pointer->type));
    return make({.kind = Kind::dereference, .type = pointer->type->target, .position = at, .left = pointer});
}

Node Checker::address(Position at, Node place) {
    if (!is_place(place)) fail(at, "this value has no address");
    return make({.kind = Kind::address, .type = types_.pointer_to(place->type), .position = at, .left = place});
}

Node Checker::unary(const Token& operation, Node operand) {
    const Position at = operation.position;
    if (operation.text == "!") {
        operand = truth(operand);
        if (operand->is_number()) return number(at, operand->value == 0, types_.int_type());
        return make({.kind = Kind::logical_not, .type = types_.int_type(), .position = at, .left = operand});
    }
    operand = promoted_integer(operand);
    const Type* type = types_.unqualified(operand->type);
    if (operation.text == "+") return cast(at, operand, type);
    const bool negates = operation.text == "-";
    if (operand->is_number()) return number(at, negates ? -operand->value : ~operand->value, type);
    return make({.kind = negates ? Kind::negate : Kind::complement, .type = type, .position = at, .left = operand});
}

Node Checker::size_of(Position at, const Type* type) {
    if (!type->is_complete()) fail(at, "'{}' has no size", spelling(*type));
    return number(at, type->size(), types_.int_type(true));
}

void Checker::bad_operands(Position at, Operator operation, Node left, Node right) const {
    fail(at, "'{}' does not apply to '{}' and '{}'", spelling(operation), spelling(*left->type),
         spelling(*right->type));
}

Node Checker::logical(Position at, Operator operation, Node left, Node right) {
    left = truth(left);
    right = truth(right);
    const bool deciding = operation == Operator::logical_or;
    if (left->is_number() && (left->value != 0) == deciding) return number(at, deciding, types_.int_type());
    if (left->is_number() && right->is_number()) return number(at, right->value != 0, types_.int_type());
    return make({.kind = Kind::binary,
                 .operation = operation,
                 .type = types_.int_type(),
                 .position = at,
                 .left = left,
                 .right = right});
}

Node Checker::binary(Position at, Operator operation, Node left, Node right) {
    if (operation >= Operator::logical_and) return logical(at, operation, left, right);
    left = value(left);
    right = value(right);
    if (left->type->is_pointer() || right->type->is_pointer()) return pointer_operation(at, operation, left, right);
    if (!left->type->is_integer() || !right->type->is_integer()) bad_operands(at, operation, left, right);
    const Type* worked_in = is_shift(operation) ? types_.promoted(left->type) : types_.common(left->type, right->type);
    warn_if_too_narrow(at, operation, left, right, *worked_in);
    left = convert(left, worked_in);
    right = convert(right, is_shift(operation) ? types_.int_type() : worked_in);
    const Type* type = is_comparison(operation) ? types_.int_type() : worked_in;
    if (left->is_number() && right->is_number()) {
        if (const auto result = fold(operation, left->value, right->value, *worked_in))
            return number(at, *result, type);
    }
    return make(
        {.kind = Kind::binary, .operation = operation, .type = type, .position = at, .left = left, .right = right});
}

void Checker::require_steppable(Position at, const Type& pointer) const {
    if (!pointer.target->is_complete()) fail(at, "'{}' points to something with no size", spelling(pointer));
}

const Type* Checker::common_pointer(Position at, Node left, Node right) {
    if (is_null(right) && left->type->is_pointer()) return types_.unqualified(left->type);
    if (is_null(left) && right->type->is_pointer()) return types_.unqualified(right->type);
    if (!left->type->is_pointer() || !right->type->is_pointer() ||
        !pointers_mix(*left->type->target, *right->type->target))
        fail(at, "'{}' and '{}' do not go together", spelling(*left->type), spelling(*right->type));
    const Type* first = left->type->target;
    const Type* second = right->type->target;
    return types_.pointer_to(types_.with(second->is_void() ? second : first, first->qualifiers | second->qualifiers));
}

Node Checker::pointer_operation(Position at, Operator operation, Node left, Node right) {
    if (operation == Operator::add && left->type->is_integer()) std::swap(left, right);
    const Type* type = types_.int_type();
    const bool is_step = (operation == Operator::add || operation == Operator::subtract) && right->type->is_integer();
    if (is_step) {
        require_steppable(at, *left->type);
        right = convert(right, types_.int_type(right->type->is_unsigned));
        type = types_.unqualified(left->type);
    } else if (is_comparison(operation) || (operation == Operator::subtract && left->type->is_pointer())) {
        const Type* common = common_pointer(at, left, right);
        if (operation == Operator::subtract) require_steppable(at, *common);
        left = convert(left, common);
        right = convert(right, common);
    } else {
        bad_operands(at, operation, left, right);
    }
    return make(
        {.kind = Kind::binary, .operation = operation, .type = type, .position = at, .left = left, .right = right});
}

Node Checker::conditional(Position at, Node condition, Node left, Node right) {
    condition = truth(condition);
    left = value(left);
    right = value(right);
    const Type* type = types_.unqualified(left->type);
    if (left->type->is_integer() && right->type->is_integer()) {
        type = types_.common(left->type, right->type);
    } else if (left->type->is_void() || right->type->is_void()) {
        type = types_.basic(Type::Kind::none);
    } else if (!type->is_record() || !compatible(*type, *right->type)) {
        type = common_pointer(at, left, right);
    }
    if (!type->is_record()) {
        left = convert(left, type);
        right = convert(right, type);
        if (condition->is_number()) return cast(at, condition->value != 0 ? left : right, type);
    }
    return make({.kind = Kind::conditional,
                 .type = type,
                 .position = at,
                 .left = left,
                 .right = right,
                 .condition = condition});
}

Node Checker::comma(Position at, Node left, Node right) {
    right = value(right);
    return make({.kind = Kind::comma,
                 .type = types_.unqualified(right->type),
                 .position = at,
                 .left = value(left),
                 .right = right});
}

void Checker::require_assignable(Position at, Node place) const {
    const Type& type = *place->type;
    if (type.is_array()) fail(at, "an array cannot be assigned to; use memcpy or strcpy");
    if (!is_place(place) || !type.is_complete()) fail(at, "this cannot be assigned to");
    if (type.qualifiers.is_const || (type.is_record() && type.record->has_const_member))
        fail(at, "this is const, and cannot be changed");
}

Node Checker::assign(Position at, Node place, Node source) {
    require_assignable(at, place);
    const Type* type = types_.unqualified(place->type);
    return make({.kind = Kind::assign, .type = type, .position = at, .left = place, .right = converted(source, type)});
}

Node Checker::update(Position at, Operator operation, Node place, Node operand, bool is_postfix) {
    require_assignable(at, place);
    if (!operand->type->is_integer()) bad_operands(at, operation, place, operand);
    const Node result = binary(at, operation, place, operand);
    return make({.kind = Kind::update,
                 .operation = operation,
                 .is_postfix = is_postfix,
                 .type = types_.unqualified(place->type),
                 .position = at,
                 .left = place,
                 .right = result->right,
                 .operation_type = result->type});
}

Node Checker::call(Position at, Node function, std::vector<Node> arguments) {
    function = value(function);
    if (!function->type->is_pointer() || !function->type->target->is_function())
        fail(at, "'{}' is not a function", spelling(*function->type));
    const Type& type = *function->type->target;
    const std::size_t named = type.parameters.size();
    if (type.has_prototype && (arguments.size() < named || (arguments.size() > named && !type.is_variadic))) {
        const Variable* callee = variable_behind(function);
        fail(at, "'{}' takes {}{} argument{}, not {}",
             spelling(type, std::string(callee == nullptr ? "" : callee->name)), type.is_variadic ? "at least " : "",
             named, named == 1 ? "" : "s", arguments.size());
    }
    if (type.target->is_record() && !type.target->is_complete())
        fail(at, "'{}' is not defined yet", spelling(*type.target));
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        Node& argument = arguments[index];
        argument = value(argument);
        if (argument->type->is_void()) fail(argument->position, "an argument cannot be void");
        argument = converted(argument, index < named ? type.parameters[index] : types_.promoted(argument->type));
    }
    check_format(function, arguments);
    return make({.kind = Kind::call,
                 .type = types_.unqualified(type.target),
                 .position = at,
                 .left = function,
                 .arguments = std::move(arguments)});
}

}  // namespace alto::toolchain::c
