#include <algorithm>
#include <array>

#include "toolchain/c/parser.hpp"

namespace alto::toolchain::c {
namespace {

constexpr std::array<std::string_view, 8> type_words{"void", "_Bool", "char",   "short",
                                                     "int",  "long",  "signed", "unsigned"};
constexpr std::array<std::string_view, 5> storage_words{"typedef", "extern", "static", "auto", "register"};
constexpr std::array<std::string_view, 3> tag_words{"struct", "union", "enum"};
constexpr std::array<std::string_view, 7> other_words{"const",       "volatile", "restrict", "inline",
                                                      "__interrupt", "float",    "double"};

bool is_among(const Token& token, const auto& words) {
    return token.kind == Token::Kind::keyword && std::ranges::find(words, token.text) != words.end();
}

bool holds_const(const Type& type) {
    if (type.is_array()) return holds_const(*type.target);
    return type.qualifiers.is_const || (type.is_record() && type.record->has_const_member);
}

}  // namespace

bool Parser::starts_type(const Token& token) const {
    if (token.kind == Token::Kind::name) {
        const Meaning* meaning = meaning_of(token.text);
        return meaning != nullptr && meaning->type_name != nullptr;
    }
    return is_among(token, type_words) || is_among(token, storage_words) || is_among(token, tag_words) ||
           is_among(token, other_words);
}

bool Parser::accept_qualifier(Qualifiers& qualifiers) {
    qualifiers = qualifiers | Qualifiers{at("const"), at("volatile")};
    return accept("const") || accept("volatile") || accept("restrict");
}

bool Parser::accept_storage(Specifiers& specifiers) {
    specifiers.is_inline |= at("inline");
    specifiers.is_interrupt_handler |= at("__interrupt");
    if (!is_among(peek(), storage_words)) return accept("inline") || accept("__interrupt");
    if (!specifiers.storage.empty()) check_.fail(here(), "'{}' cannot go with '{}'", peek().text, specifiers.storage);
    specifiers.storage = take().text;
    return true;
}

// specifiers = (storage | qualifier | type-word | tagged-type | typedef-name)+
Parser::Specifiers Parser::specifiers() {
    const Position start = here();
    Specifiers result;
    Qualifiers qualifiers;
    std::vector<std::string_view> words;
    for (;;) {
        refuse_unsupported_keyword();
        const bool has_type = result.type != nullptr || !words.empty();
        if (accept_qualifier(qualifiers) || accept_storage(result)) continue;
        if (is_among(peek(), type_words) && result.type == nullptr) {
            words.push_back(take().text);
        } else if (is_among(peek(), tag_words) && !has_type) {
            result.type = tagged_type();
        } else if (!has_type && starts_type(peek())) {
            result.type = meaning_of(take().text)->type_name;
        } else {
            break;
        }
    }
    if (!words.empty()) result.type = named_type(std::move(words), start);
    if (result.type == nullptr && peek().kind == Token::Kind::name) unknown_name("a type");
    if (result.type == nullptr) expected("a type");
    result.type = types_.with(result.type, qualifiers);
    return result;
}

const Type* Parser::plain_type() {
    const Position start = here();
    const Specifiers found = specifiers();
    if (!found.storage.empty() && found.storage != "register")
        check_.fail(start, "'{}' is not allowed here", found.storage);
    return found.type;
}

const Type* Parser::named_type(std::vector<std::string_view> words, Position position) {
    const auto remove = [&](std::string_view word) { return std::erase(words, word); };
    const auto signs = remove("signed");
    const auto unsigns = remove("unsigned");
    const auto ints = remove("int");
    if (std::ranges::count(words, "long") == 2)
        unsupported(position, "'long long' is", "the widest type is the 32-bit long");
    if (words.size() <= 1 && signs + unsigns <= 1 && ints <= 1) {
        const std::string_view word = words.empty() ? "" : words.front();
        if (word.empty()) return types_.int_type(unsigns != 0);
        if (word == "short") return types_.basic(Type::Kind::short_int, unsigns != 0);
        if (word == "long") return types_.basic(Type::Kind::long_int, unsigns != 0);
        if (word == "char" && ints == 0)
            return types_.basic(signs + unsigns == 0 ? Type::Kind::plain_char : Type::Kind::byte, unsigns != 0);
        if (signs + unsigns + ints == 0)
            return word == "void" ? types_.basic(Type::Kind::none) : types_.basic(Type::Kind::boolean, true);
    }
    check_.fail(position, "these words do not make a type");
}

Parser::Tag Parser::find_or_declare_tag(const Token& keyword, const Token& name) {
    const bool declares_here = at("{") || at(";");
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend() && !name.text.empty(); ++scope) {
        if (const auto found = scope->tags.find(name.text); found != scope->tags.end()) {
            const std::string_view was = found->second.record->keyword;
            if (was != keyword.text) check_.fail(name.position, "'{}' is already the tag of a {}", name.text, was);
            return found->second;
        }
        if (declares_here) break;
    }
    Record* record = types_.new_record(keyword.text, name.text);
    const Tag tag{record, types_.add({.kind = keyword.text == "enum" ? Type::Kind::plain_int : Type::Kind::record,
                                      .record = record})};
    if (!name.text.empty()) scopes_.back().tags.emplace(name.text, tag);
    return tag;
}

