#include "emulator/ui/typeable.hpp"

#include <algorithm>
#include <clocale>
#include <map>

#include "emulator/machine/keys.hpp"
#include "emulator/ui/line_breaks.hpp"
#include "emulator/ui/window.hpp"

namespace alto::ui {
namespace {

// Empty if the Alto has nothing like it.
std::string spelling_of(const std::string& letter) {
    if (letter == "←") return "_";
    if (letter == "↑") return "^";

    // iconv takes its spellings from the locale, and the one that a program starts in has none for accents.
    static auto* const unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    auto* const usual = uselocale(unicode);
    const Owned<char> ascii(SDL_iconv_string("ASCII//TRANSLIT", "UTF-8", letter.c_str(), letter.size() + 1));
    uselocale(usual);

    const std::string spelling = ascii ? ascii.get() : "";
    const bool unknown = spelling == "?" && letter != "?";
    return !unknown && std::ranges::all_of(spelling, [](char one) { return keystroke_for(one).has_value(); }) ? spelling
                                                                                                              : "";
}

}  // namespace

Typeable typeable(std::string_view text) {
    Typeable result;
    std::map<std::string_view, std::string> spellings;
    while (!text.empty()) {
        const std::string_view letter = text.substr(0, after_letter(text, 0));
        const auto [known, is_new] = spellings.try_emplace(letter);
        if (is_new) known->second = spelling_of(std::string(letter));
        result.text += known->second;
        if (known->second.empty()) ++result.left_out;
        text.remove_prefix(letter.size());
    }
    return result;
}

}  // namespace alto::ui
