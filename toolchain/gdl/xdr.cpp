#include "toolchain/gdl/xdr.hpp"

namespace alto::toolchain::gdl {
namespace {

constexpr int deepest_value = 32;
constexpr int unit_words = 2;  // XDR works in four bytes.

std::string scalar_statement(const std::string& place, const c::Type& type) {
    if (type.kind == c::Type::Kind::boolean) return fmt::format("dregs_xdr_bool((_Bool*)&{});", place);
    const std::string_view plain = type.is_long() ? "long" : type.is_unsigned ? "unsigned" : "int";
    return fmt::format("dregs_xdr_{0}(({0}*)&{1});", plain, place);
}

}  // namespace

const XdrWriter::Routine& XdrWriter::write_routine(const std::string& name, const c::Type& type, Position position,
                                                   const auto& subject_of, int depth) {
    Coding whole;
    for (const c::Member& member : type.record->members) {
        const Coding part =
            coding_of(fmt::format("value->{}", member.name), *member.type, subject_of(member), depth + 1);
        whole.statement += part.statement;
        whole.words += part.words;
    }
    writer_.generate(position, "void {}({}* value) {{ {} }}", name, writer_.name_for(type), whole.statement);
    return routines_[type.record] = {name, whole.words};
}

std::int64_t XdrWriter::write_state(const std::string& name, const c::Type& type, const Block& state) {
    // Members' names are views of the very tokens that declared them.
    std::map<const char*, Position> positions;
    for (const Token& token : state.code) positions.emplace(token.text.data(), token.position);
    const auto subject_of = [&](const c::Member& member) {
        const auto found = positions.find(member.name.data());
        return Subject{std::string(member.name), found == positions.end() ? state.begin : found->second};
    };
    return write_routine(name, type, state.begin, subject_of, 0).words;
}

XdrWriter::Coding XdrWriter::coding_of(const std::string& place, const c::Type& type, const Subject& subject,
                                       int depth) {
    const auto refuse = [&](std::string_view reason) {
        writer_.fail(subject.position, "'{}' cannot be replicated: {}", subject.name, reason);
    };
    if (depth > deepest_value)
        refuse(fmt::format("its structs and arrays are nested more than {} deep", deepest_value));
    if (type.is_pointer())
        refuse("it is a pointer, which means nothing at another site; keep an index, or an object's dregs_id");
    if (!type.is_complete()) refuse("its size is not known");
    if (type.is_integer()) return {scalar_statement(place, type), unit_words};
    if (type.is_array()) return array_coding(place, type, subject, depth);
    if (type.record->is_union()) refuse("it is a union, and nothing says which member is in use; use a struct");

    const auto subject_of = [&](const c::Member& member) {
        return Subject{fmt::format("{}.{}", subject.name, member.name), subject.position};
    };
    if (!routines_.contains(type.record))
        write_routine(fmt::format("xdr_{}", writer_.name_for(type)), type, subject.position, subject_of, depth);
    const Routine& routine = routines_.at(type.record);
    return {fmt::format("{}((void*)&{});", routine.name, place), routine.words};
}

XdrWriter::Coding XdrWriter::array_coding(const std::string& place, const c::Type& type, const Subject& subject,
                                          int depth) {
    if (type.target->kind == c::Type::Kind::plain_char)
        return {fmt::format("dregs_xdr_chars((char*){}, {}U);", place, type.length),
                type.length + type.length % unit_words};
    const Coding element = coding_of(fmt::format("{}[i{}]", place, depth), *type.target,
                                     {subject.name + "[]", subject.position}, depth + 1);
    return {fmt::format("for (unsigned i{0} = 0; i{0} != {1}U; ++i{0}) {2}", depth, type.length, element.statement),
            element.words * type.length};
}

}  // namespace alto::toolchain::gdl
