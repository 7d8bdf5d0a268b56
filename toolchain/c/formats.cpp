// The arguments of printf, scanf and their kin, against the format. A long is two words where the rest are one, so a
// slip that other machines forgive here garbles all that follows it.
#include <algorithm>
#include <array>

#include "toolchain/c/checker.hpp"

namespace alto::toolchain::c {
namespace {

constexpr std::array<std::string_view, 7> format_takers{"printf",      "fprintf", "sprintf", "snprintf",
                                                        "draw_printf", "scanf",   "sscanf"};

std::string text_of(const Variable& literal) {
    std::string text;
    for (const Initializer& character : literal.initializers) {
        if (character.value->value == 0) break;
        text += (character.value->value & ~0177) == 0 ? static_cast<char>(character.value->value) : '?';
    }
    return text;
}

// From a `%` to its letter, or to the end of scanf's set. Empty when there are no more.
std::string_view take_conversion(std::string_view& format, bool scans) {
    format.remove_prefix(std::min(format.find('%'), format.size()));
    std::size_t last = format.find_first_not_of("-+ #0123456789.*lhzt", 1);
    if (last == std::string_view::npos) return {};
    if (scans && format[last] == '[') last = format.find(']', last + (format.substr(last + 1, 1) == "^" ? 3 : 2));
    const std::string_view conversion = format.substr(0, last + 1);
    format.remove_prefix(conversion.size());
    return conversion;
}

bool is_word(const Type& type) { return type.is_scalar() && !type.is_long(); }

// What the conversion wants, if `type` is not that.
std::string_view unmet_need(char letter, bool is_long, bool scans, const Type& type) {
    if (!scans && letter == 's') return type.is_pointer() ? "" : "a string";
    if (!scans && is_long) return type.is_long() ? "" : "a long";
    if (!scans) return is_word(type) ? "" : "a value of 16 bits";
    if (!type.is_pointer()) return "an address";
    if (is_long) return is_word(*type.target) ? "the address of a long" : "";
    return type.target->is_long() ? "the address of a value of 16 bits" : "";
}

}  // namespace

void Checker::check_format(Node function, std::span<const Node> arguments) const {
    const Variable* callee = variable_behind(function);
    if (callee == nullptr || !callee->type->is_variadic || std::ranges::count(format_takers, callee->name) == 0 ||
        !unit_.source.files()[callee->position.file].starts_with(runtime_prefix))
        return;
    const std::size_t named = callee->type->parameters.size();
    if (arguments.size() < named) return;
    const Node format = arguments[named - 1];
    const Variable* literal = variable_behind(format);
    if (literal == nullptr || !literal->is_string) return;

    const bool scans = callee->name.ends_with("scanf");
    const std::string text = text_of(*literal);
    std::string_view rest = text;
    arguments = arguments.subspan(named);
    for (std::string_view conversion; !(conversion = take_conversion(rest, scans)).empty();)
        check_conversion(format->position, conversion, scans, arguments);
}

// Takes its own from the front of `arguments`.
void Checker::check_conversion(Position at, std::string_view conversion, bool scans,
                               std::span<const Node>& arguments) const {
    const std::string_view head = conversion.substr(0, conversion.find('['));
    const char letter = head.size() == conversion.size() ? conversion.back() : '[';
    const auto letter_is = [&](std::string_view letters) { return letters.find(letter) != std::string_view::npos; };
    const auto longs = std::ranges::count(head, 'l');
    const auto stars = std::ranges::count(head, '*');
    const bool is_known = letter_is(scans ? "diuoxXcs[" : "diuoxXcsp") && longs < 2;
    if (!is_known && !arguments.empty() && (letter_is("feEgGn") || longs >= 2))
        fail(at, "'{:.20}' is not supported; the widest number is a long, with '%ld'", conversion);
    if (!is_known || (scans && stars != 0)) return;
    for (auto left = stars; left >= 0; --left) {
        if (arguments.empty()) fail(at, "there is no argument for '{:.20}'", conversion);
        const Type& type = *arguments.front()->type;
        const std::string_view need = unmet_need(left == 0 ? letter : 'd', left == 0 && longs != 0, scans, type);
        if (!need.empty())
            fail(arguments.front()->position, "'{:.20}' takes {}, not '{}'{}", conversion, need, spelling(type),
                 !scans && type.is_long() && letter_is("diuoxX") ? fmt::format("; write '%l{}'", letter) : "");
        arguments = arguments.subspan(1);
    }
}

}  // namespace alto::toolchain::c
