#include "microcode/assembler.hpp"

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "microcode/clauses.hpp"
#include "microcode/constants.hpp"
#include "microcode/placement.hpp"
#include "microcode/vocabulary.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::mu {
namespace {

struct Label {
    Vocabulary::Entry* entry = nullptr;  // Its place is the first mention, and its number the address.
    bool predefined = false;
    bool has_address = false;
    std::optional<Place> instruction;
};

// An instruction that waits for its NEXT.
struct Placed {
    MicroAddress address = 0;
    Place place;
    const Meaning* target = nullptr;  // Null for the following instruction.
};

// That of a name such as @20.
std::optional<MicroAddress> own_address(std::string_view name) {
    const Meaning* meaning = implicit_vocabulary().find(name);
    if (meaning == nullptr || meaning->kind != Meaning::Kind::address) return std::nullopt;
    return meaning->number;
}

class Assembler {
public:
    explicit Assembler(const IncludeLoader& loader) : loader_(loader) {}

    Assembly run(std::vector<SourceFile> sources) {
        for (SourceFile& source : sources) {
            const std::string name = source.name;
            try {
                read(std::move(source));
            } catch (const Error& error) {
                std::string cause = error.what();
                if (cause.starts_with(name + ": ")) cause.erase(0, name.size() + 2);
                result_.diagnostics.push_back({.file = name, .cause = cause});
                abandoned_ = true;
            }
            if (abandoned_) break;
            ended_ = false;
        }
        report_missing_labels();
        link();
        list_symbols();
        result_.map.files.assign(std::move_iterator(files_.begin()), std::move_iterator(files_.end()));
        return std::move(result_);
    }

private:
    void report(Severity severity, const Complaint& complaint) {
        const SourceFile& file = files_[complaint.place.file];
        result_.diagnostics.push_back(complaint.diagnose(severity, file.name, file.text));
        if (severity == Severity::warning || ++errors_ < error_limit) return;
        result_.diagnostics.push_back({.severity = Severity::warning,
                                       .file = file.name,
                                       .cause = fmt::format("stopped after {} errors", error_limit)});
        abandoned_ = true;
    }

    // For a fault after which every further message would be an echo.
    void abandon(const Complaint& complaint) {
        report(Severity::error, complaint);
        abandoned_ = true;
    }

    std::string where(Place place) const { return fmt::format("{}:{}", files_[place.file].name, place.line); }

    // Throws Error if the file is not text or passes a limit.
    void read(SourceFile source) {
        bytes_read_ += source.text.size();
        if (bytes_read_ > source_size_limit) {
            throw Error("the sources come to more than the limit of {} MiB", source_size_limit / mebibyte);
        }
        if (files_.size() == source_file_limit) throw Error("more than the limit of {} files", source_file_limit);
        source.text = plain_text(source.text, source.name);
        const auto file = static_cast<unsigned>(files_.size());
        Scanner scanner(files_.emplace_back(std::move(source)).text, file);
        open_files_.push_back(file);
        while (!abandoned_ && !ended_) {
            try {
                const std::span<const Token> tokens = scanner.next_statement();
                if (tokens.empty()) break;
                statement(tokens);
            } catch (const Complaint& complaint) {
                report(Severity::error, complaint);
            }
        }
        open_files_.pop_back();
    }

    void statement(std::span<const Token> tokens) {
        Cursor cursor(tokens);
        if (cursor.accept('#')) return include(cursor.peek().place, tokens.back().place);
        if (cursor.accept('$')) return declare(parse_declaration(cursor));
        if (cursor.peek().mark == '!' || cursor.peek().mark == '%') return predefine(parse_predefinition(cursor));
        const Meaning* alone = tokens.size() == 2 ? vocabulary_.find(tokens.front().name) : nullptr;
        ended_ = alone != nullptr && alone->kind == Meaning::Kind::end;
        if (!ended_) instruction(cursor, tokens.back().place);
    }

    // The name is taken as written, since a host's file names may hold blanks and Mu's marks.
    void include(Place start, Place end) {
        const std::string_view text = files_[start.file].text;
        const std::string_view name = trim(text.substr(start.offset, end.offset - start.offset));
        if (name.empty()) throw Complaint(start, "expected the name of a file to include");
        if (name.find('\n') != std::string_view::npos) throw Complaint(start, "expected ';' after the file's name");
        try {
            std::optional<SourceFile> source = loader_(name, files_[start.file].name);
            if (!source && equal_ignoring_case(name, standard_definitions_name)) {
                source = {std::string(built_in_file_name), std::string(standard_definitions())};
            }
            if (!source) throw Error("cannot find {} beside this file", name);
            check_nesting(source->name);
            read(std::move(*source));
        } catch (const Error& error) {
            abandon({start, "{}", error.what()});
        }
    }

