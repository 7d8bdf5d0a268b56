#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace alto::ui::panels {

// A source file as rows that fit a panel, so that no comment is out of sight.
class WrappedText {
public:
    struct Row {
        unsigned line = 0;  // From 1.
        bool continued = false;
        std::string code;
        std::string comment;  // It follows the code at once.
    };

    // A comment runs from its mark to the end of the line.
    explicit WrappedText(std::string_view comment_mark) : comment_mark_(comment_mark) {}

    // Returns false if both are as they were.
    bool update(std::string_view text, int width);

    const std::vector<Row>& rows() const { return rows_; }
    std::size_t first_row_of(unsigned line) const;

private:
    std::optional<std::string_view> prose_in(std::string_view line) const;
    void add_line(unsigned number, std::string line);

    std::string_view comment_mark_;
    std::string text_;
    std::size_t width_ = 0;
    std::vector<Row> rows_;
};

}  // namespace alto::ui::panels
