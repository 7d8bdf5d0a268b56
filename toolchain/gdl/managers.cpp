#include "toolchain/gdl/managers.hpp"

#include <fmt/format.h>

#include "toolchain/gdl/headings.hpp"
#include "toolchain/gdl/names.hpp"
#include "toolchain/gdl/xdr.hpp"

namespace alto::toolchain::gdl {
namespace {

constexpr int default_rate = 10;
constexpr int default_most = 64;
constexpr int longest_name = 12;  // What fits beside the status.

// Words of a snapshot, beside the states' own.
constexpr int flag_words = 2;
constexpr int timer_words = 2;
constexpr int type_words = 4;
constexpr int object_words = 2;

std::string action_for(const Object& object, Event event) {
    const Section* found = object.section_for(event);
    return found == nullptr ? "0" : "(DregsAction)" + body_name(object, *found);
}

class ManagerWriter {
public:
    ManagerWriter(const Outline& outline, UnitWriter& writer)
        : outline_(outline),
          writer_(writer),
          xdr_(writer),
          rate_(setting(outline.rate, "RATE", default_rate, "DREGS_MOST_RATE")),
          snapshot_words_(writer.constant_named("DREGS_SNAPSHOT_BASE")) {}

    void write(const Identity& identity) {
        const Object& game = outline_.objects.front();
        const Position position = game.name.position;
        const int players = setting(outline_.players, "PLAYERS", writer_.constant_named("DREGS_SITES"), "DREGS_SITES");
        write_name(identity.name);
        if (game.state) add_to_snapshot(write_state_xdr(game), game.state->begin, "make this STATE smaller");
        const std::string game_actions = actions(game);

        const int most_types = writer_.constant_named("DREGS_MOST_TYPES");
        std::vector<std::string> types;
        for (const Object& object : std::span(outline_.objects).subspan(1)) {
            if (std::ssize(types) == most_types)
                writer_.fail(object.name.position, "a game has at most {} kinds of OBJECT", most_types);
            write_type(object);
            types.push_back(fmt::format("&{}", part_name(object, "type")));
        }
        const std::string type_table = table(game, "DregsType* const", "types", types);
        const bool has_startup = game.section_for(Event::startup) != nullptr;
        writer_.generate(position, R"(
            static unsigned game_snapshot[{0}];
            const DregsGame game_description = {{
                .name = dregs_game_name, .signature = {1}UL, .rate = {2}, .players = {3}, .startup = {4}, .actions = {5},
                .state = {6}, .types = {7}, .snapshot = game_snapshot, {0}}};
            int main(void) {{ return dregs_main(&game_description); }})",
                         snapshot_words_, identity.signature, rate_, players, has_startup ? "game_STARTUP" : "0",
                         game_actions, game.state ? "&game_state, .state_size = sizeof game_state" : "0", type_table);
    }

private:
    int setting(Tokens value, std::string_view what, int otherwise, std::string_view most) {
        return value.empty() ? otherwise
                             : static_cast<int>(writer_.constant(value, what, 1, writer_.constant_named(most)));
    }

    void write_name(std::string_view otherwise) {
        const Tokens given = outline_.name;
        if (given.empty()) {
            std::string characters;
            for (const unsigned char c : otherwise.substr(0, longest_name)) characters += fmt::format("{},", int{c});
            return writer_.generate(outline_.objects[0].name.position,
                                    "static const char dregs_game_name[] = {{{} 0}};", characters);
        }
        const Position position = given[0].position;
        if (!std::ranges::all_of(given, [](const Token& token) { return token.kind == Token::Kind::string; }))
            writer_.fail(position, "GAME takes a name in double quotes");
        writer_.declare({UnitWriter::Generated{position, "static const char dregs_game_name[] ="}, given,
                         UnitWriter::Generated{position, ";"}});
        if (writer_.parser().variable_named("dregs_game_name")->type->length > longest_name + 1)
            writer_.fail(position, "a game's name has at most {} characters", longest_name);
    }

