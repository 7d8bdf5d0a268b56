#pragma once

#include <string>
#include <string_view>

namespace alto::ui {

struct Typeable {
    std::string text;
    std::size_t left_out = 0;  // Characters.
};

// UTF-8 text as near as the Alto's keyboard can type it: without accents, and with straight quotes and plain dashes.
Typeable typeable(std::string_view text);

}  // namespace alto::ui
