#include "microcode/disassembler.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "microcode/constants.hpp"
#include "support/text.hpp"

namespace alto::mu {
namespace {

// A standard name, as it is printed, with its meaning.
struct Term {
    std::string_view text;
    const Meaning* meaning;
};

// What a task can say.
struct Dialect {
    bool has_s_registers = false;
    std::vector<Term> terms;
};

// Where two names fit, the one that covers more fields comes first.
constexpr std::string_view common_terms =
    "XMAR,MAR,MD,MOUSE,DISP,L LSH 1,L RSH 1,L LCY 8,BUS=0,SH<0,SH=0,BUS,ALUCY,BLOCK,TASK,"
    " OR T, AND T, XOR T,+1,-1,+T,-T,-T-1,+T+1,+SKIP,.T, AND NOT T";

std::string_view own_terms(unsigned task) {
    switch (task) {
        case 0: return "L MLSH 1,L MRSH 1,ACSOURCE,ACDEST,DNS,RSNF,IR,RMR,ESRB,BUSODD,IDISP,SWMODE,WRTRAM,RDRAM,STARTF";
        case 001:
        case 003:
        case 017: return "SRB,WRTRAM,RDRAM";
        case 004:
        case 016: return "KSTAT,KDATA,KCOMM,KADR,STROBE,INCRECNO,CLRSTAT,INIT,RWC,RECNO,XFRDAT,SWRNRDY,NFER,STROBON";
        case 007: return "EIDFCT,EILFCT,EPFCT,EODFCT,EWFCT,EOSFCT,ERBFCT,EEFCT,EBFCT,ECBFCT,EISFCT";
        case 011: return "DDR";
        case 012: return "XPREG,CSR";
        case 013: return "EVENFIELD,SETMODE";
        case 014: return "EVENFIELD";
        default: return "";
    }
}

// The functions that act on the bus, whose source is worth showing even if nothing loads it.
constexpr std::array<std::string_view, 5> bus_functions{"BUS=0", "BUS", "BUSODD", "STARTF", "SETMODE"};

Dialect make_dialect(unsigned task) {
    Dialect dialect{.has_s_registers = task == 0 || task == 001 || task == 003 || task == 017};
    for (const std::string_view list : {own_terms(task), common_terms}) {
        for (const std::string_view text : split(list, ',')) {
            std::string name(text);
            std::erase(name, ' ');
            if (!name.empty()) dialect.terms.push_back({text, implicit_vocabulary().find(name)});
        }
    }
    return dialect;
}

// What all disassembly shares.
struct Phrasebook {
    Phrasebook() {
        for (unsigned task = 0; task < task_count; ++task) dialects[task] = make_dialect(task);
        for (unsigned address = 0; address < constant_count; ++address) {
            const std::optional<Meaning> meaning = constant_meaning(address);
            if (meaning && meaning->kind != Meaning::Kind::mask) {
                constants[address] = fmt::format("{:o}", standard_constants()[address]);
            }
        }
        for (const Vocabulary::Entry& entry : implicit_vocabulary().entries()) {
            if (entry.meaning.kind == Meaning::Kind::mask) masks[entry.meaning.number] = entry.name;
        }
    }

    std::array<Dialect, task_count> dialects;
    std::array<std::string, constant_count> constants;  // Empty where no declaration leads.
    std::array<std::string, constant_count> masks;
};

const Phrasebook& phrasebook() {
    static const Phrasebook book;
    return book;
}

// Says all that names can say of a word, noting the fields that they set. Any left over are given by number.
class Speller {
public:
    Speller(Microinstruction word, unsigned task, const Names& names)
        : word_(word), dialect_(phrasebook().dialects.at(task)), names_(names) {}

    std::vector<std::string> clauses() {
        const std::string register_load = spell_register_load();
        const std::string source = spell_bus_source();
        const std::vector<std::string_view> functions = take_all(&Meaning::function, {});
        spell_transfers(source, std::ranges::find_first_of(functions, bus_functions) != functions.end());
        spell_mask();
        if (!register_load.empty()) clauses_.insert(clauses_.begin(), register_load);
        clauses_.insert(clauses_.end(), functions.begin(), functions.end());
        for (const Field& field : field::numbered) {
            const unsigned value = field.of(word_.logical);
            const bool matters = value != 0 || field.is_in(must_say_);
            if (matters && !field.is_in(said_)) clauses_.push_back(implicit_setting_name(field, value));
        }
        return std::move(clauses_);
    }

private:
    using Role = std::optional<Settings> Meaning::*;

    void say(Settings settings) { said_ = said_ | settings; }

    // The first name that in this role uses the path, agrees with the word, and says something new.
    std::string_view take(Role role, Paths path) {
        for (const Term& term : dialect_.terms) {
            const std::optional<Settings>& settings = term.meaning->*role;
            if (!settings || !settings->hold_in(word_.logical) || (settings->mask & ~said_.mask) == 0) continue;
            if (role == &Meaning::source && term.meaning->provides != path) continue;
            if (role == &Meaning::destination && term.meaning->needs != path) continue;
            say(*settings);
            return term.text;
        }
        return {};
    }

