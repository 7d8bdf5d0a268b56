#include "emulator/engine/native/steps.hpp"

#include <bit>
#include <cstring>
#include <tuple>

namespace alto::native {
namespace {

constexpr std::size_t plain_kinds = static_cast<std::size_t>(StepKind::call);

Number first(const Step& step, const Number* slots) { return slots[step.a] + step.a_plus; }
Number second(const Step& step, const Number* slots) { return slots[step.b] + step.b_plus; }
Run& run_in(const Number* slots) { return *std::bit_cast<Run*>(slots[slot_of(Base::run)]); }

template <StepKind Kind>
constexpr Number compute(Number a, Number b) {
    if (Kind == StepKind::add) return a + b;
    if (Kind == StepKind::subtract) return a - b;
    if (Kind == StepKind::bit_and) return a & b;
    if (Kind == StepKind::bit_or) return a | b;
    if (Kind == StepKind::bit_xor) return a ^ b;
    if (Kind == StepKind::shift_left) return a << b;
    if (Kind == StepKind::shift_right) return a >> b;
    if (Kind == StepKind::maximum) return maximum(a, b);
    if (Kind == StepKind::equal || Kind == StepKind::leave_if_equal) return is_zero(a ^ b);
    if (Kind == StepKind::leave_if_not_equal) return a ^ b;
    return Kind == StepKind::leave_if_not_less ? is_less(a, b) ^ 1 : is_less(a, b);
}

// Returns whether a guard leaves.
template <StepKind Kind>
[[gnu::always_inline]] inline bool perform(const Step& step, Number* slots) {
    if constexpr (Kind < StepKind::load_byte) {
        const Number b =
            Kind == StepKind::shift_left || Kind == StepKind::shift_right ? step.b_plus : second(step, slots);
        slots[step.to] = compute<Kind>(first(step, slots), b) & step.mask;
    } else if constexpr (Kind < StepKind::leave_if_equal) {
        using Sizes = std::tuple<std::uint8_t, std::uint16_t, std::uint32_t, Number>;
        std::tuple_element_t<(static_cast<int>(Kind) - static_cast<int>(StepKind::load_byte)) % 4, Sizes> value{};
        auto* place = std::bit_cast<std::byte*>(slots[step.base] + slots[step.a] * Number{sizeof value} + step.a_plus);
        if constexpr (Kind < StepKind::store_byte) {
            std::memcpy(&value, place, sizeof value);
            slots[step.to] = Number{value} & step.mask;
        } else {
            value = static_cast<decltype(value)>(second(step, slots));
            std::memcpy(place, &value, sizeof value);
        }
    } else {
        return compute<Kind>(first(step, slots), second(step, slots)) != 0;
    }
    return false;
}

// These calls become jumps. If they did not, a trace is still short enough for the stack.
[[gnu::always_inline]] inline const Step* go_on(const Step* step, Number* slots) { return step->action(step, slots); }

template <StepKind First, StepKind... Rest>
[[gnu::always_inline]] inline const Step* take_steps(const Step* step, Number* slots) {
    if (perform<First>(*step, slots)) [[unlikely]]
        return go_on(step + step->mask, slots);
    if constexpr (sizeof...(Rest) == 0) {
        return go_on(step + 1, slots);
    } else {
        return take_steps<Rest...>(step + 1, slots);
    }
}

const Step* call(const Step* step, Number* slots) {
    slots[step->to] = step[1].helper(run_in(slots), first(step[1], slots), first(*step, slots), second(*step, slots));
    return go_on(step + 2, slots);
}

const Step* jump(const Step* step, Number* slots) {
    slots[time_slot] = first(*step, slots);
    return step + step->mask;
}

const Step* route(const Step* step, Number* slots) {
    const Number argument = second(*step, slots);
    jump(step, slots);
    return reinterpret_cast<const Step*>(step[1].router(run_in(slots), slots[time_slot], argument));
}

const Step* by_ir(const Step* step, Number* slots) {
    const std::uint32_t target = step[1].ir_table[second(*step, slots)];
    const Step* unknown = jump(step, slots);
    return target == 0 ? unknown : reinterpret_cast<const Step*>(run_in(slots).code + target);
}

const Step* doubt(const Step* step, Number* slots) {
    const Step* target = jump(step, slots);
    return (*step[1].credit -= 2) < 0 ? step + 3 : target;
}

template <std::size_t... Numbers>
constexpr auto single_actions(std::index_sequence<Numbers...> /*kinds*/) {
    return std::array<Step::Action, plain_kinds + 5>{take_steps<StepKind{Numbers}>..., call, route, by_ir, doubt, jump};
}

template <std::size_t... Numbers>
constexpr auto pair_actions(std::index_sequence<Numbers...> /*pairs*/) {
    return std::array<Step::Action, sizeof...(Numbers)>{
        take_steps<StepKind{Numbers / plain_kinds}, StepKind{Numbers % plain_kinds}>...};
}

}  // namespace

void choose_actions(std::span<Step> steps) {
    static constexpr auto singles = single_actions(std::make_index_sequence<plain_kinds>());
    static constexpr auto pairs = pair_actions(std::make_index_sequence<plain_kinds * plain_kinds>());
    const auto kind_at = [&](std::size_t number) { return static_cast<std::size_t>(steps[number].kind); };
    for (std::size_t number = 0; number < steps.size();) {
        const std::size_t kind = kind_at(number);
        const bool fuses = kind < plain_kinds && kind_at(number + 1) < plain_kinds;
        steps[number].action = fuses ? pairs[kind * plain_kinds + kind_at(number + 1)] : singles[kind];
        number += fuses || kind >= plain_kinds ? 2 : 1;
    }
}

}  // namespace alto::native
