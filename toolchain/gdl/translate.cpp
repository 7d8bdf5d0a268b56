#include "toolchain/gdl/translate.hpp"

#include <xxhash.h>

#include <algorithm>

#include "support/text.hpp"
#include "toolchain/gdl/declarations.hpp"
#include "toolchain/gdl/managers.hpp"
#include "toolchain/gdl/replication.hpp"
#include "toolchain/object/source_text.hpp"

namespace alto::toolchain::gdl {
namespace {

// Part the runtime's headers from the GDL, and that from the C files.
constexpr std::string_view start_mark = "__gdl_start";
constexpr std::string_view end_mark = "__gdl_end";

// cpp looks for a file in quotes beside the game.
std::string include_line(const Path& c_file, const Path& game) {
    read_text_file(c_file, largest_source);  // For our own message, if it is missing or not text.
    const Path folder = game.parent_path();
    const std::string name =
        folder.empty() || c_file.is_absolute() ? c_file : std::filesystem::relative(c_file, folder);
    if (name.find_first_of("\"\n\r") != std::string::npos || name.find("??") != std::string::npos)
        throw Error("{}: the preprocessor cannot take a name with '\"', '?\?' or a line break; rename it",
                    c_file.string());
    return fmt::format("#include \"{}\"\n", name);
}

// Comments, spacing and the files' names make no difference to it.
std::uint32_t signature_of(Tokens tokens) {
    std::string text;
    for (const Token& token : tokens) text.append(token.text) += ' ';
    return XXH32(text.data(), text.size(), 0);
}

// Until a screen is opened the arena is a null pointer, and drawing on it would only spoil memory.
void check_arena_is_opened(Tokens code, const UnitWriter& writer) {
    const auto use = std::ranges::find(code, "dregs_arena", &Token::text);
    const auto opens = [](const Token& token) {
        return token.text == "dregs_open_arena" || token.text == "dregs_open_screen" ||
               (token.text == "dregs_arena" && (&token)[1].text == "=");
    };
    if (use != code.end() && std::ranges::none_of(code, opens))
        writer.fail(use->position, "there is no arena to draw on; call dregs_open_arena in STARTUP");
}

// What a stack happens to hold differs from site to site.
void clear_automatic_variables(c::TranslationUnit& unit) {
    for (c::Variable& variable : unit.variables)
        variable.has_initializer |= !variable.is_static() && !variable.is_parameter;
}

}  // namespace

c::Preprocessed preprocess(const Path& game, std::span<const Path> c_files, const c::PreprocessorOptions& options) {
    std::string source = read_text_file(game, largest_source);
    std::string whole =
        fmt::format("#include <dregs/tables.h>\n#line 1\n{}\n#line 1\n{}\n\n#line 1 \"<command line>\"\n{}\n",
                    start_mark, source, end_mark);
    for (const Path& file : c_files) whole += include_line(file, game);
    c::Preprocessed text = c::preprocess(whole, game.string(), options);
    text.source = std::move(source);
    return text;
}

std::unique_ptr<c::TranslationUnit> translate(const Path& game, std::span<const Path> c_files,
                                              const c::PreprocessorOptions& options) {
    return translate(preprocess(game, c_files, options));
}

std::unique_ptr<c::TranslationUnit> translate(c::Preprocessed text) {
    const Path game = text.name;
    auto unit = std::make_unique<c::TranslationUnit>(std::move(text));
    std::vector<Token> tokens = unit->source.tokenize();
    const auto start = std::ranges::find(tokens, start_mark, &Token::text);
    const auto end = std::find_if(start, tokens.end(), [](const Token& token) { return token.text == end_mark; });
    if (end == tokens.end())
        throw Error("{}: the names {} and {} are the compiler's", game.string(), start_mark, end_mark);
    *end = {.position = end[-1].position};

    const Outline outline = read_outline({start + 1, end}, unit->source, start->position);
    if (outline.objects.size() == 1 && outline.objects[0].sections.empty())
        throw Error("{}: there is no game here; it needs an OBJECT or a STARTUP", game.string());
    UnitWriter writer(*unit);
    writer.declare({Tokens(tokens.begin(), start)});
    write_declarations(outline, writer);
    writer.declare({Tokens(end + 1, tokens.end() - 1)});
    write_bodies(outline, writer);
    write_managers(outline, {game.stem().string(), signature_of(tokens)}, writer);
    writer.parser().finish();
    check_arena_is_opened({start + 1, tokens.end() - 1}, writer);
    check_replication(outline, writer);
    clear_automatic_variables(*unit);
    return unit;
}

}  // namespace alto::toolchain::gdl
