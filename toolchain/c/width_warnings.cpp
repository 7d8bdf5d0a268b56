// Constants that show that their author took int to be wider than it is. C allows them, so they only bring a warning.
#include "toolchain/c/checker.hpp"

namespace alto::toolchain::c {
namespace {

constexpr std::size_t most_warnings = 10;

bool is_beyond(const Expression& constant, const Type& type) {
    return constant.is_number() && constant.type->is_long() && type.is_integer() && !type.is_long() &&
           type.kind != Type::Kind::boolean && type.wrap(constant.value) != constant.value;
}

// Unsigned sums are often meant to wrap, and a shift to reach the sign.
bool overflows(Operator operation, std::int64_t exact, const Type& type) {
    if (type.is_long() || type.wrap(exact) == exact) return false;
    if (operation == Operator::shift_left) return type.is_signed() && (exact > UINT16_MAX || exact < 0);
    return operation == Operator::multiply || type.is_signed();
}

}  // namespace

void Checker::warn(Position at, std::string_view message) {
    if (unit_.warnings.size() < most_warnings)
        unit_.warnings.emplace_back(unit_.source.error(at, fmt::format("warning: {}", message)).what());
}

void Checker::warn_if_cut(Node source, const Type& type) {
    if (is_beyond(*source, type) && (source->value > 0 || source->value < INT16_MIN))
        warn(source->position, fmt::format("{} becomes {}, since '{}' has 16 bits; use a long", source->value,
                                           type.wrap(source->value), spelling(type)));
}

void Checker::warn_if_too_narrow(Position at, Operator operation, Node left, Node right, const Type& worked_in) {
    for (const auto& [constant, other] : {std::pair(left, right), std::pair(right, left)}) {
        if (is_comparison(operation) && !other->is_number() && is_beyond(*constant, *other->type))
            return warn(at, fmt::format("'{}' has 16 bits, and is never {}; use a long", spelling(*other->type),
                                        constant->value));
    }
    if (!right->is_number() || is_comparison(operation)) return;
    const int width = 16 * worked_in.size();
    if (is_shift(operation) && (right->value < 0 || right->value >= width))
        return warn(at, fmt::format("this shifts by {}, since '{}' has {} bits", right->value & (width - 1),
                                    spelling(worked_in), width));
    if (!left->is_number()) return;
    const auto exact = fold(operation, worked_in.wrap(left->value), worked_in.wrap(right->value), worked_in);
    if (exact && overflows(operation, *exact, worked_in))
        warn(at, fmt::format("this gives {}, not {}, since '{}' has 16 bits; make the left side a long",
                             worked_in.wrap(*exact), *exact, spelling(worked_in)));
}

}  // namespace alto::toolchain::c