    void add_to_snapshot(std::int64_t words, Position position, std::string_view remedy) {
        snapshot_words_ += words;
        if (const int most = writer_.constant_named("DREGS_LARGEST_SNAPSHOT"); snapshot_words_ > most)
            writer_.fail(position, "this brings the game's state to {} words of XDR, and the most is {}; {}",
                         snapshot_words_, most, remedy);
    }

    // The runtime runs 32 rules for one event, and a key matches both as itself and as its character.
    void count_matches(const InputRule& rule, Position position) {
        constexpr int most = 16;
        for (int code = rule.low; code <= rule.high; ++code) {
            if (++matches_[{rule.on, code}] > most)
                writer_.fail(position, "more than {} INPUT sections ask for one input; join some of them", most);
        }
    }

    std::int64_t write_state_xdr(const Object& object) {
        const c::Type& type = object.is_game()
                                  ? *writer_.parser().variable_named("game_state")->type
                                  : *writer_.parser().variable_named(part_name(object, "Create"))->type->target->target;
        return xdr_.write_state(part_name(object, "xdr"), type, object.state.value_or(Block{object.name.position}));
    }

    void write_type(const Object& object) {
        const std::string_view name = object.name.text;
        const int most = setting(object.most, "the number of objects", default_most, "DREGS_MOST_OBJECTS");
        const std::int64_t words = write_state_xdr(object);
        add_to_snapshot(
            type_words + most * (object_words + words), object.name.position,
            fmt::format(
                "make this STATE smaller than its {} words, or allow fewer than the {} of these with OBJECT {}[N]",
                words, most, name));
        const std::string type_actions = actions(object);
        writer_.generate(object.name.position, R"(
            static struct {{ DregsObject header; struct {0} state; }} {0}_pool[{1}];
            DregsType {0}_type = {{
                .actions = {2}, .initialize = {3}, .terminate = {4}, .contact = {5},
                .size = sizeof(struct {0}), .most = {1}, .pool = {0}_pool}};
            struct {0}* {0}_Create(const struct {0}* state) {{
                if (dregs_in_shared_code) return dregs_create(&{0}_type, state);
                dregs_begin_create(&{0}_type);
                if (state) {0}_xdr((struct {0}*)state);
                dregs_end_event();
                return 0;
            }})",
                         name, most, type_actions, action_for(object, Event::initialize),
                         action_for(object, Event::terminate), action_for(object, Event::contact));
    }

    // Defines an array, and returns "NAME, LENGTH".
    std::string table(const Object& object, std::string_view type, std::string_view part,
                      const std::vector<std::string>& rows) {
        if (rows.empty()) return "0, 0";
        const std::string name = part_name(object, part);
        writer_.generate(object.name.position, "static {} {}[] = {{{}}};", type, name, fmt::join(rows, ", "));
        return fmt::format("{}, {}", name, rows.size());
    }

    // An initialiser for a DregsActions.
    std::string actions(const Object& object) {
        std::vector<std::string> inputs;
        std::vector<std::string> procedures;
        std::vector<std::string> timers;
        for (const Section& section : object.sections) {
            const std::string action = "(DregsAction)" + body_name(object, section);
            if (section.event == Event::input) {
                for (const InputRule& rule : input_rules(section.details, writer_)) {
                    count_matches(rule, section.position);
                    inputs.push_back(fmt::format("{{{}, {}, {}, {}}}", rule.on, rule.low, rule.high, action));
                }
            } else if (section.event == Event::timer) {
                timers.push_back(fmt::format("{{{}UL, {}}}", timer_period(section.details, rate_, writer_), action));
                add_to_snapshot(timer_words, section.position, "make a STATE smaller");
            } else if (section.event == Event::replicated) {
                procedures.push_back(write_procedure(object, section, procedures.size()));
            }
        }
        const std::string input_table = table(object, "const DregsInputRule", "inputs", inputs);
        const std::string procedure_table = table(object, "const DregsAction", "procedures", procedures);
        const std::string timer_table = table(object, "DregsTimer", "timers", timers);
        std::string xdr = object.is_game() && !object.state ? "0" : "(DregsAction)" + part_name(object, "xdr");
        std::string update = action_for(object, Event::update);
        if (object.is_game() && object.section_for(Event::initialize) != nullptr) {
            write_beginning(object);
            xdr = "dregs_game_xdr";
            update = "dregs_game_update";
        }
        return fmt::format(
            "{{.xdr = {}, .update = {}, .display = {}, .autopilot = {}, .inputs = {}, .procedures = {}, .timers = {}}}",
            xdr, update, action_for(object, Event::display), action_for(object, Event::autopilot), input_table,
            procedure_table, timer_table);
    }

