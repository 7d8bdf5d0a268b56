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
    while (length > room / 2 && !starts_character(text[length])) --length;
    return length;
}

}  // namespace

bool WrappedText::update(std::string_view text, int width) {
    const auto usable = static_cast<std::size_t>(std::max(width, narrowest));
    if (usable == width_ && text == text_) return false;
    text_ = text;
    width_ = usable;
    rows_.clear();
    const std::vector<std::string_view> lines = split(text, '\n');
    for (unsigned next = 0; next < lines.size();) {
        const unsigned number = next + 1;
        std::string line = without_tabs(lines[next++]);

        // A paragraph that is too wide is filled afresh, or each of its lines would leave a stub.
        const bool refill = line.size() > width_ && prose_in(line);
        for (; refill && next < lines.size() && prose_in(lines[next]); ++next) (line += ' ') += *prose_in(lines[next]);
        add_line(number, std::move(line));
    }
    return true;
}

// The words of a line that is all comment, unless they are indented, as a table's are.
std::optional<std::string_view> WrappedText::prose_in(std::string_view line) const {
    line = trim(line);
    if (comment_mark_.empty() || !line.starts_with(comment_mark_)) return std::nullopt;
    line.remove_prefix(comment_mark_.size());
    return line.starts_with(' ') && !line.starts_with("  ") ? std::optional(line.substr(1)) : std::nullopt;
}

void WrappedText::add_line(unsigned number, std::string line) {
    // A comment first gives up the spaces that align it.
    const std::size_t comment = std::min(line.find(comment_mark_), line.size());
    const std::size_t words = line.find_first_not_of(' ', comment + comment_mark_.size());
    if (line.size() > width_ && comment != 0 && words != std::string::npos) {
        const std::size_t spaces = words - comment - comment_mark_.size();
        if (spaces > 1) line.erase(words - spaces, std::min(spaces - 1, line.size() - width_));
    }

    const std::size_t indent =
        std::min(comment_mark_.empty() ? tab_width / 2 : comment + comment_mark_.size() + 1, width_ / 3);
    std::size_t from = 0;
    do {
        const std::size_t margin = from == 0 ? 0 : indent;
        const std::size_t end = from + break_point(std::string_view{line}.substr(from), width_ - margin);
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