    void check_nesting(const std::string& name) const {
        std::string loop;
        for (const unsigned file : open_files_) {
            const std::string& open = files_[file].name;
            if (!loop.empty() || Path(open).lexically_normal() == Path(name).lexically_normal()) loop += open + " -> ";
        }
        if (!loop.empty()) throw Error("the files include each other without end: {}{}", loop, name);
        if (open_files_.size() > include_depth_limit) {
            throw Error("includes are nested deeper than the limit of {}", include_depth_limit);
        }
    }

    void declare(const Declaration& declaration) {
        const Token& name = declaration.name;
        Vocabulary::Entry* earlier = vocabulary_.declared(name.name);
        if (earlier == nullptr) vocabulary_.add(name.name, declaration.meaning, name.place);
        if (declaration.complaint) return report(Severity::error, *declaration.complaint);
        if (earlier == nullptr || earlier->meaning == declaration.meaning) return;
        if (files_[name.place.file].name == built_in_file_name) return;
        if (files_[earlier->place.file].name != built_in_file_name) throw already_named(name, *earlier);
        // Our definitions have names that Xerox's lack, which a source for Xerox's is free to take.
        report(Severity::warning, {name.place, "this replaces the standard meaning of {}", name.name});
        earlier->meaning = declaration.meaning;
        earlier->place = name.place;
    }

    Complaint already_named(const Token& name, const Vocabulary::Entry& earlier) const {
        return {name.place, "{} already means something else, since {}", name.name, where(earlier.place)};
    }

    // Its first mention makes a name a label.
    Label& label(const Token& name) {
        Vocabulary::Entry* entry = vocabulary_.declared(name.name);
        if (entry == nullptr) entry = &vocabulary_.add(name.name, {.kind = Meaning::Kind::label}, name.place);
        if (entry->meaning.kind != Meaning::Kind::label) throw already_named(name, *entry);
        return labels_.try_emplace(entry, Label{entry}).first->second;
    }

    static void give_address(Label& label, MicroAddress address) {
        label.entry->meaning.number = address;
        label.has_address = true;
    }

    void predefine(const Predefinition& block) {
        if (block.names.empty()) return;
        const auto addresses = block.fit(taken_);
        if (!addresses) report(Severity::error, no_room(block));
        for (std::size_t index = 0; index < block.names.size() && !abandoned_; ++index) {
            const Token* name = block.names[index];
            if (name == nullptr) continue;
            if (const Vocabulary::Entry* earlier = vocabulary_.declared(name->name)) {
                report(Severity::error,
                       {name->place, "a predefinition must be the first mention of {}, but that was at {}", name->name,
                        where(earlier->place)});
                continue;
            }
            if (own_address(name->name)) throw Complaint(name->place, "{} is an address already", name->name);
            Label& predefined = label(*name);
            predefined.predefined = true;
            if (!addresses) continue;
            give_address(predefined, (*addresses)[index]);
            take((*addresses)[index], name->place);
        }
    }

    Complaint no_room(const Predefinition& block) const {
        const auto in_empty_bank = block.fit({});
        if (!in_empty_bank) return {block.place, "no addresses in a bank fit this pattern"};
        for (const MicroAddress address : *in_empty_bank) {
            if (!taken_[address]) continue;
            return {block.place,
                    "no free addresses fit this pattern: the first choice clashes at {:o}, taken at {} ({} words "
                    "are free)",
                    address, where(takers_[address]), bank_words - taken_.count()};
        }
        return {block.place, "no free block fits this pattern ({} words are free)", bank_words - taken_.count()};
    }

    void take(MicroAddress address, Place taker) {
        taken_.set(address);
        takers_[address] = taker;
    }

