#include "toolchain/gdl/syntax.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace alto::toolchain::gdl {
namespace {

constexpr std::array<std::string_view, 5> other_headings{"OBJECT", "STATE", "GAME", "RATE", "PLAYERS"};

std::optional<Event> event_named(std::string_view word) {
    const auto* found = std::ranges::find(event_words, word);
    if (found == event_words.end()) return std::nullopt;
    return static_cast<Event>(found - event_words.begin());
}

bool is_heading(std::string_view word) { return event_named(word) || std::ranges::count(other_headings, word) != 0; }
bool is_delimiter(std::string_view word) { return word == "BEGIN" || word == "END"; }

bool is_heading_in_other_case(std::string_view word) {
    const auto same = [&](std::string_view heading) { return equal_ignoring_case(word, heading); };
    return !is_heading(word) && (std::ranges::any_of(event_words, same) || std::ranges::any_of(other_headings, same));
}

bool on_one_line(const Token& left, const Token& right) {
    return left.position.file == right.position.file && left.position.line == right.position.line;
}

class OutlineReader {
public:
    OutlineReader(Tokens tokens, const c::Source& source, Position start)
        : source_(source), next_(tokens.data()), last_(&token_after(tokens)) {
        outline_.objects.push_back({.name = {.position = start}});
    }

    // file = (setting | object | part | c-declaration)*
    Outline read() && {
        while (!at_end()) {
            if (at("GAME")) {
                setting(outline_.name);
            } else if (at("RATE")) {
                setting(outline_.rate);
            } else if (at("PLAYERS")) {
                setting(outline_.players);
            } else if (at("OBJECT")) {
                object();
            } else if (is_heading(next_->text)) {
                part(0);
            } else {
                c_declaration();
            }
        }
        return std::move(outline_);
    }

private:
    template <typename... Arguments>
    [[noreturn]] void fail(Position where, fmt::format_string<Arguments...> format, Arguments&&... arguments) const {
        throw source_.error(where, fmt::format(format, std::forward<Arguments>(arguments)...));
    }

    [[noreturn]] void expected(std::string_view what) const {
        if (at_end()) fail(next_[-1].position, "expected {} after this, but the file ends", what);
        refuse_other_case(*next_);
        fail(next_->position, "expected {} before '{:.40}'", what, next_->text);
    }

    void refuse_other_case(const Token& token) const {
        const std::string_view word = token.text;
        if (is_heading_in_other_case(word) ||
            (!is_delimiter(word) && (equal_ignoring_case(word, "BEGIN") || equal_ignoring_case(word, "END"))))
            fail(token.position, "GDL's words are written in capitals, and '{}' is not", word);
    }

    bool at_end() const { return next_ == last_; }
    bool at(std::string_view text) const { return !at_end() && next_->text == text; }
    bool at_delimiter() const { return at_end() || is_delimiter(next_->text); }

    bool accept(std::string_view text) {
        if (!at(text)) return false;
        ++next_;
        return true;
    }

    const Token& name(std::string_view what) {
        if (at_delimiter() || next_->kind != Token::Kind::name) expected(what);
        return *next_++;
    }

    // One token, or a bracket with all that it holds. No bracket reaches past a BEGIN or an END.
    void skip_balanced() {
        constexpr std::string_view openers = "([{";
        constexpr std::string_view closers = ")]}";
        std::vector<const Token*> open;
        do {
            const bool is_bracket = !at_end() && next_->kind == Token::Kind::punctuation;
            const std::size_t closer = is_bracket ? closers.find(next_->text) : std::string_view::npos;
            if (closer != std::string_view::npos && open.empty())
                fail(next_->position, "this '{}' closes nothing", next_->text);
            if (!open.empty() &&
                (at_delimiter() || (closer != std::string_view::npos && openers[closer] != open.back()->text[0])))
                fail(open.back()->position, "this '{}' is not closed before the '{}' at line {}", open.back()->text,
                     at_end() ? "end of the file" : next_->text, next_[at_end() ? -1 : 0].position.line);
            if (closer != std::string_view::npos) open.pop_back();
            if (is_bracket && openers.find(next_->text) != std::string_view::npos) open.push_back(next_);
            ++next_;
        } while (!open.empty());
    }

