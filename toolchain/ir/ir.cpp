#include "toolchain/ir/ir.hpp"

namespace alto::toolchain::ir {

bool holds(Condition condition, Word a, Word b) {
    if (condition != family(condition)) return !holds(opposite(condition), a, b);
    switch (condition) {
        case Condition::equal: return a == b;
        case Condition::less: return static_cast<std::int16_t>(a) < static_cast<std::int16_t>(b);
        case Condition::below: return a < b;
        case Condition::difference_negative: return bit<0>(word(a - b));
        case Condition::bits_clear: return (a & b) == 0;
        default: return a + b > all_ones;
    }
}

Value Function::new_value(const ValueInfo& info) {
    values.push_back(info);
    return static_cast<Value>(values.size()) - 1;
}

Value Function::constant(Target target) {
    const auto key =
        static_cast<std::uint64_t>(target.index) << 24 | static_cast<std::uint64_t>(target.kind) << 16 | target.offset;
    const auto [entry, is_new] = constants.try_emplace(key);
    if (is_new) entry->second = new_value({ValueInfo::Kind::constant, target});
    return entry->second;
}

bool Function::may_change(const Instruction& writer, const Instruction& reader) const {
    if (!writer.writes_memory()) return false;
    if (writer.object != any_object && reader.object != any_object && writer.object != reader.object) return false;
    if (!writer.has_address()) return true;
    if (writer.in[0] == reader.in[0]) return word(writer.amount) == word(reader.amount);
    const Target& written = values[writer.in[0]].target;
    const Target& read = values[reader.in[0]].target;
    if (!is_constant(writer.in[0])) return true;
    if (written.kind == Target::Kind::temp) return false;
    const bool same_base = is_constant(reader.in[0]) && written.kind == read.kind && written.index == read.index;
    return !same_base || word(written.offset + writer.amount) == word(read.offset + reader.amount);
}

}  // namespace alto::toolchain::ir