    // instruction = {label ":"} clauses
    void instruction(Cursor& cursor, Place end) {
        const Place start = cursor.peek().place;
        const std::optional<MicroAddress> address = place_instruction(cursor);
        if (!address) return abandon({start, "no room for this instruction: all {} words are taken", bank_words});
        result_.map.lines[*address] = {start.file, start.line, end.line};
        Placed& placed = placed_.emplace_back(Placed{*address, start});

        const Encoding encoding = encode_clauses(cursor, vocabulary_);
        for (const Complaint& warning : encoding.warnings) report(Severity::warning, warning);
        if (encoding.target != nullptr) placed.target = &target(*encoding.target);
        result_.program.words[*address] = encoding.word;
    }

    std::optional<MicroAddress> place_instruction(Cursor& cursor) {
        const Place start = cursor.peek().place;
        std::optional<MicroAddress> address;
        std::vector<Label*> labels;
        for (; cursor.at_label(); cursor.take()) {
            const Token& name = cursor.take();
            Label& own = label(name);
            if (own.instruction) {
                throw Complaint(name.place, "{} already labels the instruction at {}", name.name,
                                where(*own.instruction));
            }
            own.instruction = name.place;
            labels.push_back(&own);
            if (const std::optional<MicroAddress> fixed = own_address(name.name)) {
                if (taken_[*fixed]) {
                    throw Complaint(name.place, "address {:o} clashes: it was taken at {}", *fixed,
                                    where(takers_[*fixed]));
                }
                give_address(own, *fixed);
            }
            if (!own.has_address) continue;
            if (address) throw Complaint(name.place, "an instruction can have only one predefined label");
            address = own.entry->meaning.number;
        }
        if (!address) address = lowest_free_word(taken_);
        if (!address) return std::nullopt;
        take(*address, start);
        for (Label* own : labels) give_address(*own, *address);
        return address;
    }

    const Meaning& target(const Token& name) {
        const Meaning* known = vocabulary_.find(name.name);
        const bool elsewhere =
            known != nullptr && (known->kind == Meaning::Kind::address || known->kind == Meaning::Kind::faulty);
        return elsewhere ? *known : label(name).entry->meaning;
    }

    // A predefined label needs no instruction: that is one way to name an address in another bank.
    void report_missing_labels() {
        for (const Vocabulary::Entry& entry : vocabulary_.entries()) {
            if (abandoned_) return;
            if (entry.meaning.kind != Meaning::Kind::label) continue;
            const Label& mentioned = labels_.at(&entry);
            if (mentioned.instruction || mentioned.predefined) continue;
            report(Severity::error, {entry.place, "no instruction has the label {}", entry.name});
        }
    }

    void link() {
        for (std::size_t index = 0; index < placed_.size(); ++index) {
            const Placed& placed = placed_[index];
            std::optional<Microinstruction>& word = result_.program.words[placed.address];
            if (!word) continue;
            if (placed.target != nullptr) {
                word->logical |= placed.target->number;
            } else if (index + 1 < placed_.size()) {
                word->logical |= placed_[index + 1].address;
            } else if (result_.ok()) {
                report(Severity::warning, {placed.place, "nothing follows this instruction, so its NEXT is 0"});
            }
            if (word->uses_constant()) expect(word->constant_address());
        }
    }

    void expect(unsigned constant) { result_.program.constants[constant] = standard_constants()[constant]; }

    void list_symbols() {
        for (const Vocabulary::Entry& entry : vocabulary_.entries()) {
            const std::optional<Memory> memory = entry.meaning.memory();
            // An address in another bank would label the wrong word, and one like @20 says nothing.
            if (!memory || entry.meaning.kind == Meaning::Kind::address || own_address(entry.name)) continue;
            result_.program.symbols.push_back({*memory, entry.meaning.number, entry.name});
            if (memory == Memory::constants) expect(entry.meaning.number);
        }
    }

    const IncludeLoader& loader_;
    Assembly result_;
    unsigned errors_ = 0;
    bool abandoned_ = false;
    bool ended_ = false;

    std::deque<SourceFile> files_;  // Scanners point into these while more are added.
    std::vector<unsigned> open_files_;
    std::size_t bytes_read_ = 0;

    Vocabulary vocabulary_;
    std::unordered_map<const Vocabulary::Entry*, Label> labels_;
    TakenWords taken_;
    std::array<Place, bank_words> takers_;
    std::vector<Placed> placed_;
};

}  // namespace

std::size_t Assembly::error_count() const {
    return std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity);
}

Assembly assemble(std::vector<SourceFile> sources, const IncludeLoader& include) {
    return Assembler(include).run(std::move(sources));
}

}  // namespace alto::mu