    Tokens bracketed() {
        const Token* opener = next_;
        skip_balanced();
        return {opener + 1, next_ - 1};
    }

    // setting = ("GAME" | "RATE" | "PLAYERS") rest-of-line ";"?
    void setting(Tokens& value) {
        const Token& word = *next_++;
        if (!value.empty()) fail(word.position, "{} is already given, at line {}", word.text, value[0].position.line);
        const Token* first = next_;
        while (!at_delimiter() && !at(";") && !is_heading(next_->text) && on_one_line(word, *next_)) skip_balanced();
        if (next_ == first) fail(word.position, "{} needs its value on the same line", word.text);
        value = {first, next_};
        accept(";");
    }

    // object = "OBJECT" name ("[" constant "]")? "BEGIN" part* "END"
    void object() {
        ++next_;
        Object made{.name = name("the object's name")};
        if (at("[")) {
            made.most = bracketed();
            if (made.most.empty()) fail(next_[-1].position, "say how many of these there may be at once");
        }
        const auto old = std::ranges::find(outline_.objects, made.name.text, [](auto& one) { return one.name.text; });
        if (old != outline_.objects.end())
            fail(made.name.position, "there is already an OBJECT {}, at line {}", made.name.text,
                 old->name.position.line);
        if (outline_.objects.size() > most_parts)
            fail(made.name.position, "there are more than {} objects", most_parts);
        if (!accept("BEGIN")) expected("BEGIN");
        outline_.objects.push_back(made);
        while (!accept("END")) {
            if (at_end() || at("OBJECT") || at("STARTUP"))
                fail(made.name.position, "OBJECT {} has no END{}", made.name.text,
                     at_end() ? "" : fmt::format(" before the {} at line {}", next_->text, next_->position.line));
            part(outline_.objects.size() - 1);
        }
        if (!outline_.objects.back().state) outline_.declarations.emplace_back(StateOf{outline_.objects.size() - 1});
        accept(";");
    }

    // part = "STATE" block | section
    void part(std::size_t index) {
        Object& owner = outline_.objects[index];
        if (at("STATE")) {
            if (owner.state) fail(next_->position, "there is already a STATE, at line {}", owner.state->begin.line);
            ++next_;
            owner.state = block();
            outline_.declarations.emplace_back(StateOf{index});
        } else if (const std::optional<Event> event = event_named(next_->text)) {
            check_place(*event, owner);
            if (event == Event::replicated)
                outline_.declarations.emplace_back(ProcedureOf{index, owner.sections.size()});
            owner.sections.push_back(section(*event));
        } else if (next_->kind == Token::Kind::keyword) {
            fail(next_->position,
                 "an OBJECT holds only sections; put variables in its STATE, and functions outside it");
        } else {
            expected(
                "STATE, INITIALIZE, TERMINATE, UPDATE, CONTACT, DISPLAY, AUTOPILOT, INPUT, REPLICATED, TIMER or END");
        }
        accept(";");
    }

    void check_place(Event event, const Object& owner) const {
        const Position where = next_->position;
        if (owner.is_game() && (event == Event::terminate || event == Event::contact))
            fail(where, "{} belongs inside an OBJECT", word_for(event));
        if (owner.sections.size() == most_parts) fail(where, "there are more than {} sections here", most_parts);
        if (event == Event::input || event == Event::replicated || event == Event::timer) return;
        if (const Section* old = owner.section_for(event))
            fail(where, "{} is already given, at line {}", word_for(event), old->position.line);
    }

