#include "emulator/ui/line_breaks.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace alto::ui {
namespace {

std::size_t after_word(std::string_view text, std::size_t place) {
    return std::min(text.find(' ', place + 1), text.size());
}

// In bytes, of as many whole pieces as fit.
std::size_t longest_start(std::string_view text, auto after_piece, const auto& fits) {
    std::size_t length = 0;
    while (length < text.size() && fits(text.substr(0, after_piece(text, length)))) length = after_piece(text, length);
    return length;
}

}  // namespace

std::size_t after_letter(std::string_view text, std::size_t place) {
    do ++place;
    while (place < text.size() && !starts_character(text[place]));
    return place;
}

std::vector<std::string> break_lines(std::string_view text, int most_lines,
                                     const std::function<bool(std::string_view)>& fits) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        const std::string_view paragraph = text.substr(0, text.find('\n'));
        std::size_t length = longest_start(paragraph, after_word, fits);
        if (length == 0 && !paragraph.empty())
            length = std::max(longest_start(paragraph, after_letter, fits), after_letter(paragraph, 0));

        if (std::ssize(lines) + 1 >= most_lines && text.find_first_not_of(" \n", length) != std::string_view::npos) {
            const auto ended = [](std::string_view part) { return std::string(part) + "…"; };
            const auto fits_ended = [&](std::string_view part) { return fits(ended(part)); };
            lines.push_back(ended(paragraph.substr(0, longest_start(paragraph, after_letter, fits_ended))));
            break;
        }
        lines.emplace_back(paragraph.substr(0, length));
        if (std::ssize(lines) >= most_lines) break;
        text.remove_prefix(std::min(text.find_first_not_of(' ', length), text.size()));
        if (text.starts_with('\n')) text.remove_prefix(1);
    }
    return lines;
}

}  // namespace alto::ui
