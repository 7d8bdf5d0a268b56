#include "toolchain/assembler/assembler.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "support/text.hpp"
#include "toolchain/assembler/line_reader.hpp"
#include "toolchain/object/memory_map.hpp"
#include "toolchain/object/nova.hpp"
#include "toolchain/object/source_text.hpp"

namespace alto::toolchain {
namespace {

constexpr int memory_words = 0200000;

std::optional<unsigned> index_in(const auto& names, std::string_view name) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) return std::nullopt;
    return static_cast<unsigned>(found - names.begin());
}

// ADD, ADDZ, ADDL, ADDZL and so on.
std::optional<Word> arithmetic_mnemonic(std::string_view name) {
    const auto function = index_in(nova::function_names, name.substr(0, 3));
    if (!function) return std::nullopt;
    name.remove_prefix(3);
    const unsigned carry = index_in(nova::carry_names, name.substr(0, 1)).value_or(0);
    const auto shift = index_in(nova::shift_names, name.substr(carry == 0 ? 0 : 1));
    if (!shift) return std::nullopt;
    return nova::arithmetic(static_cast<nova::Function>(*function), 0, 0, static_cast<nova::Carry>(carry),
                            static_cast<nova::Shift>(*shift));
}

// A final JSR is taken to call something that never returns.
bool runs_off_end(const Section& section) {
    const auto& items = section.items;
    if (!section.is_code() || items.empty() || items.back().kind == Item::Kind::data) return false;
    const Word last = items.back().bits;
    const Word before = items.size() > 1 ? items[items.size() - 2].bits : nova::no_operation;
    const bool tests = nova::is_count(before) || (nova::is_arithmetic(before) && nova::may_skip(before));
    return tests || !(nova::is_jmp(last) || nova::is_jsr(last) || last == nova::bri);
}

// The first pass places every label and leaves a reader at the operands of each word; the second reads them.
class Assembler {
public:
    Assembler(std::string_view source, std::string_view name) : text_(plain_text(source, name)) {
        object_.name = name;
        object_.files.push_back({std::string(name), text_});
    }

    Object run() {
        int number = 0;
        for (const std::string_view text : split(text_, '\n')) {
            LineReader line(object_.name, ++number, text, names_);
            line_ = &line;
            statement();
        }
        labels_known_ = true;
        for (Pending& pending : pending_) finish(pending);
        for (const Section& section : object_.sections) {
            if (runs_off_end(section))
                object_.warnings.push_back(fmt::format(
                    "{}:{}: warning: control can run off the end of '{}'; return with `jmp 0, 3`, or stop with `jmp .`",
                    object_.name, section.lines.back().line, section.name));
        }
        return std::move(object_);
    }

private:
    struct Pending {
        LineReader line;
        std::string operation;
        int section;
        int item;
    };

    Section& section() {
        if (section_ < 0) line_->fail("begin a section first, as in `.code main` or `.data table`");
        return object_.sections[section_];
    }

    void statement() {
        std::string_view name = line_->name();
        for (; !name.empty() && line_->accept(":"); name = line_->name()) define_label(name, false);
        item_ = section_ < 0 ? 0 : section().size();
        if (name.empty()) {
            if (!line_->at_end()) line_->fail("expected an instruction or a directive");
        } else if (line_->accept("=")) {
            define_constant(name);
        } else if (const std::string operation = lower_case(name); directive(operation)) {
            expect_end();
        } else {
            defer(operation);
        }
    }

    void expect_end() {
        if (!line_->at_end()) line_->fail("expected the end of the line");
    }

    void define_constant(std::string_view name) {
        if (constants_.contains(name) || labels_.contains(name)) defined_twice(name);
        const Operand value = line_->expression();
        if (!value.is_number() && value.kind != Target::Kind::temp && value.kind != Target::Kind::frame)
            line_->fail("a constant must be a number, or a word of $temp or $frame");
        constants_.emplace(name, value);
        expect_end();
    }

    [[noreturn]] void defined_twice(std::string_view name) { line_->fail(fmt::format("'{}' is defined twice", name)); }

    void define_label(std::string_view name, bool is_global) {
        if (name.empty() || name.front() == '.') line_->fail("expected a name");
        const int item = section().size();
        auto& homes = labels_[name];
        if (constants_.contains(name) || !homes.emplace(section_, object_.symbols.size()).second) defined_twice(name);
        object_.symbols.push_back({std::string(name), is_global, section_, item});
    }

