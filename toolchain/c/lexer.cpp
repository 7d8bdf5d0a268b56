#include "toolchain/c/lexer.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "support/text.hpp"
#include "toolchain/object/source_text.hpp"

namespace alto::toolchain::c {
namespace {

// Far more than any program that fits an Alto has. Each can take nearly a kilobyte to compile.
constexpr std::size_t most_tokens = 2'000'000;

bool is_keyword(std::string_view name) {
    static const std::vector<std::string_view> list = split(
        "auto break case char const continue default do double else enum extern float for goto if inline int long "
        "register restrict return short signed sizeof static struct switch typedef union unsigned void volatile while "
        "_Bool _Complex _Imaginary _Static_assert __interrupt __va_start __func__ __attribute__ __asm__ _Generic "
        "_Atomic _Alignas _Alignof _Thread_local __typeof__",
        ' ');
    static const std::unordered_set<std::string_view> keywords(list.begin(), list.end());
    return keywords.contains(name);
}

constexpr std::array<std::string_view, 26> long_punctuation{
    "<<=", ">>=", "...", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&",
    "||",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", "<:", ":>", "<%", "%>"};

std::string_view without_digraph(std::string_view text) {
    if (text.size() != 2) return text;
    const std::size_t index = std::string_view("<: :> <% %>").find(text);
    return index == std::string_view::npos ? text : std::string_view("[]{}").substr(index / 3, 1);
}

std::size_t word_length(std::string_view text, bool is_number) {
    std::size_t length = 1;
    while (length < text.size() && (is_name_character(text[length]) || (is_number && text[length] == '.'))) ++length;
    return length;
}

// The token that `text` begins with. An unclosed quote is punctuation.
Token next_token(std::string_view text) {
    const std::size_t prefix = text.starts_with('L') ? 1 : 0;
    if (text.size() > prefix && (text[prefix] == '"' || text[prefix] == '\'')) {
        if (const std::size_t length = quoted_length(text.substr(prefix)); length != 0)
            return {text[prefix] == '"' ? Token::Kind::string : Token::Kind::character,
                    text.substr(0, prefix + length)};
    }
    if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1])))
        return {Token::Kind::number, text.substr(0, word_length(text, true))};
    if (is_name_character(text[0])) {
        const std::string_view name = text.substr(0, word_length(text, false));
        return {is_keyword(name) ? Token::Kind::keyword : Token::Kind::name, name};
    }
    for (const std::string_view candidate : long_punctuation) {
        if (candidate[0] == text[0] && text.starts_with(candidate))
            return {Token::Kind::punctuation, text.substr(0, candidate.size())};
    }
    return {Token::Kind::punctuation, text.substr(0, 1)};
}

// cpp changes the spacing and expands macros, so tokens are matched from both ends of the line.
const char* matching_place(std::string_view written, std::string_view expanded, const char* place) {
    const std::vector<std::string_view> before = tokens_of_line(written);
    const std::vector<std::string_view> after = tokens_of_line(expanded);
    const auto index = std::ranges::count_if(after, [&](auto token) { return token.data() + token.size() <= place; });
    const auto head = std::ranges::mismatch(before, after).in1 - before.begin();
    const auto tail =
        std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin();
    if (before.empty()) return written.data();
    if (index == std::ssize(after)) return before.back().data() + before.back().size();
    if (index < head) return before[index].data();
    if (std::ssize(after) - index <= tail) return before[before.size() - (after.size() - index)].data();
    if (std::ranges::count(before, after[index]) == 1 && std::ranges::count(after, after[index]) == 1)
        return std::ranges::find(before, after[index])->data();
    return before[std::min<std::size_t>(head, before.size() - 1)].data();
}

}  // namespace

std::vector<std::string_view> tokens_of_line(std::string_view line) {
    std::vector<std::string_view> tokens;
    while (!(line = trim(line)).empty() && !line.starts_with("//")) {
        if (line.starts_with("/*")) {
            line.remove_prefix(std::min(line.find("*/", 2), line.size() - 2) + 2);
        } else {
            tokens.push_back(next_token(line).text);
            line.remove_prefix(tokens.back().size());
        }
    }
    return tokens;
}

// # LINE "FILE" FLAGS; any other directive that reaches us is a #pragma.
void Source::line_marker(std::string_view line, Position& position) {
    line = trim(line.substr(1));
    const auto number = take_number(line);
    line = trim(line);
    if (!number || !line.starts_with('"')) return;
    std::string file;
    for (line = line.substr(1, quoted_length(line) - 2); !line.empty();)
        file += static_cast<char>(take_character(line).value_or('?'));
    if (file != name() && file.starts_with("./")) file.erase(0, 2);
    position.file = static_cast<int>(std::ranges::find(files_, file) - files_.begin());
    if (position.file == std::ssize(files_)) files_.push_back(file);
    position.line = static_cast<int>(std::min<std::uint32_t>(*number, 1U << 30)) - 1;
}

std::vector<Token> Source::tokenize() {
    files_ = {name()};
    const std::string_view text = preprocessed_.text;
    std::vector<Token> tokens;
    tokens.reserve(std::min(text.size() / 3, most_tokens));
    std::size_t count = 0;
    Position position{.line = 1};
    Position end = position;
    while (position.offset < text.size()) {
        const std::string_view rest = text.substr(position.offset);
        std::size_t length = 1;
        if (rest[0] == '\n') {
            ++position.line;
        } else if (rest[0] == '#' && (position.offset == 0 || text[position.offset - 1] == '\n')) {
            length = std::min(rest.find('\n'), rest.size());
            line_marker(rest.substr(0, length), position);
        } else if (rest[0] != ' ' && rest[0] != '\t') {
            const Token token = next_token(rest);
            if (token.text == "\"" || token.text == "'") throw error(position, "the closing quote is missing");
            length = token.text.size();
            count += token.kind == Token::Kind::string ? length : 1;
            if (count > most_tokens)
                throw Error("{}: more than {} tokens and characters of strings; split the file", name(), most_tokens);
            tokens.push_back({token.kind, without_digraph(token.text), position});
            end = position;
            end.offset += static_cast<std::uint32_t>(length);
        }
        position.offset += static_cast<std::uint32_t>(length);
    }
    tokens.push_back({Token::Kind::end, "", end});
    return tokens;
}

std::vector<Token> Source::generated_tokens(std::string line, Position position) {
    std::vector<Token> tokens;
    for (const std::string_view text : tokens_of_line(generated_.emplace_back(std::move(line))))
        tokens.push_back({next_token(text).kind, text, position});
    return tokens;
}

Error Source::error(Position position, std::string_view message) const {
    const std::string_view text = preprocessed_.text;
    const std::size_t start = position.offset == 0 ? 0 : text.rfind('\n', position.offset - 1) + 1;
    std::string_view line = text.substr(start, text.find('\n', start) - start);
    const char* place = text.data() + position.offset;
    const std::string file = original(position.file);
    const std::vector<std::string_view> lines = split(file, '\n');
    if (!file.empty() && position.line >= 1 && position.line <= std::ssize(lines)) {
        place = matching_place(lines[position.line - 1], line, place);
        line = lines[position.line - 1];
    }
    return source_error(files_[position.file], position.line, static_cast<int>(place - line.data()) + 1, line, message);
}

}  // namespace alto::toolchain::c
