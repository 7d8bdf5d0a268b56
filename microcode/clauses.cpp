#include "microcode/clauses.hpp"

#include <algorithm>
#include <array>

#include "microcode/constants.hpp"
#include "support/text.hpp"

namespace alto::mu {
namespace {

// A name as one clause uses it.
struct Use {
    const Token* token = nullptr;
    const Meaning* meaning = nullptr;

    explicit operator bool() const { return token != nullptr; }
    const std::string& name() const { return token->name; }
    Place place() const { return token->place; }
};

// The right side of a transfer: a source, and perhaps an ALU function applied to it.
struct Operand {
    Use source;
    const Meaning* suffix = nullptr;
};

bool is_faulty(const Meaning* meaning) { return meaning != nullptr && meaning->kind == Meaning::Kind::faulty; }

// Whether the token's first `length` characters were written with a blank after them.
bool has_blank_after(const Token& token, std::size_t length) {
    const auto is_blank = [](char letter) { return letter == ' ' || letter == '\t'; };
    for (const char letter : token.written) {
        if (length == 0) return is_blank(letter);
        if (!is_blank(letter)) --length;
    }
    return false;
}

class Encoder {
public:
    explicit Encoder(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

    // clauses = [clause] {"," [clause]} ";"
    Encoding encode(Cursor& cursor) {
        do {
            if (!cursor.at_end() && cursor.peek().mark != ',') clause(cursor);
        } while (cursor.accept(','));
        cursor.expect(';', "',' or ';'");
        finish_constant();
        check_combination();
        check_t();
        check_refresh();
        encoding_.word = {settings_.bits};
        return std::move(encoding_);
    }

private:
    // clause = ":" label | function | destination "_" {destination "_"} source
    void clause(Cursor& cursor) {
        if (cursor.accept(':')) return go_to(cursor.name("a label"));
        std::vector<const Token*> names{&cursor.name("a function, a transfer or ':'")};
        while (cursor.accept('_')) names.push_back(&cursor.name("a source"));
        const Token& last = *names.back();
        names.pop_back();
        if (names.empty()) return function(last);
        transfer(names, operand(last));
    }

    void go_to(const Token& label) {
        if (encoding_.target != nullptr && encoding_.target->name != label.name) {
            throw Complaint(label.place, "NEXT cannot be both {} and {}", encoding_.target->name, label.name);
        }
        encoding_.target = &label;
    }

    void function(const Token& name) {
        const Use use = look_up(name);
        if (is_faulty(use.meaning)) return;
        if (!use.meaning->function) {
            throw Complaint(name.place, "{} is not a function, so it cannot stand alone", name.name);
        }
        set(*use.meaning->function, use);
    }

    void transfer(const std::vector<const Token*>& destinations, const Operand& from) {
        const Meaning& source = *from.source.meaning;
        Paths needs;
        Use bus_reader;
        for (const Token* name : destinations) {
            const Use to = look_up(*name);
            if (is_faulty(to.meaning) || is_faulty(&source)) return;
            if (!to.meaning->destination) throw Complaint(name->place, "{} cannot be loaded", name->name);
            check_path(to, from);
            const Settings settings = *to.meaning->destination;
            set(settings, to);
            note_register(to, settings);
            needs = needs | to.meaning->needs;
            if (settings == field::load_t(1)) t_source_ = from;
            if (settings == field::f2(F2::store)) store_ = to;
            if (to.meaning->needs.bus && settings.mask != 0 && !field::load_t.is_in(settings)) bus_reader = to;
        }
        if (source.kind == Meaning::Kind::constant || source.kind == Meaning::Kind::zero) {
            constants_.push_back(from.source);
        } else {
            set(*source.source, from.source);
            note_register(from.source, *source.source);
        }
        if (source.kind == Meaning::Kind::mask) masks_.push_back(from.source);
        if (from.suffix != nullptr) {
            set(*from.suffix->suffix, from.source);
        } else if (needs.alu && !source.provides.alu) {
            set(field::aluf(Aluf::bus), from.source);
        }
        if (bus_reader && from.suffix != nullptr && destinations.size() == 1) {
            warn({bus_reader.place(), "{} loads from the bus, not the result of {}", bus_reader.name(),
                  from.source.name()});
        }
    }

    static void check_path(const Use& to, const Operand& from) {
        const Paths needs = to.meaning->needs;
        const Meaning& source = *from.source.meaning;
        const auto refusal = [&](std::string_view rule) {
            return Complaint(from.source.place(), "{} cannot load {}: it {}", to.name(), from.source.name(), rule);
        };
        if (to.meaning->kind == Meaning::Kind::s_register && (!source.provides.shifter || source.source->mask != 0)) {
            throw refusal("is an S register, which takes L unshifted");
        }
        if (needs.shifter && !source.provides.shifter) throw refusal("takes the shifter's output; load L first");
        if (needs.bus && !source.provides.bus) throw refusal("takes a bus source, such as a register or a constant");
        if (needs.alu && !source.provides.bus && !source.provides.alu) {
            throw refusal("takes the ALU's output, which comes from the bus and T");
        }
    }

    void note_register(const Use& use, Settings settings) {
        if (use.meaning->kind == Meaning::Kind::s_register) s_register_ = use;
        if (use.meaning->kind == Meaning::Kind::r_register) named_register_ = use;
        if (field::rsel.is_in(settings) && field::f2.is_in(settings)) register_from_ir_ = use;
        if (field::bs.is_in(settings) && !field::bs(BusSource::none).hold_in(settings.bits)) bus_user_ = use;
    }

    Use look_up(const Token& name) const {
        const Meaning* meaning = vocabulary_.find(name.name);
        if (meaning == nullptr) throw undeclared(name);
        return {&name, meaning};
    }

    Complaint undeclared(const Token& name) const {
        if (name.written.find('\n') != std::string_view::npos) {
            return {name.place, "{} is not declared; is a ';' missing at the end of this line?", name.name};
        }
        const std::size_t digits = std::min(name.name.find_first_not_of("0123456789"), name.name.size());
        const std::string number = name.name.substr(0, digits);
        const bool is_number = digits == name.name.size() || vocabulary_.find(name.name.substr(digits)) != nullptr;
        if (digits > 0 && is_number && vocabulary_.find(number) == nullptr) {
            const std::optional<unsigned> value = parse_octal(number);
            if (!value) return {name.place, "{} is not an octal number", number};
            if (std::ranges::count(standard_constants(), *value) == 0) {
                return {name.place, "the constant PROM does not hold {}", number};
            }
        }
        if (name.name.starts_with("T+") || name.name.starts_with("T-")) {
            return {name.place, "{} is not declared; T comes after the bus source, as in 2+T", name.name};
        }
        for (const Vocabulary* known : {&vocabulary_, &implicit_vocabulary()}) {
            for (const Vocabulary::Entry& entry : known->entries()) {
                if (!equal_ignoring_case(entry.name, name.name)) continue;
                return {name.place, "{} is not declared; {} is, and case matters", name.name, entry.name};
            }
        }
        return {name.place, "{} is not declared", name.name};
    }

    // Blanks mean nothing, so with registers A and AX the name AXORT has two readings. Only then do they decide.
    Operand operand(const Token& token) const {
        const std::string_view name = token.name;
        const Meaning* whole = vocabulary_.find(name);
        if (whole != nullptr && (whole->source || is_faulty(whole))) return {{&token, whole}};
        std::vector<Operand> readings;
        for (std::size_t length = 1; length < name.size(); ++length) {
            const Meaning* suffix = vocabulary_.find(name.substr(length));
            if (suffix == nullptr || !suffix->suffix) continue;
            const Meaning* source = vocabulary_.find(name.substr(0, length));
            if (source == nullptr || !(source->provides.bus || is_faulty(source))) continue;
            readings.push_back({{&token, source}, suffix});
            if (has_blank_after(token, length)) return readings.back();
        }
        if (readings.size() == 1) return readings.front();
        if (!readings.empty()) {
            throw Complaint(token.place, "{} has two readings; put a blank before the ALU function", name);
        }
        throw whole == nullptr ? undeclared(token) : Complaint(token.place, "{} cannot be read", name);
    }

    void set(Settings wanted, const Use& by) {
        for (std::size_t index = 0; index < field::numbered.size(); ++index) {
            const Field& field = field::numbered[index];
            if (!field.is_in(wanted)) continue;
            if (!field.is_in(settings_)) {
                setters_[index] = by;
            } else if (field.of(wanted.bits) != field.of(settings_.bits)) {
                throw Complaint(by.place(), "two values for {}: {:o} for {} and {:o} for {}", field.name,
                                field.of(settings_.bits), setters_[index].name(), field.of(wanted.bits), by.name());
            }
        }
        settings_ = settings_ | wanted;
    }

    // Clause order does not matter, so a constant takes its F field only when all the others are known.
    void finish_constant() {
        const bool loads_r = bus_user_ && field::bs(BusSource::load_r).hold_in(settings_.bits);
        for (const Use& constant : constants_) {
            if (constant.meaning->kind == Meaning::Kind::zero && loads_r) continue;  // That makes the bus zero.
            set(field::rsel(constant.meaning->number / 8) | field::bs(constant.meaning->number % 8), constant);
            if (bus_user_) {
                throw Complaint(constant.place(), "the constant {} has the bus to itself, which cuts off {}",
                                constant.name(), bus_user_.name());
            }
            const Microinstruction so_far{settings_.bits};
            if (!field::f1.is_in(settings_)) {
                set(field::f1(F1::constant), constant);
            } else if (!so_far.uses_constant() && field::f2.is_in(settings_)) {
                throw Complaint(constant.place(), "the constant {} needs F1 or F2, and both are taken",
                                constant.name());
            } else if (!so_far.uses_constant()) {
                set(field::f2(F2::constant), constant);
            }
        }
    }

    void check_combination() const {
        for (const Use& mask : masks_) {
            const unsigned source = mask.meaning->number % 8;
            if (field::bs.of(settings_.bits) == source) continue;
            throw Complaint(mask.place(), "{} is a mask for bus source {}, which this instruction does not select",
                            mask.name(), source);
        }
        if (named_register_ && register_from_ir_) {
            throw Complaint(named_register_.place(), "{} lets IR choose the register, which cuts off {}",
                            register_from_ir_.name(), named_register_.name());
        }
        if (store_ && field::f1(F1::load_mar).hold_in(settings_.bits)) {
            throw Complaint(store_.place(), "one instruction cannot both load MAR and store: those fields mean XMAR");
        }
    }

    // The ALU function, not the text, decides whether T takes the bus or the ALU's output.
    void check_t() {
        const Aluf function = Microinstruction{settings_.bits}.aluf();
        if (!t_source_.source || function >= Aluf::unassigned_16) return;
        const Use& from = t_source_.source;
        if (t_source_.suffix != nullptr && !t_loads_from_alu(function)) {
            warn({from.place(), "with this ALU function T loads from the bus, not the result of {}", from.name()});
        } else if (t_source_.suffix == nullptr && t_loads_from_alu(function)) {
            warn({from.place(), "with this ALU function T loads the ALU's output, not {}", from.name()});
        }
    }

    // R37 is meant for refresh, but S37 has the same RSEL.
    void check_refresh() {
        if (!s_register_ || !(field::rsel(037) | field::f1(F1::load_mar)).hold_in(settings_.bits)) return;
        warn({s_register_.place(), "{} sets RSEL to 37, which makes this memory reference a refresh",
              s_register_.name()});
    }

    void warn(Complaint warning) { encoding_.warnings.push_back(std::move(warning)); }

    const Vocabulary& vocabulary_;
    Encoding encoding_;
    Settings settings_;
    std::array<Use, field::numbered.size()> setters_;
    std::vector<Use> constants_;
    std::vector<Use> masks_;
    Operand t_source_;
    Use store_;
    Use bus_user_;  // A register or device that needs BS to have its usual effect.
    Use s_register_;
    Use named_register_;
    Use register_from_ir_;
};

}  // namespace

Encoding encode_clauses(Cursor& cursor, const Vocabulary& vocabulary) { return Encoder(vocabulary).encode(cursor); }

}  // namespace alto::mu
