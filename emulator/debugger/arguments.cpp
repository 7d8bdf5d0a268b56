#include "emulator/debugger/arguments.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cstdlib>

#include "emulator/debugger/instant.hpp"
#include "emulator/lab/plan.hpp"
#include "support/error.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace alto::debugger {
namespace {

using TextPair = std::pair<std::string_view, std::string_view>;

// The text on either side of a separator that is not within brackets.
std::optional<TextPair> cut_at(std::string_view text, std::string_view separator) {
    int brackets = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '[') ++brackets;
        if (text[at] == ']') --brackets;
        if (brackets == 0 && text.substr(at).starts_with(separator))
            return TextPair{text.substr(0, at), text.substr(at + separator.size())};
    }
    return std::nullopt;
}

Breakpoint::Range range_between(std::uint32_t first, std::uint32_t last, std::string_view text) {
    if (first > last) throw Error("the range {} ends before it starts", text);
    return {first, last};
}

int line_number(std::string_view text) {
    const auto line = parse_integer(text, 1, std::numeric_limits<int>::max());
    if (!line) throw Error("'{}' is not a line number", text);
    return static_cast<int>(*line);
}

std::optional<Bank> bank_called(std::string_view name) {
    for (unsigned number = 0; number < bank_count; ++number) {
        if (equal_ignoring_case(name, name_of(static_cast<Bank>(number)))) return static_cast<Bank>(number);
    }
    return std::nullopt;
}

// By its whole name or, failing that, without some of its folders or in another letter case.
std::optional<std::size_t> file_called(const auto& files, std::string_view name) {
    const std::string ending = lower_case(fmt::format("/{}", name));
    auto found = std::ranges::find_if(files, [&](const auto& file) { return file.name == name; });
    if (found == files.end())
        found = std::ranges::find_if(files,
                                     [&](const auto& file) { return lower_case('/' + file.name).ends_with(ending); });
    return found == files.end() ? std::nullopt : std::optional<std::size_t>(found - files.begin());
}

// As the window shows it, or as an expression has it: 1,000 or 1000.
std::optional<std::int64_t> parse_count(std::string_view text, std::int64_t least, std::int64_t most) {
    std::string digits(text.ends_with('.') ? text.substr(0, text.size() - 1) : text);
    for (std::size_t group = digits.size(); group > 4 && digits[group - 4] == ','; group -= 4)
        digits.erase(group - 4, 1);
    return parse_integer(digits, least, most);
}

std::optional<Cycles> parse_time(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, double>, 4> units{
        {{"us", 1e6}, {"µs", 1e6}, {"ms", 1e3}, {"s", 1}}};
    for (const auto& [unit, per_second] : units) {
        if (!text.ends_with(unit)) continue;
        const auto time =
            parse_real(text.substr(0, text.size() - unit.size()), 0, lab::longest_time.count() * per_second);
        return time ? std::optional(std::chrono::round<Cycles>(Seconds{*time / per_second})) : std::nullopt;
    }
    return std::nullopt;
}

}  // namespace

Arguments::Arguments(Workbench& bench, std::string_view text) : bench_(bench), rest_(trim(text)) {}

std::string_view Arguments::peek() const { return rest_.substr(0, rest_.find_first_of(" \t")); }

void Arguments::finish() const {
    if (!empty()) throw Error("'{}' is more than the command takes", rest_);
}

std::string_view Arguments::word(std::string_view wanted) {
    if (empty()) throw Error("expected {}", wanted);
    const bool quoted = rest_.starts_with('"');
    const std::size_t end = quoted ? rest_.find('"', 1) : peek().size();
    if (end == std::string_view::npos) throw Error("the quotation mark of {} is not closed", rest_);
    const std::string_view found = rest_.substr(0, end).substr(quoted ? 1 : 0);
    rest_ = trim(rest_.substr(quoted ? end + 1 : end));
    return found;
}

std::string_view Arguments::rest(std::string_view wanted) {
    if (empty()) throw Error("expected {}", wanted);
    return std::exchange(rest_, {});
}

// No shell has seen it.
Path Arguments::file() {
    const std::string_view name = word("a file");
    const char* home = std::getenv("HOME");
    return home != nullptr && name.starts_with("~/") ? Path(home) / name.substr(2) : Path(name);
}

bool Arguments::take(std::string_view keyword) {
    if (!equal_ignoring_case(peek(), keyword)) return false;
    word(keyword);
    return true;
}

