#include "toolchain/gdl/declarations.hpp"

#include "support/overloaded.hpp"
#include "toolchain/gdl/names.hpp"

namespace alto::toolchain::gdl {
namespace {

using Generated = UnitWriter::Generated;

// These need only pointers, so they come first, and all of the file's C can use them.
void write_object_functions(const Object& object, UnitWriter& writer) {
    writer.generate(object.name.position, R"(
        struct {0};
        extern DregsType {0}_type;
        struct {0}* {0}_Create(const struct {0}* state);
        static inline void {0}_Destroy(struct {0}* object) {{ dregs_destroy(object); }}
        static inline struct {0}* {0}_First(void) {{ return dregs_first(&{0}_type); }}
        static inline struct {0}* {0}_Next(const struct {0}* object) {{ return dregs_next(object); }}
        static inline struct {0}* {0}_Owned(unsigned site) {{ return dregs_owned(&{0}_type, site); }}
        static inline struct {0}* {0}_Find(unsigned id) {{ return dregs_find(&{0}_type, id); }})",
                    object.name.text);
}

void explain_automatic_names(const Object& object, UnitWriter& writer) {
    const std::string_view name = struct_name(object);
    const std::string inside = object.is_game() ? "outside any OBJECT" : fmt::format("of OBJECT {}", name);
    writer.parser().explain_absence(fmt::format("{}_Input", name),
                                    fmt::format("only the INPUT bodies {} have it", inside));
    writer.parser().explain_absence(fmt::format("{}_Ptr", name),
                                    object.is_game() ? "it comes with a STATE outside any OBJECT, above this line"
                                                     : fmt::format("only the bodies {} have it", inside));
    writer.parser().explain_absence(std::string(name), fmt::format("the type of its STATE is 'struct {}'", name));
}

// What other libraries lead a newcomer to write.
void explain_likely_names(UnitWriter& writer) {
    for (const char* arrow : {"KEY_LEFT", "KEY_RIGHT", "KEY_UP", "KEY_DOWN"})
        writer.parser().explain_absence(arrow, "the arrows left, right, up and down are KEYSET_1 to KEYSET_4");
    writer.parser().explain_absence("KEY_ENTER", "that key is KEY_RETURN");
    writer.parser().explain_absence("printf", "a game shows text with draw_printf or dregs_announce");
}

void refuse_initializers(const Block& state, const UnitWriter& writer) {
    int depth = 0;
    for (const Token& token : state.code) {
        depth += static_cast<int>(token.text == "{") - static_cast<int>(token.text == "}");
        if (depth == 0 && token.text == "=")
            writer.fail(token.position,
                        "a STATE takes no initial values; pass them to the object's Create, or set them in INITIALIZE");
    }
}

void write_state(const Object& object, UnitWriter& writer) {
    const Block state = object.state.value_or(Block{object.name.position, {}, object.name.position});
    refuse_initializers(state, writer);
    // C has no empty struct.
    writer.declare({Generated{state.begin, fmt::format("struct {} {{ {}", struct_name(object),
                                                       state.code.empty() ? "int unused;" : "")},
                    state.code, Generated{state.end, "};"}});
    if (object.is_game())
        writer.generate(state.begin, "struct Game game_state; static struct Game* const Game_Ptr = &game_state;");
}

// The start of a function's header, up to any parameters of the designer's.
Generated header(const Object& object, const Section& section, std::string_view function) {
    std::string first;
    if (!object.is_game()) {
        first = fmt::format("struct {0}* {0}_Ptr", object.name.text);
    } else if (section.event != Event::replicated && section.event != Event::startup) {
        first = "void* dregs_state";
    }
    const bool has_more = section.event == Event::replicated && !section.details.empty();
    if (has_more && !first.empty()) first += ',';
    if (!has_more && first.empty()) first = "void";
    const Position position = section.event == Event::replicated ? section.name.position : section.position;
    return {position, fmt::format("void {}({}", function, first)};
}

void write_prototype(const Object& object, const Section& section, UnitWriter& writer) {
    if (const c::Variable* old = writer.parser().variable_named(section.name.text); old != nullptr && old->is_defined)
        writer.fail(section.name.position, "'{}' is already defined, at line {}", old->name, old->position.line);
    writer.declare({header(object, section, section.name.text), section.details, Generated{section.body.begin, ");"}});
}

void write_body(const Object& object, const Section& section, UnitWriter& writer) {
    const std::string input = fmt::format("{}_Input", struct_name(object));
    const bool reads_input =
        section.event == Event::input && std::ranges::count(section.body.code, input, &Token::text) != 0;
    writer.declare(
        {header(object, section, body_name(object, section)),
         section.event == Event::replicated ? section.details : Tokens{},
         Generated{section.body.begin, reads_input ? fmt::format(") {{ DregsInput {} = dregs_input;", input) : ") {"},
         section.body.code, Generated{section.body.end, "}"}});
}

}  // namespace

void write_declarations(const Outline& outline, UnitWriter& writer) {
    const auto& objects = outline.objects;
    explain_likely_names(writer);
    for (const Object& object : objects) {
        explain_automatic_names(object, writer);
        if (!object.is_game()) write_object_functions(object, writer);
    }
    for (const Declaration& declaration : outline.declarations) {
        std::visit(Overloaded{[&](const PlainC& plain) { writer.declare({plain.code}); },
                              [&](const StateOf& state) { write_state(objects[state.object], writer); },
                              [&](const ProcedureOf& procedure) {
                                  const Object& object = objects[procedure.object];
                                  write_prototype(object, object.sections[procedure.section], writer);
                              }},
                   declaration);
    }
}

void write_bodies(const Outline& outline, UnitWriter& writer) {
    // In the file's order, so that the first fault is the one reported.
    std::vector<std::pair<const Object*, const Section*>> bodies;
    for (const Object& object : outline.objects) {
        for (const Section& section : object.sections) bodies.emplace_back(&object, &section);
    }
    std::ranges::sort(bodies, {}, [](const auto& body) { return body.second->position.offset; });
    for (const auto& [object, section] : bodies) write_body(*object, *section, writer);
}

}  // namespace alto::toolchain::gdl
