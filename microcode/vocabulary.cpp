#include "microcode/vocabulary.hpp"

#include "microcode/source.hpp"

namespace alto::mu {
namespace {

Vocabulary make_implicit_vocabulary() {
    Vocabulary vocabulary;
    Scanner scanner(standard_definitions(), 0);
    for (auto statement = scanner.next_statement(); !statement.empty(); statement = scanner.next_statement()) {
        Cursor cursor(statement.subspan(1));
        const Declaration declaration = parse_declaration(cursor);
        vocabulary.add(declaration.name.name, declaration.meaning);
    }
    for (unsigned number = 0; number < register_count; ++number) {
        if (number != first_s_register) vocabulary.add(implicit_register_name(number), register_meaning(number));
    }
    for (const Field& field : field::numbered) {
        for (unsigned value = 0; value <= field.highest; ++value) {
            vocabulary.add(implicit_setting_name(field, value), {.function = field(value)});
        }
    }
    for (unsigned address = 0; address < bank_words; ++address) {
        vocabulary.add(implicit_address_name(address), {.kind = Meaning::Kind::address, .number = word(address)});
    }
    vocabulary.add(any_bus, {.provides = {.bus = true}, .source = Settings{}});
    vocabulary.add(any_alu, {.provides = {.alu = true}, .source = Settings{}});
    return vocabulary;
}

}  // namespace

Vocabulary::Entry& Vocabulary::add(std::string_view name, const Meaning& meaning, Place place) {
    Entry& entry = entries_.emplace_back(Entry{std::string(name), meaning, place});
    index_.emplace(entry.name, &entry);
    return entry;
}

Vocabulary::Entry* Vocabulary::declared(std::string_view name) {
    const auto found = index_.find(name);
    return found == index_.end() ? nullptr : found->second;
}

const Meaning* Vocabulary::find(std::string_view name) const {
    for (const Vocabulary* vocabulary : {this, &implicit_vocabulary()}) {
        const auto found = vocabulary->index_.find(name);
        if (found != vocabulary->index_.end()) return &found->second->meaning;
    }
    return nullptr;
}

const Vocabulary& implicit_vocabulary() {
    static const Vocabulary vocabulary = make_implicit_vocabulary();
    return vocabulary;
}

std::string implicit_register_name(unsigned number) {
    if (number == first_s_register) return "M";
    return fmt::format("{}{:o}", number < first_s_register ? 'R' : 'S', number % first_s_register);
}

std::string implicit_setting_name(const Field& field, unsigned value) {
    return fmt::format("{}={:o}", field.name, value);
}

std::string implicit_address_name(unsigned address) { return fmt::format("@{:o}", address); }

}  // namespace alto::mu
