#pragma once

#include <initializer_list>
#include <string>

#include "toolchain/c/parser.hpp"
#include "toolchain/gdl/syntax.hpp"

namespace alto::toolchain::gdl {

// Builds a translation unit from the designer's tokens and generated text, with the C parser checking each piece as it
// comes. So types and constants are C's own, and all that is generated has a place in the GDL.
class UnitWriter {
public:
    struct Generated {
        Position position;
        std::string text;
    };
    using Piece = std::variant<Generated, Tokens>;

    explicit UnitWriter(c::TranslationUnit& unit) : unit_(unit), parser_(unit) {}

    template <typename... Arguments>
    [[noreturn]] void fail(Position at, fmt::format_string<Arguments...> format, Arguments&&... arguments) const {
        throw unit_.source.error(at, fmt::format(format, std::forward<Arguments>(arguments)...));
    }

    template <typename... Arguments>
    void generate(Position at, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        declare_generated({at, fmt::format(format, std::forward<Arguments>(arguments)...)});
    }

    void declare(std::initializer_list<Piece> pieces);

    // Refuses a value outside the range, as "`what` must be from...".
    std::int64_t constant(Tokens expression, std::string_view what, std::int64_t lowest, std::int64_t highest);

    // Of the runtime's headers.
    int constant_named(std::string_view name);

    // A typedef, by which generated code can speak of any type.
    std::string name_for(const c::Type& type);

    c::Parser& parser() { return parser_; }

private:
    void declare_generated(const Generated& code);

    c::TranslationUnit& unit_;
    c::Parser parser_;
    std::map<const c::Type*, std::string> type_names_;
};

}  // namespace alto::toolchain::gdl