    // The game's own INITIALIZE runs in its first quantum, and whether it has is part of the replicated state.
    void write_beginning(const Object& game) {
        const Position position = game.section_for(Event::initialize)->position;
        add_to_snapshot(flag_words, position, "make a STATE smaller");
        writer_.generate(position, R"(
            static _Bool dregs_game_begun;
            void dregs_game_xdr(void* state) {{ dregs_xdr_bool(&dregs_game_begun); {} }}
            void dregs_game_update(void* state) {{
                if (!dregs_game_begun) {{ dregs_game_begun = 1; game_INITIALIZE(state); dregs_actor = DREGS_NOBODY; }}
                {}
            }})",
                         game.state ? "game_xdr(state);" : "",
                         game.section_for(Event::update) != nullptr ? "game_UPDATE(state);" : "");
    }

    // Defines the function that the game calls, and the one that takes its event. Returns the name of the second.
    std::string write_procedure(const Object& object, const Section& section, std::size_t number) {
        const std::string body = body_name(object, section);
        const c::Variable& function = *writer_.parser().variable_named(body);
        const Position position = section.name.position;
        if (function.type->is_variadic) writer_.fail(position, "a replicated procedure cannot take '...'");
        std::vector<std::string> parameters;
        std::vector<std::string> arguments;
        if (!object.is_game()) {
            parameters.push_back(fmt::format("struct {}* object", object.name.text));
            arguments.emplace_back("object");
        }
        std::string locals;
        XdrWriter::Coding coding;
        for (const c::Variable* parameter : std::span(function.parameters).subspan(parameters.size())) {
            const std::string name = fmt::format("argument_{}", arguments.size());
            const XdrWriter::Coding part =
                xdr_.coding_of(name, *parameter->type, {std::string(parameter->name), parameter->position});
            coding.statement += part.statement;
            coding.words += part.words;
            parameters.push_back(
                fmt::format("{} {}", writer_.name_for(*function.type->parameters[arguments.size()]), name));
            locals += parameters.back() + ';';
            arguments.push_back(name);
        }
        if (const int most = writer_.constant_named("DREGS_LONGEST_EVENT"); coding.words > most)
            writer_.fail(position, "these arguments take {} words of XDR, and an event holds {}", coding.words, most);
        if (parameters.empty()) parameters.emplace_back("void");
        const std::string call = fmt::format("{}({});", body, fmt::join(arguments, ", "));
        writer_.generate(position, R"(
            void {0}({1}) {{
                {2}
                if (dregs_in_shared_code) {{ {3} return; }}
                dregs_begin_call({4}, {5}); {6} dregs_end_event();
            }}
            void {0}_RECEIVE(void* object) {{ {7} {6} {3} }})",
                         section.name.text, fmt::join(parameters, ", "),
                         object.is_game() ? "" : "if (!object || dregs_header(object)->dead) return;", call,
                         object.is_game() ? "0" : "object", number, coding.statement, locals);
        return fmt::format("{}_RECEIVE", section.name.text);
    }

    const Outline& outline_;
    UnitWriter& writer_;
    XdrWriter xdr_;
    int rate_;
    std::int64_t snapshot_words_;
    std::map<std::pair<std::string_view, int>, int> matches_;
};

}  // namespace

void write_managers(const Outline& outline, const Identity& identity, UnitWriter& writer) {
    if (const c::Variable* main = writer.parser().variable_named("main"))
        writer.fail(main->position, "a game has no 'main' of its own; put this code in STARTUP");
    ManagerWriter(outline, writer).write(identity);
}

}  // namespace alto::toolchain::gdl
