#include "toolchain/c/parser.hpp"

#include "toolchain/c/advice.hpp"

namespace alto::toolchain::c {

std::unique_ptr<TranslationUnit> parse(Preprocessed text) {
    auto unit = std::make_unique<TranslationUnit>(std::move(text));
    Parser parser(*unit);
    parser.read_declarations(unit->source.tokenize());
    parser.finish();
    return unit;
}

std::int64_t Parser::read_constant(std::vector<Token> tokens) {
    tokens_ = std::move(tokens);
    next_ = 0;
    const std::int64_t value = integer_constant();
    if (peek().kind != Token::Kind::end) expected("an operator");
    return value;
}

const Variable* Parser::variable_named(std::string_view name) const {
    const Meaning* meaning = meaning_of(name);
    return meaning == nullptr ? nullptr : meaning->variable;
}

Parser::Nesting::Nesting(Parser& parser) : depth_(parser.depth_) {
    if (depth_ == deepest_nesting)
        parser.check_.fail(parser.here(), "this is nested more than {} deep", deepest_nesting);
    ++depth_;
}

const Token& Parser::take() {
    const Token& token = peek();
    if (token.kind != Token::Kind::end) ++next_;
    return token;
}

bool Parser::accept(std::string_view text) {
    if (!at(text)) return false;
    ++next_;
    return true;
}

void Parser::expect(std::string_view text) {
    if (accept(text)) return;
    refuse_unsupported_keyword();
    if (previous().position.line == here().line) expected(fmt::format("'{}'", text));
    // What is missing belongs at the end of the earlier line.
    Position end = previous().position;
    end.offset += static_cast<std::uint32_t>(previous().text.size());
    check_.fail(end, "expected '{}'", text);
}

const Token& Parser::expect_name() {
    if (peek().kind != Token::Kind::name) expected("a name");
    return take();
}

void Parser::expected(std::string_view what) const {
    refuse_unsupported_keyword();
    if (peek().text.empty()) check_.fail(here(), "expected {} before the end of the file", what);
    if ((peek().text[0] & 0x80) != 0 || at("\\"))
        check_.fail(here(), "this character can only be in a string or a comment");
    check_.fail(here(), "expected {} before '{:.40}'", what, peek().text);
}

void Parser::unsupported(Position position, std::string_view what, std::string_view remedy) const {
    check_.fail(position, "{} not supported; {}", what, remedy);
}

void Parser::refuse_unsupported_keyword() const {
    if (peek().kind != Token::Kind::keyword) return;
    if (at("float") || at("double") || at("_Complex") || at("_Imaginary"))
        unsupported(here(), fmt::format("floating point ('{}') is", peek().text), "use fixed point");
    if (at("__asm__")) unsupported(here(), "inline assembly is", "put it in a .asm file");
    for (const std::string_view word :
         {"__attribute__", "_Generic", "_Atomic", "_Alignas", "_Alignof", "_Thread_local", "__typeof__"}) {
        if (at(word)) unsupported(here(), fmt::format("'{}' is", word), "the language is C99");
    }
}

void Parser::unknown_name(std::string_view what) const {
    const std::string_view name = peek().text;
    std::string advice = advice_on_name(name, unit_.source.headers());
    if (advice.empty() && peek(1).text == "(")
        advice = function_ == nullptr ? "a function begins with the type of its result"
                                      : "a function needs a declaration above its first call";
    for (const Scope& scope : scopes_) {
        if (const auto tag = scope.tags.find(name); tag != scope.tags.end())
            advice = fmt::format("write '{} {}'", tag->second.record->keyword, name);
    }
    if (const auto reason = absences_.find(name); reason != absences_.end()) advice = reason->second;
    check_.fail(here(), "'{}' is not {}{}{}", name, what, advice.empty() ? "" : "; ", advice);
}

std::string Parser::whereabouts(Position earlier) const {
    if (earlier.file == here().file) return fmt::format("at line {}", earlier.line);
    return fmt::format("at {}:{}", unit_.source.files()[earlier.file], earlier.line);
}

const Parser::Meaning* Parser::meaning_of(std::string_view name) const {
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
        if (const auto found = scope->names.find(name); found != scope->names.end()) return &found->second;
    }
    return nullptr;
}

void Parser::bind(const Token& name, Meaning meaning) {
    const auto [entry, is_new] = scopes_.back().names.emplace(name.text, meaning);
    if (!is_new && (meaning.variable == nullptr || entry->second.variable != meaning.variable))
        check_.fail(name.position, "'{}' is already declared in this scope", name.text);
}

void Parser::close_scope() {
    for (Variable* variable : scopes_.back().variables) variable->last_line = previous().position.line;
    scopes_.pop_back();
}

Variable* Parser::new_variable(const Token& name, const Type* type, Variable::Storage storage) {
    Variable* variable = &unit_.variables.emplace_back(Variable{name.text, type, name.position, storage});
    if (variable->is_static()) unit_.statics.push_back(variable);
    if (storage != Variable::Storage::external && !type->is_function()) {
        variable->owner = function_;
        scopes_.back().variables.push_back(variable);
    }
    return variable;
}

}  // namespace alto::toolchain::c
