#include "support/text.hpp"

#include <algorithm>

#include "support/error.hpp"

namespace alto {
namespace {

char lower_letter(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter; }

}  // namespace

std::string plain_text(std::string_view bytes, std::string_view name) {
    if (bytes.find('\0') != std::string_view::npos) {
        throw Error("{}: holds zero bytes, so it is binary or UTF-16; save it as UTF-8 text", name);
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    std::string text;
    text.reserve(bytes.size());
    char previous = 0;
    for (const char letter : bytes) {
        if (letter != '\n' || previous != '\r') text += letter == '\r' ? '\n' : letter;
        previous = letter;
    }
    return text;
}

std::string read_text_file(const Path& path, std::size_t limit) {
    return plain_text(read_file(path, limit), path.string());
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        pieces.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    pieces.push_back(text);
    return pieces;
}

std::string without_controls(std::string_view text) {
    std::string shown(text);
    std::ranges::replace_if(
        shown, [](unsigned char byte) { return (byte < ' ' && byte != '\t') || byte == 0177; }, '?');
    return shown;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\n\f\v";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower_case(std::string_view text) {
    std::string lowered(text);
    std::ranges::transform(lowered, lowered.begin(), lower_letter);
    return lowered;
}

bool equal_ignoring_case(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right, {}, lower_letter, lower_letter);
}

}  // namespace alto
