#include "toolchain/host/function_writer.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "toolchain/ir/flow.hpp"
#include "toolchain/object/memory_map.hpp"

namespace alto::toolchain::host {
namespace {

using ir::Condition;
using ir::Op;

// In these formats {0} to {3} are the operands, {4} is the amount and {5} the condition.
std::string_view format_of(Condition condition) {
    switch (ir::family(condition)) {
        case Condition::equal: return "{0} == {1}";
        case Condition::less: return "SIGNED({0}) < SIGNED({1})";
        case Condition::below: return "{0} < {1}";
        case Condition::difference_negative: return "({0} - {1}) & 0x8000u";
        case Condition::bits_clear: return "({0} & {1}) == 0";
        default: return "{0} + {1} > 0xFFFFu";
    }
}

// A second result is in the high half.
std::string_view format_of(Op op) {
    switch (op) {
        case Op::add: return "{0} + {1}";
        case Op::subtract: return "{0} - {1}";
        case Op::bit_and: return "{0} & {1}";
        case Op::bit_or: return "{0} | {1}";
        case Op::bit_xor: return "{0} ^ {1}";
        case Op::negate: return "-{0}";
        case Op::complement: return "~{0}";
        case Op::shift_left: return "{0} << {4}";
        case Op::shift_right: return "{0} >> {4}";
        case Op::shift_signed: return "(unsigned)SIGNED({0}) >> {4}";
        case Op::rotate: return "{0} * 0x10001u << ({1} & 15) >> 16";
        case Op::funnel: return "({0} << 16 | {1}) << {4} >> 16";
        case Op::multiply:
        case Op::multiply_wide: return "{0} * {1}";
        case Op::divide_unsigned: return "divide_unsigned({0}, {1})";
        case Op::divide_signed: return "divide_signed({0}, {1})";
        case Op::add_if: return "{5} ? {2} + {3} : {2}";
        case Op::subtract_if: return "{5} ? {2} - {3} : {2}";
        case Op::argument: return "AT(FIRST_TEMP + {4})";
        case Op::load: return "AT({0} + {4})";
        case Op::store: return "AT({0} + {4}) = {1}";
        case Op::fill: return "fill(link, {0}, {1}, {2})";
        case Op::move: return "move(link, {0}, {1}, {2})";
        case Op::call: return "alto_call(link, {3}, {0}, {1}, {2})";
        case Op::branch: return "if ({5})";
        case Op::table: return "switch ({0})";
        case Op::return_to: return "return {0} | {1} << 16";
        default: return "{0}";
    }
}

class FunctionWriter {
public:
    FunctionWriter(const ir::Function& function, const Names& names) : function_(function), names_(names) {}

    std::string run() {
        for (int index = 0; index < function_.block_count(); ++index) block(index);
        std::string declarations = "    unsigned short* const memory = link->memory;\n    unsigned both";
        for (const std::string& name : variables_) declarations += ", " + name + " = 0";
        return "{\n" + declarations + ";\n" + text_ + "}\n";
    }

private:
    void line(std::string_view statement) { text_.append("    ").append(statement).append("\n"); }

    // A phi has a second variable, which each way into its block sets, so that all of the block's change at once.
    const std::string& variable(ir::Value value, char kind = 'v') {
        return *variables_.insert(kind + std::to_string(value)).first;
    }

    std::string operand(ir::Value value) {
        if (value == ir::none) return "0u";
        if (value == function_.stack_base) return "(unsigned)AT(STACK_POINTER)";
        if (function_.is_computed(value)) return variable(value);
        const Target target = function_.values[value].target;
        Word base = target.kind == Target::Kind::temp ? memory_map::first_temp : 0;
        if (target.kind == Target::Kind::symbol) base = names_.address(target.index);
        return fmt::format("{}u", word(base + target.offset));
    }

    std::optional<std::string> direct_callee(ir::Value value) const {
        const Target target = function_.values[value].target;
        if (!function_.is_constant(value) || target.kind != Target::Kind::symbol || target.offset != 0) return {};
        return names_.function(target.index);
    }

    std::string expression(const ir::Instruction& instruction) {
        const std::string a = operand(instruction.in[0]);
        const std::string b = operand(instruction.in[1]);
        const std::string c = operand(instruction.in[2]);
        if (const auto callee = instruction.op == Op::call ? direct_callee(instruction.in[3]) : std::nullopt)
            return fmt::format("{}(link, {}, {}, {})", *callee, a, b, c);
        const Condition condition = instruction.condition;
        const std::string test = fmt::format("{}({})", condition == ir::family(condition) ? "" : "!",
                                             fmt::format(fmt::runtime(format_of(condition)), a, b));
        return fmt::format(fmt::runtime(format_of(instruction.op)), a, b, c, operand(instruction.in[3]),
                           word(instruction.amount), test);
    }

    void set(ir::Value value, std::string_view to) {
        if (value != ir::none) line(fmt::format("{} = WORD({});", variable(value), to));
    }

    void statement(const ir::Instruction& instruction) {
        const auto& out = instruction.out;
        if (instruction.op == Op::parameters) {
            set(out[0], "a");
            set(out[1], "b");
            set(out[2], "c");
        } else if (instruction.op == Op::enter || instruction.op == Op::leave) {
            line(fmt::format("AT(STACK_POINTER) {}= {}u;", instruction.op == Op::enter ? '-' : '+',
                             function_.stack_words));
        } else if (out[1] != ir::none) {
            line(fmt::format("both = {};", expression(instruction)));
            set(out[0], "both");
            set(out[1], "both >> 16");
        } else if (out[0] != ir::none) {
            set(out[0], expression(instruction));
        } else {
            line(expression(instruction) + ";");
        }
    }

    // Every loop has an edge that does not lead onwards, and takes its step there.
    std::string edge(int from, std::size_t successor) {
        const int to = function_.blocks[from].successors[successor];
        const ir::Block& next = function_.blocks[to];
        std::string text = "{ ";
        for (const ir::Phi& phi : next.phis)
            text += variable(phi.out, 'p') + " = " + operand(phi.in[ir::predecessor_index(next, from)]) + "; ";
        return fmt::format("{}{}goto b{}; }}", text, to <= from ? "STEP(); " : "", to);
    }

    void block(int index) {
        const ir::Block& block = function_.blocks[index];
        text_ += fmt::format("b{}:\n", index);
        for (const ir::Phi& phi : block.phis) set(phi.out, variable(phi.out, 'p'));
        bool needs_step = index == 0;
        for (const ir::Instruction& instruction : block.code) {
            // A step may bring an interrupt, whose handler would change the temporaries that arguments come in.
            if (instruction.op > Op::argument && instruction.op != Op::parameters && std::exchange(needs_step, false))
                line("STEP();");
            if (instruction.op == Op::branch) {
                line(expression(instruction) + " " + edge(index, 0));
            } else if (instruction.op == Op::table) {
                line(expression(instruction) + " {");
                for (std::size_t at = 0; at < block.table.size(); ++at)
                    line(fmt::format("case {}: {}", at, edge(index, block.table[at])));
                line("}");
            } else if (instruction.op != Op::jump) {
                statement(instruction);
            }
        }
        if (!block.successors.empty()) line(edge(index, block.successors.size() - 1));
    }

    const ir::Function& function_;
    const Names& names_;
    std::set<std::string> variables_;
    std::string text_;
};

}  // namespace

std::string write_function(const ir::Function& function, const Names& names) {
    return FunctionWriter(function, names).run();
}

}  // namespace alto::toolchain::host