    void begin_section(Section::Kind kind) {
        const std::string_view name = line_->name();
        section_ = static_cast<int>(object_.sections.size());
        object_.sections.push_back({.name = std::string(name), .kind = kind});
        define_label(name, true);
    }

    bool directive(std::string_view name) {
        if (name == ".code") {
            begin_section(Section::Kind::code);
        } else if (name == ".data") {
            begin_section(Section::Kind::data);
        } else if (name == ".page0") {
            begin_section(Section::Kind::page_zero);
        } else if (name == ".even") {
            if (section().is_code() && section().size() > 0) line_->fail("in code, .even must come first");
            section().even = true;
            reserve(section().size() % 2);
        } else if (name == ".blk") {
            reserve(line_->constant(0, memory_words, "the size"));
        } else if (name == ".string") {
            for (const Word character : line_->quoted('"')) append(Item::data(Target::number(character)));
            append({});
        } else if (name == ".text") {
            packed_text();
        } else {
            return false;
        }
        return true;
    }

    // Xerox's strings: a length byte, then two characters a word.
    void packed_text() {
        std::vector<Word> bytes = line_->quoted('"');
        bytes.insert(bytes.begin(), word(bytes.size()));
        if (std::ranges::max(bytes) > 0377) line_->fail(".text holds at most 255 characters, of 8 bits each");
        bytes.push_back(0);
        for (std::size_t at = 0; at + 1 < bytes.size(); at += 2)
            append(Item::data(Target::number(bytes[at] << 8 | bytes[at + 1])));
    }

    void reserve(int words) {
        section().zeros += words;
        if (section().size() > memory_words) line_->fail("the section is larger than the Alto's memory");
        if (section().is_code()) spell_out_zeros();
    }

    void spell_out_zeros() {
        words_ += section().zeros;
        if (words_ > 64 * memory_words) line_->fail("the file holds far more than the Alto's memory");
        section().items.resize(section().size());
        section().zeros = 0;
    }

    void append(const Item& item) {
        spell_out_zeros();
        auto& lines = section().lines;
        if (lines.empty() || lines.back().line != line_->number())
            lines.push_back({section().size(), 0, line_->number()});
        reserve(1);
        spell_out_zeros();
        section().items.back() = item;
    }

    void defer(const std::string& operation) {
        pending_.push_back({*line_, operation, section_, item_});
        if (operation == ".global") return;
        if (operation != ".word") return append({.kind = Item::Kind::instruction});
        do {
            line_->skip_operand();
            append({});
        } while (line_->accept(","));
    }

    void finish(Pending& pending) {
        line_ = &pending.line;
        section_ = pending.section;
        item_ = pending.item;
        if (pending.operation == ".global") {
            do export_label(line_->name());
            while (line_->accept(","));
        } else if (pending.operation == ".word") {
            do {
                const Item item = Item::data(target());
                section().items[item_++] = item;
            } while (line_->accept(","));
        } else {
            section().items[item_] = instruction(pending.operation);
        }
        expect_end();
    }

    void export_label(std::string_view name) {
        if (!labels_.contains(name)) line_->fail("expected a label of this file");
        object_.symbols[label(name)].is_global = true;
    }

    int label(std::string_view name) {
        const auto& homes = labels_.at(name);
        if (const auto own = homes.find(section_); own != homes.end()) return own->second;
        if (homes.size() > 1) line_->fail(fmt::format("several other sections have a label '{}'", name));
        return homes.begin()->second;
    }

    Operand value_of(std::string_view name) {
        if (name == ".") return {Target::Kind::local, item_, 0, true};
        if (name == "$temp") return {Target::Kind::temp};
        if (name == "$frame") return {Target::Kind::frame};
        if (const auto found = constants_.find(name); found != constants_.end()) return found->second;
        if (labels_.contains(name)) return {Target::Kind::symbol, label(name)};
        if (!labels_known_) line_->fail(fmt::format("'{}' must be defined before this line", name));
        const auto [entry, is_new] = externals_.emplace(name, object_.symbols.size());
        if (is_new) object_.symbols.push_back({std::string(name)});
        return {Target::Kind::symbol, entry->second};
    }

    std::pair<int, int> section_and_item(const Operand& value) const {
        if (value.is_dot) return {section_, value.index};
        if (value.kind != Target::Kind::symbol) return {-1, 0};
        return {object_.symbols[value.index].section, object_.symbols[value.index].item};
    }

