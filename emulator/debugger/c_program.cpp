#include "emulator/debugger/c_program.hpp"

#include <fmt/core.h>

#include "emulator/debugger/decoders/description.hpp"
#include "emulator/debugger/instant.hpp"
#include "support/error.hpp"
#include "toolchain/object/calling_convention.hpp"
#include "toolchain/object/memory_map.hpp"

namespace alto::debugger {
namespace {

using toolchain::debug::Global;
using toolchain::debug::Local;
using toolchain::debug::Storage;
using TypeKind = toolchain::debug::Type::Kind;

constexpr int longest_string = 80;
constexpr std::size_t most_parts = 4096;
constexpr int most_scattered_words = 64;

bool is_aggregate(const CObject& object) {
    return object.type->kind == TypeKind::array || object.type->kind == TypeKind::record;
}

// Where the caller left a parameter, by the calling convention. It has no words if only its address was passed.
CObject argument_for(const Local& parameter, const CProgram::Frame& frame, const toolchain::debug::Info& info) {
    using namespace toolchain::calling_convention;
    int next = words_for_result(info.types[frame.function->result_type].size);
    for (const Local* earlier = frame.function->locals.data(); earlier != &parameter; ++earlier) {
        const int size = info.types[earlier->type].size;
        if (earlier->is_parameter) next += words_for_parameter(std::max(size, 0));
    }
    CObject object{&info.types[parameter.type]};
    if (object.type->size > largest_passed_whole) return object;
    for (const int end = std::min(next + object.type->size, direct_words); next < end; ++next) {
        const int temporary = toolchain::memory_map::first_temp + next - accumulator_words;
        object.words.emplace_back(next < accumulator_words ? frame.accumulators[next]
                                                           : Storage{false, frame.page_zero[temporary]});
    }
    return object;
}

}  // namespace

std::optional<Storage> CObject::storage(int offset) const {
    if (address) return Storage{false, word(*address + offset)};
    return static_cast<std::size_t>(offset) < words.size() ? words[offset] : std::nullopt;
}

toolchain::debug::Snapshot CProgram::snapshot() const {
    toolchain::debug::Snapshot snapshot{.pc = pc_, .peek = [machine = machine_](Word address) {
                                            return machine->peek(emulator_location(*machine, address));
                                        }};
    for (unsigned number = 0; number < snapshot.accumulators.size(); ++number)
        snapshot.accumulators[number] = machine_->cpu.r[accumulator_register(number)];
    return snapshot;
}

std::vector<CProgram::Frame> CProgram::frames() const { return toolchain::debug::call_stack(*info_, snapshot()); }

std::vector<StackFrame> CProgram::call_stack() const {
    std::vector<StackFrame> stack;
    for (const Frame& frame : frames()) {
        StackFrame& shown = stack.emplace_back(StackFrame{frame.function->name, frame.pc});
        if (const toolchain::debug::Line* line = info_->line_at(frame.pc))
            std::tie(shown.file, shown.line) = std::pair(line->file, line->line);
        for (const Local* variable : frame.locals_in_scope(*info_))
            shown.variables.push_back(describe(variable->name, local(frame, *variable)));
    }
    return stack;
}

std::vector<Variable> CProgram::globals() const {
    std::vector<Variable> variables;
    for (const Global& global : info_->globals) {
        const std::string name = global.function.empty() ? global.name : global.function + ": " + global.name;
        variables.push_back(describe(name, {&info_->types[global.type], word(global.address)}));
    }
    return variables;
}

bool CProgram::declares(const toolchain::debug::Info& info, std::string_view name) {
    const auto named = [&](const auto& variable) { return variable.name == name; };
    return std::ranges::any_of(info.globals, named) || std::ranges::any_of(info.functions, [&](const auto& function) {
               return std::ranges::any_of(function.locals, named);
           });
}

std::optional<CObject> CProgram::find(std::string_view name, std::size_t frame) const {
    const std::vector<Frame> stack = frames();
    std::string_view function;
    if (frame < stack.size()) {
        function = stack[frame].function->name;
        const std::vector<const Local*> locals = stack[frame].locals_in_scope(*info_);
        const auto inner =
            std::find_if(locals.rbegin(), locals.rend(), [&](const Local* one) { return one->name == name; });
        if (inner != locals.rend()) return local(stack[frame], **inner);
    }
    for (const std::string_view owner : {function, std::string_view()}) {
        for (const Global& global : info_->globals) {
            if (global.name == name && global.function == owner)
                return CObject{&info_->types[global.type], word(global.address)};
        }
    }
    return std::nullopt;
}

CObject CProgram::local(const Frame& frame, const Local& variable) const {
    CObject object{&info_->types[variable.type]};
    if (variable.stack_offset >= 0) {
        // A breakpoint on a function stops before its parameters have been copied to the stack.
        if (variable.is_parameter && frame.pc == frame.function->code.from && !frame.is_calling)
            return argument_for(variable, frame, *info_);
        if (const std::optional<Storage> first = frame.locate(variable, 0)) object.address = first->where;
        return object;
    }
    for (int offset = 0; offset < std::min(object.type->size, most_scattered_words); ++offset)
        object.words.push_back(frame.locate(variable, offset));
    return object;
}

CObject CProgram::part(const CObject& whole, int type, int offset) const {
    CObject object{&info_->types[type]};
    if (whole.address) object.address = word(*whole.address + std::int64_t{offset});
    for (int next = 0; !whole.address && next < std::min(object.type->size, most_scattered_words); ++next)
        object.words.push_back(whole.storage(word(offset) + next));
    return object;
}

CObject CProgram::member(const CObject& record, std::string_view name) const {
    if (record.type->kind == TypeKind::record) {
        for (const toolchain::debug::Member& member : record.type->members) {
            if (member.name == name) return part(record, member.type, member.value);
        }
    }
    throw Error("{} has no member '{}'", record.type->name, name);
}

CObject CProgram::element(const CObject& array_or_pointer, std::int64_t index) const {
    const toolchain::debug::Type& type = *array_or_pointer.type;
    const Word offset = word(static_cast<std::uint64_t>(index) * word(info_->types[type.target].size));
    if (type.kind == TypeKind::array) return part(array_or_pointer, type.target, offset);
    if (type.kind != TypeKind::pointer) throw Error("{} is neither an array nor a pointer", type.name);
    return {&info_->types[type.target], word(number(array_or_pointer) + offset)};
}

std::optional<std::int64_t> CProgram::read(const CObject& object) const {
    if (is_aggregate(object) || object.type->size == 0) return object.address;
    const bool is_long = object.type->size == 2;
    const std::optional<Storage> first = object.storage(0);
    const std::optional<Storage> last = object.storage(is_long ? 1 : 0);
    if (!first || !last) return std::nullopt;
    const toolchain::debug::Snapshot machine = snapshot();
    const bool is_signed = object.type->kind == TypeKind::signed_integer || object.type->kind == TypeKind::enumeration;
    const std::int64_t high =
        is_signed ? std::int64_t{static_cast<std::int16_t>(first->read(machine))} : first->read(machine);
    return is_long ? high * 0200000 + last->read(machine) : high;
}

std::int64_t CProgram::number(const CObject& object) const {
    if (const std::optional<std::int64_t> value = read(object)) return *value;
    throw Error("the optimiser has not kept that value here");
}

std::vector<std::pair<std::string, CObject>> CProgram::parts(const CObject& object, std::size_t most) const {
    std::vector<std::pair<std::string, CObject>> found;
    const toolchain::debug::Type& type = *object.type;
    const int target_size = info_->types[type.target].size;
    if (type.kind == TypeKind::pointer && target_size > 0 && read(object).value_or(0) != 0)
        found.emplace_back("*", element(object, 0));
    for (int index = 0;
         type.kind == TypeKind::array && target_size > 0 && index < type.size / target_size && found.size() < most;
         ++index)
        found.emplace_back(fmt::format("[{}]", index), element(object, index));
    for (const toolchain::debug::Member& member : type.members) {
        if (type.kind == TypeKind::record && found.size() < most)
            found.emplace_back(member.name, part(object, member.type, member.value));
    }
    return found;
}

// A character takes a word.
std::optional<std::string> CProgram::string_at(Word address, int longest) const {
    std::string bytes;
    for (int offset = 0; offset < std::min(longest, longest_string); ++offset) {
        const Word character = machine_->peek(emulator_location(*machine_, word(address + offset)));
        if (character == 0) break;
        if (character > 0176) return std::nullopt;
        bytes += static_cast<char>(character);
    }
    return quoted_text(bytes);
}

std::string CProgram::scalar_text(const CObject& object) const {
    const std::optional<std::int64_t> value = read(object);
    if (!value) return "(optimised away)";
    const toolchain::debug::Type& type = *object.type;
    for (const toolchain::debug::Member& enumerator : type.members) {
        if (enumerator.value == *value) return enumerator.name;
    }
    if (type.kind != TypeKind::pointer) return std::to_string(*value);
    if (*value == 0) return "NULL";
    const toolchain::debug::Type& target = info_->types[type.target];
    const toolchain::debug::Function* function =
        target.kind == TypeKind::code ? info_->function_at(word(*value)) : nullptr;
    if (function != nullptr) return function->name;
    const auto string = target.name.ends_with("char") ? string_at(word(*value), longest_string) : std::nullopt;
    return fmt::format("{:06o}{}", *value, string ? " " + *string : "");
}

std::string CProgram::text(const CObject& object, int depth) const {
    constexpr std::size_t most_shown = 8;
    constexpr int deepest = 2;
    if (!is_aggregate(object)) return scalar_text(object);
    if (object.type->kind == TypeKind::array && object.address &&
        info_->types[object.type->target].name.ends_with("char")) {
        if (const auto string = string_at(*object.address, object.type->size)) return *string;
    }
    if (depth == deepest) return "{...}";
    std::string list;
    std::size_t count = 0;
    for (const auto& [name, inner] : parts(object, most_shown + 1)) {
        if (count > 0) list += ", ";
        if (count++ == most_shown) return "{" + list + "...}";
        list += (object.type->kind == TypeKind::record ? name + " = " : "") + text(inner, depth + 1);
    }
    return "{" + list + "}";
}

Variable CProgram::describe(std::string name, const CObject& object) const {
    Variable variable{std::move(name), object.type->name, text(object, 0)};
    if (const std::optional<Storage> first = object.storage(0); first && !first->is_accumulator)
        variable.address = first->where;
    if (parts(object, 1).empty()) return variable;
    variable.parts = [program = *this, object] {
        std::vector<Variable> inner;
        for (auto& [part_name, part] : program.parts(object, most_parts))
            inner.push_back(program.describe(std::move(part_name), part));
        return inner;
    };
    return variable;
}

}  // namespace alto::debugger