    std::vector<std::string_view> take_all(Role role, Paths path) {
        std::vector<std::string_view> texts;
        for (auto text = take(role, path); !text.empty(); text = take(role, path)) texts.push_back(text);
        return texts;
    }

    std::string take_register(unsigned first) {
        say(field::rsel(word_.rsel()) | field::bs(word_.bus_source()));
        return names_.of_register(first + word_.rsel());
    }

    bool selects(BusSource source) const { return !word_.uses_constant() && word_.bus_source() == source; }

    std::string spell_register_load() {
        if (selects(BusSource::task_4) && dialect_.has_s_registers) return take_register(first_s_register) + "_ L";
        if (!selects(BusSource::load_r)) return {};
        std::string destination(take(&Meaning::destination, {.shifter = true}));
        if (destination.empty()) destination = take_register(0);
        const std::string_view shift = take(&Meaning::source, {.shifter = true});
        return fmt::format("{}_ {}", destination, shift.empty() ? "L" : shift);
    }

    std::string spell_bus_source() {
        if (word_.uses_constant()) return spell_constant();
        if (selects(BusSource::load_r)) return "0";
        if (const std::string_view named = take(&Meaning::source, {.bus = true}); !named.empty()) {
            return std::string(named);
        }
        if (selects(BusSource::read_r)) return take_register(0);
        if (selects(BusSource::task_3) && dialect_.has_s_registers) return take_register(first_s_register);
        return std::string(any_bus);
    }

    std::string spell_constant() {
        const std::string& number = phrasebook().constants[word_.constant_address()];
        if (number.empty()) return std::string(any_bus);
        say(field::rsel(word_.rsel()) | field::bs(word_.bus_source()));
        // The assembler puts a constant in F1 unless a clause has taken that.
        if (word_.f1() == F1::constant) {
            say(field::f1(F1::constant));
        } else {
            say(field::f2(F2::constant));
            must_say_ = field::f1(word_.f1());
        }
        return number;
    }

    void transfer(const std::vector<std::string_view>& destinations, std::string_view source) {
        if (!destinations.empty()) clauses_.push_back(fmt::format("{}_ {}", fmt::join(destinations, "_ "), source));
    }

    void spell_transfers(const std::string& source, bool bus_is_tested) {
        std::vector<std::string_view> from_alu = take_all(&Meaning::destination, {.alu = true});
        std::vector<std::string_view> from_bus = take_all(&Meaning::destination, {.bus = true});
        const std::string_view suffix = take(&Meaning::suffix, {});
        const bool t_takes_result = !suffix.empty() && t_loads_from_alu(word_.aluf());
        if (word_.loads_l()) from_alu.emplace_back("L");
        if (word_.loads_t()) (t_takes_result ? from_alu : from_bus).emplace_back("T");

        if (!suffix.empty()) {
            if (from_alu.empty()) from_alu.emplace_back("SINK");
            transfer(from_alu, source + std::string(suffix));
            return transfer(from_bus, source);
        }
        if (word_.aluf() == Aluf::bus) {
            from_bus.insert(from_bus.begin(), from_alu.begin(), from_alu.end());
        } else if (!from_alu.empty()) {
            if (word_.aluf() == Aluf::t) say(field::aluf(Aluf::t));
            transfer(from_alu, word_.aluf() == Aluf::t ? "T" : any_alu);
        }
        if (from_bus.empty() && (bus_is_tested || source_sets_fields(source))) from_bus.emplace_back("SINK");
        transfer(from_bus, source);
    }

    // R0 and the zero of a register load are on the bus without a word being said.
    bool source_sets_fields(std::string_view source) const {
        const bool plain_r0 = source == names_.of_register(0);
        return source != any_bus && !plain_r0 && !selects(BusSource::load_r);
    }

    void spell_mask() {
        const std::string& mask = phrasebook().masks[word_.constant_address()];
        if (word_.uses_constant() || word_.rsel() == 0 || field::rsel.is_in(said_) || mask.empty()) return;
        say(field::rsel(word_.rsel()));
        transfer({"SINK"}, mask);
    }

    Microinstruction word_;
    const Dialect& dialect_;
    const Names& names_;
    Settings said_;
    Settings must_say_;
    std::vector<std::string> clauses_;
};

}  // namespace

std::string disassemble(Microinstruction word, unsigned task, const Names& names,
                        std::optional<MicroAddress> following) {
    std::vector<std::string> clauses = Speller(word, task, names).clauses();
    if (word.next() != following) clauses.push_back(':' + names.of_address(word.next()));
    return clauses.empty() ? "NOP;" : fmt::format("{};", fmt::join(clauses, ", "));
}

}  // namespace alto::mu
