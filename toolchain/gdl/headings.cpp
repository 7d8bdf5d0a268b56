#include "toolchain/gdl/headings.hpp"

#include <algorithm>
#include <bitset>

#include "toolchain/object/source_text.hpp"

namespace alto::toolchain::gdl {
namespace {

constexpr int code_limit = 128;  // Of ASCII, and of the keys.
using Codes = std::bitset<code_limit>;

struct KeyGroup {
    std::string_view word;
    std::string_view first;
    std::string_view last;
};

constexpr std::array<KeyGroup, 3> key_groups{
    {{"KEYS", "KEY_5", "KEY_FR5"}, {"KEYSET", "KEYSET_1", "KEYSET_5"}, {"BUTTONS", "MOUSE_LEFT", "MOUSE_MIDDLE"}}};

void add_range(Codes& codes, int low, int high) {
    for (int code = low; code <= high; ++code) codes.set(code);
}

void add_rules(std::vector<InputRule>& rules, std::string_view on, const Codes& codes) {
    for (int code = 0; code < code_limit; ++code) {
        if (!codes[code]) continue;
        if (code == 0 || !codes[code - 1]) rules.push_back({on, code});
        rules.back().high = code;
    }
}

class InputReader {
public:
    InputReader(Tokens list, UnitWriter& writer) : rest_(list), writer_(writer) {}

    // list = item ("," item)*
    std::vector<InputRule> read() {
        for (item(); !rest_.empty(); item()) {
            if (rest_[0].text != ",")
                writer_.fail(rest_[0].position, "expected ',' or BEGIN before '{:.40}'", rest_[0].text);
            rest_ = rest_.subspan(1);
        }
        std::vector<InputRule> rules;
        add_rules(rules, "DREGS_ON_CHARACTERS", characters_);
        add_rules(rules, "DREGS_ON_KEYS", keys_);
        if (wants_movement_) rules.push_back({"DREGS_ON_MOUSE"});
        return rules;
    }

private:
    // item = characters | character "-" character | key-name | "KEYS" | "KEYSET" | "BUTTONS" | "MOUSE"
    void item() {
        const Token& token = rest_.empty() ? token_after(rest_) : rest_[0];
        const std::string_view text = token.text;
        const auto* group = std::ranges::find(key_groups, text, &KeyGroup::word);
        if (token.kind == Token::Kind::character && rest_.size() >= 3 && rest_[1].text == "-") {
            add_characters(token, only_character(token), only_character(rest_[2]));
            rest_ = rest_.subspan(2);
        } else if (token.kind == Token::Kind::character) {
            characters(token);
        } else if (text == "KEY_ESC") {
            writer_.fail(token.position, "ESC turns the autopilot on and off, and never reaches the game");
        } else if (text == "MOUSE") {
            wants_movement_ = true;
        } else if (group != key_groups.end()) {
            add_range(keys_, writer_.constant_named(group->first), writer_.constant_named(group->last));
        } else if (text.starts_with("KEY_") || text.starts_with("KEYSET_") || text.starts_with("MOUSE_")) {
            keys_.set(writer_.constant(rest_.first(1), "a key's number", 0, writer_.constant_named("KEY_LIMIT") - 1));
        } else {
            writer_.fail(token.position,
                         "expected characters such as 'q' or '0-9', a key such as KEY_SPACE or MOUSE_LEFT, or one of "
                         "KEYS, KEYSET, BUTTONS and MOUSE");
        }
        rest_ = rest_.subspan(1);
    }

    static std::string_view between_quotes(const Token& token) {
        const std::size_t start = token.text.find('\'') + 1;
        return token.text.substr(start, token.text.size() - start - 1);
    }

    int take_ascii(std::string_view& text, const Token& token) const {
        if (text.empty()) writer_.fail(token.position, "there is no character between the quotes");
        const std::optional<unsigned> character = take_character(text);
        if (!character) writer_.fail(token.position, "this has an unknown escape sequence");
        if (*character == 0 || *character >= code_limit)
            writer_.fail(token.position, "the Alto's keys type only ASCII characters, from 1 to {}", code_limit - 1);
        if (*character == '\r') return '\n';  // What RETURN types.
        return static_cast<int>(*character);
    }

    int only_character(const Token& token) const {
        std::string_view text = token.kind == Token::Kind::character ? between_quotes(token) : "??";
        const int character = take_ascii(text, token);
        if (!text.empty()) writer_.fail(token.position, "expected one character in quotes");
        return character;
    }

    // As between the brackets of a regular expression: a '-' that is first or last stands for itself.
    void characters(const Token& token) {
        std::string_view text = between_quotes(token);
        do {
            const int low = take_ascii(text, token);
            const bool is_range = text.size() > 1 && text[0] == '-';
            if (is_range) text.remove_prefix(1);
            add_characters(token, low, is_range ? take_ascii(text, token) : low);
        } while (!text.empty());
    }

    void add_characters(const Token& token, int low, int high) {
        if (low > high) writer_.fail(token.position, "this range runs backwards; put its lower end first");
        add_range(characters_, low, high);
    }

    Tokens rest_;
    UnitWriter& writer_;
    Codes characters_;
    Codes keys_;
    bool wants_movement_ = false;
};

struct TimeUnit {
    std::string_view word;
    int milliseconds;  // 0 for a quantum.
};

constexpr std::array<TimeUnit, 4> time_units{
    {{"TICKS", 0}, {"MILLISECONDS", 1}, {"SECONDS", 1000}, {"MINUTES", 60'000}}};

}  // namespace

std::vector<InputRule> input_rules(Tokens list, UnitWriter& writer) { return InputReader(list, writer).read(); }

// period = constant ("TICKS" | "MILLISECONDS" | "SECONDS" | "MINUTES")?, and each may be singular.
std::int64_t timer_period(Tokens period, int rate, UnitWriter& writer) {
    constexpr std::int64_t longest = 1'000'000;  // So that any period fits 32 bits.
    const Token& last = period.back();
    const auto* unit = std::ranges::find_if(time_units, [&](const TimeUnit& one) {
        return last.text == one.word || last.text == one.word.substr(0, one.word.size() - 1);
    });
    if (unit != time_units.end()) {
        period = period.first(period.size() - 1);
    } else if (period.size() > 1 && last.kind == Token::Kind::name &&
               (period[period.size() - 2].kind != Token::Kind::punctuation || period[period.size() - 2].text == ")")) {
        writer.fail(last.position, "expected TICKS, MILLISECONDS, SECONDS, MINUTES or BEGIN, and not '{:.40}'",
                    last.text);
    }
    const auto fraction = std::ranges::find_if(period, [](const Token& token) {
        return token.kind == Token::Kind::number && token.text.find('.') != std::string_view::npos;
    });
    if (fraction != period.end())
        writer.fail(fraction->position, "a timer's period is a whole number; use a smaller unit, such as MILLISECONDS");
    const std::int64_t count = writer.constant(period, "a timer's period", 1, longest);
    if (unit == time_units.end() || unit->milliseconds == 0) return count;
    const std::int64_t thousandths = count * unit->milliseconds * rate;
    if (thousandths < 1000)
        writer.fail(period[0].position, "this is shorter than a quantum, which at RATE {} is 1/{} of a second", rate,
                    rate);
    return (thousandths + 500) / 1000;
}

}  // namespace alto::toolchain::gdl