// tagged-type = ("struct" | "union" | "enum") (name | name? "{" body "}")
const Type* Parser::tagged_type() {
    const Nesting nesting(*this);
    const Token& keyword = take();
    const Token name = at("{") ? Token{.position = here()} : expect_name();
    const Tag tag = find_or_declare_tag(keyword, name);
    if (!accept("{")) return tag.type;
    if (keyword.text == "enum") {
        enum_body(*tag.record);
    } else {
        record_body(*tag.record);
    }
    if (tag.record->is_complete) check_.fail(name.position, "'{} {}' is defined twice", keyword.text, name.text);
    tag.record->is_complete = true;
    return tag.type;
}

// record-body = (type declarator ("," declarator)* ";")+ "}"
void Parser::record_body(Record& record) {
    if (record.is_complete) return;
    do {
        if (static_assertion()) continue;
        const Type* base = plain_type();
        if (at(";")) unsupported(here(), "unnamed members are", "give it a name");
        do {
            const Declarator member = declarator(base);
            if (at(":")) unsupported(here(), "bit fields are", "use masks and shifts");
            if (member.name.text.empty()) expected("a name");
            add_member(record, member);
        } while (accept(","));
        expect(";");
    } while (!accept("}"));
    if (record.members.empty()) check_.fail(previous().position, "a {} needs a member", record.keyword);
}

void Parser::add_member(Record& record, const Declarator& member) {
    const Position position = member.name.position;
    const bool is_flexible = member.type->is_array() && !record.members.empty() && !record.is_union();
    if (!member.type->is_complete() && !is_flexible) check_.fail(position, "'{}' has no size", spelling(*member.type));
    if (!record.members.empty() && !record.members.back().type->is_complete())
        check_.fail(position, "nothing can follow an array with no length");
    if (!record.member_indexes.emplace(member.name.text, record.members.size()).second)
        check_.fail(position, "there is already a member '{}'", member.name.text);
    const int offset = record.is_union() ? 0 : record.size;
    record.members.push_back({member.name.text, member.type, offset});
    record.size = std::max(record.size, offset + member.type->size());
    record.has_const_member |= holds_const(*member.type);
    if (record.size > largest_object) check_.fail(position, "the {} is larger than the Alto's memory", record.keyword);
}

// enum-body = name ("=" constant)? ("," name ("=" constant)?)* ","? "}"
void Parser::enum_body(Record& record) {
    std::int64_t value = 0;
    do {
        const Token& name = expect_name();
        if (accept("=")) value = integer_constant();
        if (value < INT16_MIN || value > UINT16_MAX) check_.fail(name.position, "{} does not fit in 16 bits", value);
        const Type* type = types_.int_type(value > INT16_MAX);
        bind(name, {.enumerator = check_.number(name.position, value, type)});
        record.members.push_back({name.text, type, static_cast<int>(value++)});
    } while (accept(",") && !at("}"));
    expect("}");
}

Parser::Declarator Parser::declarator(const Type* base) {
    Declarator result{.name = {.position = here()}, .type = base};
    for (Derivation& derivation : derivations(result.name)) {
        result.type = derive(result.type, derivation);
        result.parameters = std::move(derivation.parameters);
    }
    return result;
}