    // section = (event-word | "INPUT" list | "TIMER" period | "REPLICATED" name ("(" parameters ")")?) block
    Section section(Event event) {
        Section made{event, next_++->position};
        if (event == Event::replicated) {
            if (!at_end() && next_->kind == Token::Kind::keyword)
                fail(next_->position, "a replicated procedure returns nothing, and has no type before its name");
            made.name = name("the procedure's name");
            if (at("(")) made.details = bracketed();
            if (made.details.size() == 1 && made.details[0].text == "void") made.details = {};
        } else if (event == Event::input || event == Event::timer) {
            const Token* first = next_;
            while (!at_delimiter() && !at("{") && !at(";") && !equal_ignoring_case(next_->text, "BEGIN"))
                skip_balanced();
            if (next_ == first)
                expected(event == Event::input ? "keys, such as '0-9' or KEY_SPACE," : "a period, such as 60 SECONDS,");
            made.details = {first, next_};
        }
        made.body = block();
        return made;
    }

    // block = "BEGIN" c-code "END"
    Block block() {
        if (!accept("BEGIN")) expected("BEGIN");
        const Token* first = next_;
        while (!at_delimiter()) skip_balanced();
        if (!at("END")) explain_missing_end(first);
        // The C parser would speak of the '}' that END becomes.
        const Token& last = next_[-1];
        if (next_ != first && last.text != ";" && last.text != "}" && on_one_line(last, *next_)) expected("';'");
        const Token* end = next_++;
        return {first[-1].position, {first, end}, end->position};
    }

    [[noreturn]] void explain_missing_end(const Token* first) const {
        for (const Token* token = first; token != next_; ++token) {
            const bool stands_alone =
                !on_one_line(token[-1], *token) && (token + 1 == last_ || !on_one_line(*token, token[1]));
            if (stands_alone && equal_ignoring_case(token->text, "END")) refuse_other_case(*token);
        }
        if (at_end()) fail(first[-1].position, "this BEGIN has no END");
        const std::string_view before = next_[-1].text;
        if ((before == ")" || before == "else" || before == "do") &&
            std::none_of(first, next_, [](const Token& token) { return is_heading(token.text); }))
            fail(next_->position, "the statements in a section are C, whose blocks take '{{' and '}}'");
        fail(first[-1].position, "this BEGIN has no END before the BEGIN at line {}", next_->position.line);
    }

    // As far as a ";", or the "}" of a function. Within it GDL's headings are plain names.
    void c_declaration() {
        const Token* first = next_;
        const Token* heading = nullptr;
        for (bool is_whole = false; !is_whole && !at_delimiter();) {
            is_whole = at(";") || (at("{") && next_ != first && next_[-1].text == ")");
            if (heading == nullptr && is_heading(next_->text)) heading = next_;
            if (next_->text == "begin" || next_->text == "Begin") {
                if (is_heading_in_other_case(first->text)) refuse_other_case(*first);
            }
            skip_balanced();
            if (is_whole) return add_c(first);
        }
        if (heading != nullptr) {
            next_ = heading;  // The C parser says what is missing.
        } else if (at("END")) {
            fail(next_->position, "this END has no BEGIN");
        } else if (at("BEGIN")) {
            refuse_other_case(*first);
            fail(first->position, "expected a heading, such as OBJECT, STARTUP or TIMER, and not '{:.40}'",
                 first->text);
        }
        add_c(first);
    }

    // A run of declarations is one piece, so that a cut in the wrong place does no harm.
    void add_c(const Token* first) {
        auto* run = outline_.declarations.empty() ? nullptr : std::get_if<PlainC>(&outline_.declarations.back());
        if (run != nullptr && &token_after(run->code) == first) {
            run->code = {run->code.data(), next_};
        } else {
            outline_.declarations.emplace_back(PlainC{{first, next_}});
        }
    }

    static constexpr std::size_t most_parts = 255;

    const c::Source& source_;
    const Token* next_;
    const Token* last_;
    Outline outline_;
};

}  // namespace

Outline read_outline(Tokens tokens, const c::Source& source, Position start) {
    return OutlineReader(tokens, source, start).read();
}

}  // namespace alto::toolchain::gdl