    std::int64_t distance(const Operand& from, const Operand& to) {
        const auto [home, first] = section_and_item(from);
        const auto [other_home, last] = section_and_item(to);
        if (home < 0 || home != other_home) line_->fail("only labels of one section can be subtracted");
        const auto& items = object_.sections[home].items;
        for (int at = std::min(first, last); at < std::min<int>(std::max(first, last), static_cast<int>(items.size()));
             ++at) {
            if (items[at].kind != Item::Kind::data)
                line_->fail("the distance across instructions is not known, since literals may be put among them");
        }
        return last - first;
    }

    Target target() {
        const Operand value = line_->expression();
        if (value.number < -32768 || value.number > 65535) line_->fail("the value does not fit in 16 bits");
        if (value.is_dot) {
            const std::int64_t item = value.index + value.number;
            if (item < 0 || item > section().size()) line_->fail("the address is outside this section");
            return Target::local(static_cast<int>(item));
        }
        const bool is_temp = value.kind == Target::Kind::temp;
        const int most = is_temp ? memory_map::most_temps : memory_map::most_frame_words;
        if ((is_temp || value.kind == Target::Kind::frame) && (value.number < 0 || value.number >= most))
            line_->fail(fmt::format("there are only {} such words", most));
        return {value.kind, value.index, word(value.number)};
    }

    unsigned accumulator() { return line_->constant(0, 3, "an accumulator"); }
    Item with_displacement(Word opcode, unsigned mode) {
        return Item::instruction(nova::indexed(opcode, line_->constant(-128, 127, "the displacement"), mode));
    }

    Item instruction(std::string_view name) {
        if (const auto index = index_in(nova::plain_names, name))
            return Item::instruction(word(nova::first_plain + *index));
        if (const auto index = index_in(nova::jump_names, name)) return memory_reference(word(*index << 11));
        if (const auto opcode = arithmetic_mnemonic(name)) return arithmetic(*opcode);
        if (name == "lda" || name == "sta") {
            const Word opcode = name == "lda" ? nova::lda(accumulator()) : nova::sta(accumulator());
            line_->expect(",");
            return memory_reference(opcode);
        }
        if (name == "nop") return Item::instruction(nova::no_operation);
        if (name == "cycle") return Item::instruction(word(nova::cycle + line_->constant(0, 15, "the count")));
        if (name == "jsrii") return Item::reference(nova::jsrii, target());
        if (name == "jsris") return with_displacement(nova::jsris, 0);
        if (name == "convert") return with_displacement(nova::convert, 0);
        line_->fail(fmt::format("unknown instruction or directive '{}'", name));
    }

    Item arithmetic(Word opcode) {
        unsigned instruction = opcode | (line_->accept("#") ? nova::no_load : 0);
        instruction |= accumulator() << 13;
        line_->expect(",");
        instruction |= accumulator() << 11;
        if (line_->accept(",")) {
            const unsigned skip = index_in(nova::skip_names, lower_case(line_->name())).value_or(0);
            if (skip == 0) line_->fail("expected SKP, SZC, SNC, SZR, SNR, SEZ or SBN");
            instruction |= skip;
        }
        return Item::instruction(word(instruction));
    }

    Item memory_reference(Word opcode) {
        if (line_->accept("@")) opcode |= nova::indirect;
        if (line_->accept("=")) {
            if (opcode >= nova::isz && bits<0, 2>(opcode) != 1 && (opcode & nova::indirect) == 0)
                line_->fail("a literal cannot be changed");
            return Item::literal(opcode, target());
        }
        LineReader ahead = *line_;
        ahead.skip_operand();
        if (!ahead.accept(",")) return Item::reference(opcode, target());
        Item item = with_displacement(opcode, 0);
        line_->expect(",");
        item.bits |= word(line_->constant(2, 3, "the index accumulator") << 8);
        return item;
    }

    std::string text_;
    Object object_;
    LineReader::Names names_{[this](std::string_view name) { return value_of(name); },
                             [this](const Operand& from, const Operand& to) { return distance(from, to); }};
    LineReader* line_ = nullptr;
    int section_ = -1;
    int item_ = 0;
    int words_ = 0;
    bool labels_known_ = false;
    std::map<std::string_view, Operand> constants_;
    std::map<std::string_view, std::map<int, int>> labels_;  // For each name, the symbol in each section that has it.
    std::map<std::string_view, int> externals_;
    std::vector<Pending> pending_;
};

}  // namespace

Object assemble(std::string_view source, std::string_view name) { return Assembler(source, name).run(); }

}  // namespace alto::toolchain