std::size_t Arguments::choice(std::span<const std::string_view> keywords) {
    for (std::size_t index = 0; index < keywords.size(); ++index) {
        if (take(keywords[index])) return index;
    }
    throw Error("expected one of {}{}", fmt::join(keywords, ", "), empty() ? "" : fmt::format(", not '{}'", peek()));
}

bool Arguments::count_follows() const {
    return !empty() && std::isdigit(static_cast<unsigned char>(rest_.front())) != 0;
}

std::int64_t Arguments::count(std::int64_t least, std::int64_t most) {
    const std::string_view text = word("a decimal number");
    const auto number = parse_count(text, least, most);
    if (!number) throw Error("'{}' is not a decimal number from {} to {}", text, least, most);
    return *number;
}

Cycles Arguments::duration() {
    constexpr auto longest = std::chrono::floor<Cycles>(lab::longest_time);
    const std::string_view text = word("a number of cycles, or a time");
    if (const std::optional<std::int64_t> cycles = parse_count(text, 0, longest.count())) return Cycles{*cycles};
    if (const std::optional<Cycles> time = parse_time(lower_case(text))) return *time;
    throw Error("'{}' is neither a number of cycles nor a time such as 1.5s, 20ms or 40us, of up to ten years", text);
}

Word Arguments::value() { return value_of(word("a value")); }

Word Arguments::value_of(std::string_view expression) const {
    const std::int64_t number = Expression(expression, bench_.symbols()).number(bench_.scope());
    if (number < -0100000 || number > all_ones) throw Error("{} does not fit in a word", expression);
    return alto::word(number);
}

Breakpoint::Range Arguments::words_of(std::string_view expression, std::optional<unsigned> bank) const {
    const Scope scope = bench_.scope();
    const Operand operand = Expression(expression, scope.symbols).evaluate(scope);
    const auto* object = std::get_if<CObject>(&operand);
    const auto storage = object != nullptr ? object->storage(0) : std::nullopt;
    if (object != nullptr && (!storage || storage->is_accumulator)) throw Error("{} is not in memory here", expression);

    const Word first = storage ? storage->where : value_of(expression);
    const int size = object != nullptr && object->address ? std::clamp(object->type->size, 1, all_ones + 1 - first) : 1;
    const auto place =
        static_cast<std::uint32_t>(bank ? location(first, *bank) : emulator_location(scope.machine, first));
    return {place, place + size - 1};
}

Breakpoint::Range Arguments::memory_range() {
    std::string_view text = word("an address");
    std::optional<unsigned> bank;
    if (const std::optional<TextPair> parts = cut_at(text, ":")) {
        bank = memory_bank(value_of(parts->first));
        text = parts->second;
    }
    const std::optional<TextPair> ends = cut_at(text, "..");
    if (!ends) return words_of(text, bank);
    return range_between(words_of(ends->first, bank).first, words_of(ends->second, bank).last, text);
}

std::optional<Breakpoint::Kind> Arguments::code_follows() const {
    if (empty()) return std::nullopt;
    const std::string_view text = Arguments(*this).word("a place");
    if (const std::optional<TextPair> parts = cut_at(text, ":")) {
        const bool microcode = bank_called(parts->first) || micro_file(parts->first, std::nullopt) ||
                               lower_case(parts->first).ends_with(".mu");
        return microcode ? Breakpoint::Kind::micro : Breakpoint::Kind::nova;
    }
    const toolchain::debug::Info* program = bench_.symbols().program();
    if (const auto* label = program != nullptr ? program->label(text) : nullptr)
        return program->function_at(alto::word(label->address)) != nullptr ? std::optional(Breakpoint::Kind::nova)
                                                                           : std::nullopt;
    return micro_label(text, std::nullopt) ? std::optional(Breakpoint::Kind::micro) : std::nullopt;
}

std::optional<std::pair<std::size_t, int>> Arguments::take_source_line() {
    if (empty() || !cut_at(Arguments(*this).word("a place"), ":")) return std::nullopt;
    const auto [name, line] = cut_at(word("FILE:LINE"), ":").value_or(TextPair{});
    const std::optional<std::size_t> file = file_called(bench_.scope().program().info().files, name);
    if (!file) throw Error("the program has no source called {}", name);
    return std::pair(*file, line_number(line));
}

