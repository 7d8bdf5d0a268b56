#include "emulator/engine/native/liveness.hpp"

namespace alto::native {

// An exit works out a chain of first operands in one register, so all else must be ready for it.
void Liveness::for_exit_operands(const Exit& exit, const auto& visit) const {
    const auto visit_chain = [&](Operand link) {
        while (!link.is_constant() && !on_main_path(link.node) && is_arithmetic(trace_.nodes[link.node].operation)) {
            visit(trace_.nodes[link.node].b);
            link = trace_.nodes[link.node].a;
        }
        visit(link);
    };
    for (const Store& store : exit.stores) visit_chain(store.value);
    visit_chain(exit.argument);
    visit_chain(exit.now);
}

Liveness::Liveness(const Trace& trace) : trace_(trace), needed_(trace.nodes.size()), last_use_(trace.nodes.size(), -1) {
    const auto end = static_cast<std::int32_t>(trace.nodes.size());
    for (std::int32_t number = 0; number < end; ++number) {
        if (has_effect(trace.nodes[number].operation)) require({number});
    }
    for (const Exit& exit : trace.exits) for_exit_operands(exit, [&](const Operand& operand) { require(operand); });

    for (std::int32_t number = 0; number < end; ++number) {
        if (!on_main_path(number)) continue;
        const Node& node = trace.nodes[number];
        for (const Operand* operand : {&node.a, &node.b, &node.c}) use(*operand, number);
        if (is_guard(node.operation))
            for_exit_operands(trace.exits[node.exit], [&](const Operand& operand) { use(operand, number); });
    }
    for_exit_operands(trace.exits.back(), [&](const Operand& operand) { use(operand, end); });
}

void Liveness::require(const Operand& operand) {
    if (operand.is_constant() || on_main_path(operand.node)) return;
    needed_[operand.node] = 1;
    const Node& node = trace_.nodes[operand.node];
    require(node.a);
    require(node.b);
    require(node.c);
}

void Liveness::use(const Operand& operand, std::int32_t user) {
    if (!operand.is_constant()) last_use_[operand.node] = user;
}

}  // namespace alto::native
