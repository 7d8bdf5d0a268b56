#include "emulator/debugger/scope.hpp"

#include "emulator/debugger/instant.hpp"
#include "support/error.hpp"
#include "support/overloaded.hpp"
#include "support/text.hpp"

namespace alto::debugger {
namespace {

using Meaning = std::function<Operand(const Scope&)>;

template <typename T>
T caught(const std::optional<T>& thing, std::string_view name) {
    if (!thing) throw Error("only a breakpoint on memory or a register has '{}'", name);
    return *thing;
}

struct Quantity {
    std::string_view name;
    std::int64_t (*value)(const Scope&);
};

constexpr std::array<Quantity, 12> quantities{{
    {"cycle", [](const Scope& s) { return cycle_number(s.now); }},
    {"task", [](const Scope& s) { return to_number(s.machine.cpu.task); }},
    {"mpc", [](const Scope& s) { return to_number(micro_place(s.machine).address); }},
    {"scanline", [](const Scope& s) { return to_number(s.machine.display.line()); }},
    {"host", [](const Scope& s) { return to_number(s.machine.ethernet.host()); }},
    {"address", [](const Scope& s) { return to_number(address_of(caught(s.address, "address"))); }},
    {"bank", [](const Scope& s) { return to_number(bank_of(caught(s.address, "bank"))); }},
    {"value", [](const Scope& s) { return to_number(caught(s.value, "value")); }},
    {"destination", [](const Scope& s) { return s.packet_word(0) >> 8; }},
    {"source", [](const Scope& s) { return s.packet_word(0) & 0377; }},
    {"type", [](const Scope& s) { return s.packet_word(1); }},
    {"length", [](const Scope& s) { return std::ssize(s.caught_packet()); }},
}};

Meaning machine_meaning(std::string_view name, const Symbols& symbols) {
    if (equal_ignoring_case(name, "pc")) return [](const Scope& /*scope*/) { return NovaPc{}; };
    for (const Quantity& quantity : quantities) {
        if (equal_ignoring_case(name, quantity.name)) return quantity.value;
    }
    if (const std::optional<Register> which = register_named(name, symbols))
        return [which](const Scope& /*scope*/) { return *which; };
    return nullptr;
}

Meaning enumerator_meaning(std::string_view name, const toolchain::debug::Info& program) {
    for (const toolchain::debug::Type& type : program.types) {
        if (type.kind != toolchain::debug::Type::Kind::enumeration) continue;
        const auto found = std::ranges::find(type.members, name, &toolchain::debug::Member::name);
        if (found != type.members.end())
            return [value = std::int64_t{found->value}](const Scope& /*scope*/) { return value; };
    }
    return nullptr;
}

}  // namespace

CProgram Scope::program() const {
    if (symbols.program() == nullptr)
        throw Error("there is no debug information; 'symbols FILE.debug' reads what 'alto cc' wrote");
    return {*symbols.program(), machine, pc};
}

const ethernet::Packet& Scope::caught_packet() const {
    if (packet == nullptr) throw Error("only a breakpoint on packets or collisions has a packet");
    return *packet;
}

std::int64_t Scope::packet_word(std::int64_t index) const {
    const ethernet::Packet& words = caught_packet();
    return index >= 0 && index < std::ssize(words) ? words[index] : 0;
}

unsigned memory_bank(std::int64_t number) {
    constexpr std::int64_t banks = Memory::size >> 16;
    if (number < 0 || number >= banks) throw Error("memory has banks 0 to {}", banks - 1);
    return static_cast<unsigned>(number);
}

std::int64_t value_of(const Operand& operand, const Scope& scope) {
    return std::visit(Overloaded{
                          [](std::int64_t number) { return number; },
                          [&](Register which) { return to_number(read_register(scope.machine.cpu, which)); },
                          [&](Location place) { return to_number(scope.machine.peek(place)); },
                          [&](NovaPc /*pc*/) { return to_number(scope.pc); },
                          [&](const CObject& object) { return scope.program().number(object); },
                      },
                      operand);
}

std::string show_operand(const Operand& operand, const Scope& scope) {
    if (const auto* object = std::get_if<CObject>(&operand)) return scope.program().describe("", *object).value;
    const std::int64_t value = value_of(operand, scope);
    const bool negative_word = value >= 0100000 && value <= all_ones;
    return fmt::format("{:06o} ({}.{})", value, value, negative_word ? fmt::format(" or {}.", value - 0200000) : "");
}

std::optional<Register> register_named(std::string_view name, const Symbols& symbols) {
    const std::vector<std::string> names = register_names(symbols);
    const auto found =
        std::ranges::find_if(names, [&](const std::string& one) { return equal_ignoring_case(one, name); });
    if (found == names.end()) return std::nullopt;
    return static_cast<Register>((found - names.begin()) % register_limit);
}

// Several times over, each in the registers' order: plain names, those of Nova code, and each bank's.
std::vector<std::string> register_names(const Symbols& symbols) {
    std::vector<std::string> names;
    for (int round = 0; round < 2; ++round) {
        for (unsigned number = 0; number < register_limit; ++number)
            names.push_back(number < mu::register_count ? mu::implicit_register_name(number)
                                                        : symbols.name(static_cast<Register>(number)));
    }
    for (unsigned number = 0; number < 4; ++number)
        names[register_limit + accumulator_register(number)] = "AC" + std::to_string(number);
    names[register_limit + pc_register] = "PC";
    for (unsigned bank = 0; bank < bank_count; ++bank) {
        for (unsigned number = 0; number < register_limit; ++number)
            names.push_back(symbols.name(static_cast<Register>(number), static_cast<Bank>(bank)));
    }
    return names;
}

std::vector<std::string> expression_names(const Symbols& symbols) {
    std::vector<std::string> names = register_names(symbols);
    for (const Quantity& quantity : quantities) names.emplace_back(quantity.name);
    if (const toolchain::debug::Info* program = symbols.program()) {
        for (const auto& label : program->labels) names.push_back(label.name);
        for (const auto& global : program->globals) names.push_back(global.name);
        for (const auto& function : program->functions) {
            for (const auto& local : function.locals) names.push_back(local.name);
        }
    }
    return names;
}

std::function<Operand(const Scope&)> look_up(std::string_view name, const Symbols& symbols) {
    const bool machines_own = name.starts_with('$');
    Meaning otherwise = machine_meaning(name.substr(machines_own ? 1 : 0), symbols);
    const toolchain::debug::Info* program = symbols.program();
    if (!machines_own && program != nullptr && CProgram::declares(*program, name)) {
        return [name = std::string(name), otherwise](const Scope& scope) -> Operand {
            if (std::optional<CObject> object = scope.program().find(name, scope.frame)) return std::move(*object);
            if (!otherwise) throw Error("'{}' is not in scope here", name);
            return otherwise(scope);
        };
    }
    if (const auto* label = !machines_own && program != nullptr ? program->label(name) : nullptr)
        return [address = std::int64_t{label->address}](const Scope& /*scope*/) { return address; };
    if (!otherwise && program != nullptr) otherwise = enumerator_meaning(name, *program);
    if (!otherwise) throw Error("'{}' is no register, variable or label", name);
    return otherwise;
}

}  // namespace alto::debugger