// declarator = ("*" qualifier*)* (name | "(" declarator ")")? ("[" ... "]" | "(" ... ")")*
// The steps come back in the order in which they apply to the base type.
std::vector<Parser::Derivation> Parser::derivations(Token& name) {
    const Nesting nesting(*this);
    std::vector<Derivation> steps;
    while (accept("*")) {
        steps.push_back({{.kind = Type::Kind::pointer}, previous().position});
        while (accept_qualifier(steps.back().shape.qualifiers)) continue;
    }
    std::vector<Derivation> inner;
    if (at("(") && peek(1).text != ")" && !starts_type(peek(1))) {
        take();
        inner = derivations(name);
        expect(")");
    } else if (peek().kind == Token::Kind::name) {
        name = take();
    }
    std::vector<Derivation> suffixes;
    while (at("[") || at("(")) suffixes.push_back(take().text == "[" ? array_suffix() : function_suffix());
    std::move(suffixes.rbegin(), suffixes.rend(), std::back_inserter(steps));
    std::ranges::move(inner, std::back_inserter(steps));
    return steps;
}

Parser::Derivation Parser::array_suffix() {
    Derivation step{{.kind = Type::Kind::array}, here()};
    while (accept("static") || accept_qualifier(step.shape.qualifiers)) continue;
    if (accept("]")) return step;
    const Node length = at("*") && peek(1).text == "]" ? nullptr : check_.promoted_integer(assignment());
    if (length == nullptr || !length->is_number())
        unsupported(step.position, "variable-length arrays are",
                    "give the length with #define or enum, as even a const variable is no constant");
    if (length->value <= 0)
        check_.fail(step.position, "the length of an array must be above 0, not {}{}", length->value,
                    length->value < 0 ? "; past 32767, make it a long, as in 200L * 200" : "");
    step.shape.length = static_cast<int>(std::min<std::int64_t>(length->value, INT32_MAX));
    expect("]");
    return step;
}

Parser::Derivation Parser::function_suffix() {
    Derivation step{{.kind = Type::Kind::function}, previous().position};
    if (accept(")")) return step;
    if (peek().kind == Token::Kind::name && !starts_type(peek()) && (peek(1).text == "," || peek(1).text == ")"))
        unsupported(here(), "old-style parameter lists are", "give each parameter a type");
    step.shape.has_prototype = true;
    scopes_.emplace_back();
    do {
        if (!step.parameters.empty() && accept("...")) {
            step.shape.is_variadic = true;
            break;
        }
        auto [name, type, unused] = declarator(plain_type());
        if (type->is_void() && step.parameters.empty() && name.text.empty() && at(")")) break;
        if (type->is_void()) check_.fail(name.position, "a parameter cannot be void");
        if (type->is_array() || type->is_function()) type = types_.pointer_to(type->is_array() ? type->target : type);
        if (!name.text.empty()) bind(name, {new_variable(name, type, Variable::Storage::automatic)});
        step.parameters.push_back({name, type});
        step.shape.parameters.push_back(types_.unqualified(type));
    } while (accept(","));
    close_scope();
    expect(")");
    return step;
}

const Type* Parser::derive(const Type* base, const Derivation& derivation) {
    const Type& shape = derivation.shape;
    if (base->depth >= deepest_nesting)
        check_.fail(derivation.position, "the type is nested more than {} deep", deepest_nesting);
    if (shape.is_pointer()) return types_.with(types_.pointer_to(base), shape.qualifiers);
    if (shape.is_array()) return sized_array(base, shape.length, derivation.position);
    if (base->is_array() || base->is_function())
        check_.fail(derivation.position, "a function cannot return '{}'", spelling(*base));
    Type function = shape;
    function.target = base;
    return types_.add(std::move(function));
}

const Type* Parser::sized_array(const Type* element, std::int64_t length, Position position) {
    if (!element->is_complete())
        check_.fail(position, "an array cannot hold '{}', which has no size", spelling(*element));
    if (length * element->size() > largest_object)
        check_.fail(position, "the array has {} words, more than the Alto's memory", length * element->size());
    return types_.array_of(element, static_cast<int>(length));
}

const Type* Parser::type_name() {
    const Declarator found = declarator(plain_type());
    if (!found.name.text.empty()) check_.fail(found.name.position, "expected a type without a name");
    return found.type;
}

}  // namespace alto::toolchain::c
