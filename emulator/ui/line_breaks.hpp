#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace alto::ui {

// Where the UTF-8 character that starts at `place` ends.
std::size_t after_letter(std::string_view text, std::size_t place);

// Breaks UTF-8 text at line feeds and spaces, and inside a word only if that alone does not fit. If there would be
// more than `most_lines`, the last ends in an ellipsis.
std::vector<std::string> break_lines(std::string_view text, int most_lines,
                                     const std::function<bool(std::string_view)>& fits);

}  // namespace alto::ui
