#include "toolchain/gdl/unit_writer.hpp"

namespace alto::toolchain::gdl {
namespace {

Token as_end(Token token) {
    token.kind = Token::Kind::end;
    return token;
}

}  // namespace

void UnitWriter::declare(std::initializer_list<Piece> pieces) {
    std::vector<Token> tokens;
    Token end;
    for (const Piece& piece : pieces) {
        if (const auto* generated = std::get_if<Generated>(&piece)) {
            std::ranges::copy(unit_.source.generated_tokens(generated->text, generated->position),
                              std::back_inserter(tokens));
            end = {.position = generated->position};
        } else if (const Tokens written = std::get<Tokens>(piece); !written.empty()) {
            tokens.insert(tokens.end(), written.begin(), written.end());
            end = as_end(token_after(written));
        }
    }
    tokens.push_back(end);
    parser_.read_declarations(std::move(tokens));
}

// Only a clash with one of the designer's names can make it fail.
void UnitWriter::declare_generated(const Generated& code) {
    try {
        declare({code});
    } catch (const Error& error) {
        throw Error("{}\nThe code that is generated for this line needs that name; choose another", error.what());
    }
}

std::int64_t UnitWriter::constant(Tokens expression, std::string_view what, std::int64_t lowest, std::int64_t highest) {
    std::vector<Token> tokens(expression.begin(), expression.end());
    tokens.push_back(as_end(token_after(expression)));
    const Position position = tokens.front().position;
    const std::int64_t value = parser_.read_constant(std::move(tokens));
    if (value < lowest || value > highest)
        fail(position, "{} must be from {} to {}, not {}", what, lowest, highest, value);
    return value;
}

int UnitWriter::constant_named(std::string_view name) {
    return static_cast<int>(parser_.read_constant({{Token::Kind::name, name}, {}}));
}

std::string UnitWriter::name_for(const c::Type& type) {
    const auto [entry, is_new] = type_names_.emplace(&type, fmt::format("dregs_type_{}", type_names_.size()));
    if (is_new) parser_.define_type(unit_.source.generated_tokens(entry->second, {}).front(), &type);
    return entry->second;
}

}  // namespace alto::toolchain::gdl
