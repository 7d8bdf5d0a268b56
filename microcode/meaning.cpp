#include "microcode/meaning.hpp"

#include "microcode/constants.hpp"

namespace alto::mu {
namespace {

constexpr unsigned first_masked_source = 4;

std::optional<unsigned> find_constant(Word value, std::optional<unsigned> masked_source = std::nullopt) {
    const ConstantMemory& prom = standard_constants();
    for (unsigned address = masked_source.value_or(0); address < constant_count; address += masked_source ? 8 : 1) {
        if (prom[address] == value) return address;
    }
    return std::nullopt;
}

Meaning constant_at(unsigned address) {
    // What zero sets depends on the rest of the instruction.
    if (address == 0) return {.kind = Meaning::Kind::zero, .provides = {.bus = true}, .source = Settings{}};
    return {.kind = Meaning::Kind::constant,
            .number = word(address),
            .provides = {.bus = true},
            .source = field::rsel(address / 8) | field::bs(address % 8)};
}

Meaning mask_at(unsigned address) {
    return {.kind = Meaning::Kind::mask,
            .number = word(address),
            .provides = {.bus = true},
            .source = field::rsel(address / 8)};
}

// constant = value
Meaning parse_constant(Cursor& cursor) {
    const Place place = cursor.peek().place;
    const Word value = word(cursor.number("R, M, L or a constant's value", all_ones));
    if (const auto address = find_constant(value)) return constant_at(*address);
    throw Complaint(place, "the constant PROM does not hold {:o}; compute it from constants that it does hold", value);
}

// mask = "M" bus-source ":" value
Meaning parse_mask(Cursor& cursor) {
    const Place place = cursor.peek().place;
    const unsigned source = cursor.number("a bus source", field::bs.highest, 1);
    if (source < first_masked_source) throw Complaint(place, "only bus sources 4 to 7 can be masked, not {}", source);
    cursor.expect(':', "':' and the mask's value");
    const Word value = word(cursor.number("the mask's value", all_ones));
    if (const auto address = find_constant(value, source)) return mask_at(*address);
    throw Complaint(place, "the constant PROM holds no mask {:o} for bus source {}", value, source);
}

// One of the first two words of a primitive.
struct TypedValue {
    unsigned type;
    unsigned value;
    Place place;

    Settings in(const Field& field) const {
        if (value <= field.highest) return field(value);
        throw Complaint(place, "{} goes up to {:o}, but this sets it to {:o}", field.name, field.highest, value);
    }
};

TypedValue parse_typed_value(Cursor& cursor, std::size_t prefix_length) {
    const Place place = cursor.peek().place;
    const unsigned number = cursor.number("a type and value", all_ones, prefix_length);
    cursor.expect(',', "',' and the next of a primitive's three numbers");
    return {number / 02000, number % 02000, place};
}

void give_use(Meaning& meaning, const TypedValue& use) {
    using namespace field;
    switch (use.type) {
        case 0: break;
        case 002: meaning = {.kind = Meaning::Kind::address, .number = word(use.value)}; break;
        case 006: meaning.function = meaning.destination = use.in(bs); break;
        case 007: meaning.function = use.in(f1); break;
        case 010: meaning.destination = use.in(f1); break;
        case 012: meaning.function = use.in(f2); break;
        case 013: meaning.destination = use.in(f2); break;
        case 014: meaning.destination = use.in(f2) | rsel(0) | bs(BusSource::load_r); break;
        case 016: meaning.kind = Meaning::Kind::end; break;
        case 020: meaning.destination = load_l(1); break;
        case 021: meaning.function = Settings{}; break;
        case 022: meaning.destination = Settings{}; break;
        case 025: meaning.destination = load_t(1); break;
        case 035: meaning.destination = f1(F1::load_mar) | f2(F2::store); break;
        default: throw Complaint(use.place, "type {:o} is not a function, a destination or an address", use.type);
    }
}

void give_source_use(Meaning& meaning, const TypedValue& use) {
    using namespace field;
    constexpr unsigned magic = 011;
    switch (use.type) {
        case 0: break;
        case 005: meaning = constant_at(0); break;
        case 006: meaning.source = use.in(bs); break;
        case 011: meaning.source = use.in(f1); break;
        case 015: meaning.source = use.in(f2) | rsel(0) | bs(BusSource::read_r); break;
        case 017:
        case 023: meaning.source = Settings{}; break;
        case 024: meaning.suffix = use.in(aluf); break;
        case 026: meaning.source = use.in(aluf); break;
        case 031: meaning.source = use.in(f1) | f2(magic); break;
        case 033: meaning.source = use.in(f2) | bs(BusSource::none); break;
        case 034: meaning.source = use.in(f1) | bs(BusSource::none); break;
        default: throw Complaint(use.place, "type {:o} is not a source or an ALU function", use.type);
    }
}

// primitive = "L" use "," source-use "," paths
Meaning parse_primitive(Cursor& cursor) {
    const TypedValue use = parse_typed_value(cursor, 1);
    const TypedValue source_use = parse_typed_value(cursor, 0);
    const Word paths = word(cursor.number("a primitive's third number", all_ones));
    Meaning meaning;
    give_source_use(meaning, source_use);
    give_use(meaning, use);
    if (meaning.destination) meaning.needs = {!bit<0>(paths), !bit<1>(paths), !bit<2>(paths)};
    if (meaning.source) meaning.provides = {bit<8>(paths), bit<9>(paths), bit<10>(paths)};
    return meaning;
}

// meaning = "R" number | mask | primitive | constant
Meaning parse_meaning(Cursor& cursor) {
    const std::string_view form = cursor.peek().name;
    if (form.starts_with('R')) return register_meaning(cursor.number("a register's number", register_count - 1, 1));
    if (form.starts_with('M')) return parse_mask(cursor);
    if (form.starts_with('L')) return parse_primitive(cursor);
    return parse_constant(cursor);
}

}  // namespace

std::optional<Memory> Meaning::memory() const {
    switch (kind) {
        case Kind::r_register:
        case Kind::s_register: return Memory::registers;
        case Kind::constant:
        case Kind::zero:
        case Kind::mask: return Memory::constants;
        case Kind::label:
        case Kind::address: return Memory::instructions;
        default: return std::nullopt;
    }
}

Meaning register_meaning(unsigned number) {
    const bool in_s = number >= first_s_register;
    const Settings select = field::rsel(number % first_s_register);
    return {.kind = in_s ? Meaning::Kind::s_register : Meaning::Kind::r_register,
            .number = word(number),
            .needs = {.shifter = true},
            .provides = {.bus = true},
            .destination = select | field::bs(in_s ? BusSource::task_4 : BusSource::load_r),
            .source = select | field::bs(in_s ? BusSource::task_3 : BusSource::read_r)};
}

std::optional<Meaning> constant_meaning(unsigned address) {
    const Word value = standard_constants().at(address);
    if (find_constant(value) == address) return constant_at(address);
    if (address % 8 >= first_masked_source && find_constant(value, address % 8) == address) return mask_at(address);
    return std::nullopt;
}

// declaration = "$" name "$" meaning ";"
Declaration parse_declaration(Cursor& cursor) {
    const Token& name = cursor.name("a name to declare");
    try {
        cursor.expect('$', "'$' and what the name stands for");
        const Meaning meaning = parse_meaning(cursor);
        cursor.expect(';', "';' to end the declaration");
        return {name, meaning, std::nullopt};
    } catch (const Complaint& complaint) {
        return {name, {.kind = Meaning::Kind::faulty}, complaint};
    }
}

}  // namespace alto::mu
