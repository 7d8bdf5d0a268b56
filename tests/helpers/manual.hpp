#pragma once

#include <string>
#include <string_view>

#include "support/text.hpp"

namespace alto::test {

// The blocks of a page under docs/ that are fenced as this language, one after another.
inline std::string code_in_manual(const Path& page, std::string_view language) {
    const std::string text = read_file(Path(ALTO_SOURCE_DIR) / "docs" / page, mebibyte);
    std::string code;
    bool inside = false;
    for (const std::string_view line : split(text, '\n')) {
        if (line.starts_with("```")) {
            inside = line.substr(3) == language;
        } else if (inside) {
            code.append(line) += '\n';
        }
    }
    return code;
}

}  // namespace alto::test
