#include "emulator/ui/debugger/wrapped_text.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace alto::ui::panels {
namespace {

constexpr int narrowest = 16;
constexpr std::size_t tab_width = 8;

std::string without_tabs(std::string_view line) {
    std::string plain;
    for (const char letter : line.substr(0, line.find_last_not_of(" \t\r") + 1))
        letter == '\t' ? plain.append(tab_width - plain.size() % tab_width, ' ') : plain += letter;
    return plain;
}

// At a space if there is one in the second half, and never inside a UTF-8 character.
std::size_t break_point(std::string_view text, std::size_t room) {
    if (text.size() <= room) return text.size();
    const std::size_t space = text.substr(0, room + 1).rfind(' ');
    if (space != std::string_view::npos && space > room / 2) return space;
    std::size_t length = room;
    while (length > room / 2 && (text[length] & 0xC0) == 0x80) --length;
    return length;
}

}  // namespace

bool WrappedText::update(std::string_view text, int width) {
    const auto usable = static_cast<std::size_t>(std::max(width, narrowest));
    if (usable == width_ && text == text_) return false;
    text_ = text;
    width_ = usable;
    rows_.clear();
    unsigned number = 0;
    for (const std::string_view line : split(text, '\n')) add_line(++number, without_tabs(line));
    return true;
}

void WrappedText::add_line(unsigned number, std::string line) {
    // A comment first gives up the spaces that align it.
    const std::size_t comment = std::min(line.find(comment_mark_), line.size());
    const std::size_t words = line.find_first_not_of(' ', comment + comment_mark_.size());
    if (line.size() > width_ && comment != 0 && words != std::string::npos) {
        const std::size_t spaces = words - comment - comment_mark_.size();
        if (spaces > 1) line.erase(words - spaces, std::min(spaces - 1, line.size() - width_));
    }

    const std::size_t indent = std::min(comment + comment_mark_.size() + 1, width_ / 3);
    std::size_t from = 0;
    do {
        const std::size_t margin = from == 0 ? 0 : indent;
        const std::size_t end = from + break_point(std::string_view(line).substr(from), width_ - margin);
        const std::size_t code_end = std::clamp(comment, from, end);
        rows_.push_back({number, from != 0, std::string(margin, ' ') + line.substr(from, code_end - from),
                         line.substr(code_end, end - code_end)});
        from = line.find_first_not_of(' ', end);
    } while (from != std::string::npos);
}

std::size_t WrappedText::first_row_of(unsigned line) const {
    return std::ranges::lower_bound(rows_, line, {}, &Row::line) - rows_.begin();
}

}  // namespace alto::ui::panels
