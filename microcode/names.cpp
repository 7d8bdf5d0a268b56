#include "microcode/names.hpp"

#include "microcode/clauses.hpp"

namespace alto::mu {
namespace {

std::optional<Meaning> meaning_of(const Symbol& symbol) {
    if (symbol.memory == Memory::registers) return register_meaning(symbol.address);
    if (symbol.memory == Memory::constants) return constant_meaning(symbol.address);
    return Meaning{.kind = Meaning::Kind::label, .number = symbol.address};
}

// A source named X+1 would be read in place of X, plus 1.
bool hides_expression(std::string_view name, const Vocabulary& vocabulary) {
    for (std::size_t length = 1; length < name.size(); ++length) {
        const Meaning* suffix = vocabulary.find(name.substr(length));
        if (suffix != nullptr && suffix->suffix && vocabulary.find(name.substr(0, length)) != nullptr) return true;
    }
    return false;
}

Vocabulary readable_symbols(const Program& program) {
    Vocabulary distinct;
    for (const Symbol& symbol : program.symbols) {
        const std::optional<Meaning> meaning = meaning_of(symbol);
        if (!meaning || !is_plain_name(symbol.name) || distinct.declared(symbol.name) != nullptr) continue;
        const Meaning* implicit = implicit_vocabulary().find(symbol.name);
        if (implicit == nullptr) distinct.add(symbol.name, *meaning);
    }
    Vocabulary readable;
    for (const Vocabulary::Entry& entry : distinct.entries()) {
        if (!entry.meaning.source || !hides_expression(entry.name, distinct)) readable.add(entry.name, entry.meaning);
    }
    return readable;
}

MicroAddress address_named(const Token& label, const Vocabulary& vocabulary) {
    const Meaning* meaning = vocabulary.find(label.name);
    if (meaning != nullptr && meaning->memory() == Memory::instructions) return meaning->number;
    throw Complaint(label.place, "no instruction has the label {}; an address is written as in :@20", label.name);
}

}  // namespace

Names::Names(const Program& program) : vocabulary_(readable_symbols(program)) {
    const auto& entries = vocabulary_.entries();
    for (unsigned number = 0; number < register_count; ++number) registers_[number] = implicit_register_name(number);
    for (unsigned address = 0; address < bank_words; ++address) addresses_[address] = implicit_address_name(address);
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
        if (entry->meaning.memory() == Memory::registers) registers_[entry->meaning.number] = entry->name;
        if (entry->meaning.memory() == Memory::instructions) addresses_.at(entry->meaning.number) = entry->name;
    }
}

AssembledInstruction assemble_instruction(std::string_view text, const Names& names, MicroAddress next) {
    const std::string statement = std::string(text) + "\n;";
    const auto diagnose = [&](Severity severity, const Complaint& complaint) {
        return complaint.diagnose(severity, "instruction", statement);
    };
    try {
        Scanner scanner(statement, 0);
        const std::span<const Token> tokens = scanner.next_statement();
        if (tokens.empty()) throw Complaint({}, "expected an instruction, such as NOP");
        Cursor cursor(tokens);
        const Encoding encoding = encode_clauses(cursor, names.vocabulary());
        if (encoding.target != nullptr) next = address_named(*encoding.target, names.vocabulary());
        AssembledInstruction result{Microinstruction{encoding.word.logical | field::next.of(next)}};
        for (const Complaint& warning : encoding.warnings) {
            result.diagnostics.push_back(diagnose(Severity::warning, warning));
        }
        if (const auto more = scanner.next_statement(); !more.empty()) {
            throw Complaint(more.front().place, "expected one instruction only");
        }
        return result;
    } catch (const Complaint& complaint) {
        return {std::nullopt, {diagnose(Severity::error, complaint)}};
    }
}

}  // namespace alto::mu