std::vector<Breakpoint::Range> Arguments::nova_ranges() {
    const auto source = take_source_line();
    if (!source) {
        const std::string_view text = word("an address, a function or FILE:LINE");
        const TextPair ends = cut_at(text, "..").value_or(TextPair{text, text});
        return {range_between(value_of(ends.first), value_of(ends.second), text)};
    }
    const toolchain::debug::Info& program = *bench_.symbols().program();
    const std::string& file = program.files[source->first].name;
    std::vector<Breakpoint::Range> ranges;
    for (const Word address : program.addresses_of(file, source->second)) ranges.push_back({address, address});
    if (ranges.empty()) throw Error("no code comes from {}:{}", file, source->second);
    return ranges;
}

Bank Arguments::bank() { return bank_named(word("a bank")); }

Bank Arguments::bank_named(std::string_view name) const {
    const std::optional<Bank> bank = bank_called(name);
    if (!bank) throw Error("'{}' is not a bank of microcode, such as rom0 or ram0", name);
    if (!is_fitted(*bank, bench_.machine()))
        throw Error("the {} model has no {}", bench_.machine().traits().name, name);
    return *bank;
}

// The ROM's names come last: they are there unasked, and users cannot know them all.
std::vector<Bank> Arguments::banks_to_search(std::optional<Bank> named) const {
    if (named) return {*named};
    const Bank running = micro_place(bench_.machine()).bank;
    std::vector banks{Bank::ram0, Bank::ram1, Bank::ram2, Bank::rom1, Bank::rom0};
    if (running != Bank::rom0) std::iter_swap(banks.begin(), std::ranges::find(banks, running));
    return banks;
}

// As Symbols::label writes it, or failing that in another letter case.
std::optional<MicroPlace> Arguments::micro_label(std::string_view text, std::optional<Bank> bank) const {
    const Symbols& symbols = bench_.symbols();
    std::optional<MicroPlace> alike;
    for (const Bank in : banks_to_search(bank)) {
        if (const auto address = symbols.microcode(in).assembly.program.address_of(text))
            return MicroPlace{in, *address};
        for (MicroAddress address = 0; !alike && !text.empty() && address < bank_words; ++address) {
            if (equal_ignoring_case(symbols.label({in, address}), text)) alike = {in, address};
        }
    }
    return alike;
}

MicroPlace Arguments::micro_address(std::string_view text, std::optional<Bank> bank) const {
    if (const std::optional<MicroPlace> labelled = micro_label(text, bank)) return *labelled;
    const Word address = value_of(text);
    if (address >= bank_words) throw Error("{} is past 1777, the last address of a bank", text);
    return {bank.value_or(micro_place(bench_.machine()).bank), address};
}

std::optional<std::pair<Bank, unsigned>> Arguments::micro_file(std::string_view name, std::optional<Bank> bank) const {
    for (const Bank in : banks_to_search(bank)) {
        if (const auto file = file_called(bench_.symbols().microcode(in).assembly.map.files, name))
            return std::pair(in, static_cast<unsigned>(*file));
    }
    return std::nullopt;
}

MicroPlace Arguments::micro_source_line(std::string_view file, std::string_view line, std::optional<Bank> bank) const {
    const auto source = micro_file(file, bank);
    if (!source) throw Error("no microcode is known to come from {}; 'symbols FILE' reads a source", file);
    const auto [in, number] = *source;
    if (const auto address = bench_.symbols().microcode(in).assembly.map.address_at(number, line_number(line)))
        return {in, *address};
    throw Error("no microinstruction of {} comes from {}:{}", name_of(in), file, line);
}

std::pair<Bank, Breakpoint::Range> Arguments::micro_range() {
    std::string_view text = word("an address, a label or FILE:LINE");
    std::optional<Bank> bank;
    if (const std::optional<TextPair> parts = cut_at(text, ":"); parts && bank_called(parts->first)) {
        bank = bank_named(parts->first);
        text = parts->second;
    }
    if (const std::optional<TextPair> source = cut_at(text, ":")) {
        const MicroPlace place = micro_source_line(source->first, source->second, bank);
        return {place.bank, {place.address, place.address}};
    }
    const TextPair ends = cut_at(text, "..").value_or(TextPair{text, text});
    const MicroPlace first = micro_address(ends.first, bank);
    return {first.bank, range_between(first.address, micro_address(ends.second, first.bank).address, text)};
}

Task Arguments::task() {
    const std::string_view text = word("a task");
    for (unsigned number = 0; number < task_count; ++number) {
        const auto task = static_cast<Task>(number);
        if (!text.empty() &&
            (equal_ignoring_case(text, name_of(task)) || parse_integer(text, 0, task_count, 8) == number))
            return task;
    }
    throw Error("'{}' is not a task; give 0 to 17, or a name from 'tasks'", text);
}

}  // namespace alto::debugger
