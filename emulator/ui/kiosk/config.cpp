#include "emulator/ui/kiosk/config.hpp"

#include "emulator/lab/programs.hpp"
#include "emulator/lab/saved_state.hpp"
#include "emulator/ui/kiosk/section.hpp"
#include "emulator/ui/kiosk/visitor_keys.hpp"
#include "support/embedded.hpp"

namespace alto {
EmbeddedFiles usual_kiosk_file();
}

namespace alto::kiosk {
namespace {

constexpr std::int64_t kiosk_file_version = 1;
constexpr double a_day = 86'400;

// As much as the screen has room for.
constexpr std::size_t most_exhibits = 12;
constexpr std::size_t most_controls = 6;
constexpr std::size_t most_caps = 4;
constexpr std::size_t most_choices = 15;
constexpr std::size_t longest_title = 40;
constexpr std::size_t longest_line = 100;
constexpr std::size_t longest_story = 800;
constexpr std::size_t longest_label = 48;
constexpr std::size_t longest_player_name = 8;
constexpr std::int64_t most_exhibit_machines = 16;

Path existing_file(const Section& section, const std::string& written) {
    Path path = section.path_of(written);
    std::error_code absent;
    if (!std::filesystem::is_regular_file(path, absent)) throw Error("there is no file {}", path.string());
    return path;
}

std::string cap_named(const std::string& written) {
    std::string name = lower_case(written);
    const bool is_character = name.size() == 1 && name[0] > ' ' && keystroke_for(name[0]);
    if (!is_character && std::ranges::count(named_caps, name) == 0)
        throw Error("there is no key '{}'; expected one character, or {}", written, fmt::join(named_caps, ", "));
    return name;
}

void read_placard(Section& section, Placard& placard) {
    const std::size_t before = section.mistake_count();
    section.read_text("title", longest_title, placard.title);
    if (placard.title.empty() && section.mistake_count() == before && (section.has("title") || !section.has("game")))
        section.complain("title", "this exhibit needs a 'title'");
    section.read_text("dateline", longest_line, placard.dateline);
    section.read_text("story", longest_story, placard.story);
    if (section.has("controls")) placard.controls.clear();
    section.read_sections("controls", most_controls, [&](Section& entry) {
        Control& control = placard.controls.emplace_back();
        entry.read_strings("keys", most_caps, [&](const std::string& cap) { control.caps.push_back(cap_named(cap)); });
        entry.read_text("text", longest_label, control.text);
        if (!entry.has("keys") || !entry.has("text")) entry.complain("", "a control needs 'keys' and 'text'");
    });
}

void read_choices(Section& section, std::string_view key, bool wanted, std::size_t longest,
                  std::vector<std::string>& choices) {
    if (section.has(key)) choices.clear();
    if (section.has(key) && !wanted) section.complain(key, fmt::format("this exhibit has no use for '{}'", key));
    section.read_strings(key, most_choices, [&](const std::string& text) {
        const auto has_key = [](char letter) { return letter >= ' ' && keystroke_for(letter); };
        if (!std::ranges::all_of(text, has_key))
            throw Error("the Alto cannot type \"{}\": its keyboard has no accents or curly quotes", text);
        if (text.empty() || text.size() > longest)
            throw Error("each of the '{}' takes 1 to {} characters", key, longest);
        choices.push_back(text);
    });
}

void read_typing(Section& section, Exhibit& exhibit) {
    const Dialect& dialect = dialect_of(exhibit.game);
    section.read_string("typing", [&](const std::string& written) {
        exhibit.free_typing = equal_ignoring_case(written, "free");
        if (!exhibit.free_typing && !equal_ignoring_case(written, "list"))
            throw Error(R"('typing' must be "list" or "free")");
        if (!exhibit.free_typing && exhibit.game.empty()) throw Error("only a built-in game can keep typing to a list");
    });
    read_choices(section, "names", dialect.before_name.has_value(), longest_player_name, exhibit.names);
    read_choices(section, "messages", dialect.before_message.has_value(), longest_label, exhibit.messages);
    if (exhibit.shared && exhibit.game.empty() && !section.has("typing")) {
        section.complain("shared",
                         "what visitors type into a shared pack may show on other screens; "
                         R"(add typing = "free" to allow that)");
    }
}

lab::Script read_demo(const Path& path) {
    lab::Script demo = lab::read_script(path);
    const auto is_input = [](const lab::Step& step) {
        return std::holds_alternative<lab::KeyEdge>(step.action) ||
               std::holds_alternative<lab::MouseAction>(step.action);
    };
    if (!std::ranges::all_of(demo, is_input)) throw Error("{}: a demo may only use the keys and mouse", path.string());
    return demo;
}

Path start_script(const Path& path) {
    const auto quits = [](const lab::Step& step) { return std::holds_alternative<lab::Quit>(step.action); };
    if (std::ranges::any_of(lab::read_script(path), quits))
        throw Error("{}: an exhibit's script cannot quit", path.string());
    return path;
}

void read_machines(Section& section, Exhibit& exhibit) {
    lab::MachinePlan& machine = exhibit.machine;
    section.read_strings("image", unit_count, [&](const std::string& written) {
        if (lab::is_built_in(written)) throw Error(R"(for a built-in game, write game = "{}")", written);
        machine.images.push_back(existing_file(section, written));
    });
    section.read_string("state", [&](const std::string& written) {
        exhibit.state = existing_file(section, written);
        if (!lab::is_saved_state(*exhibit.state)) throw Error("{} is not a saved state", exhibit.state->string());
    });
    section.read_string("script",
                        [&](const std::string& written) { machine.script = start_script(section.path_of(written)); });
    section.read_string("roms", [&](const std::string& written) { exhibit.roms = section.path_of(written); });
    section.read_string("model", [&](const std::string& written) {
        const std::optional<Model> model = model_named(written);
        if (!model) throw Error(R"('model' must be "alto1", "alto2", "alto2-2k" or "alto2-3k")");
        machine.model = *model;
    });
    exhibit.machines = section.integer("machines", 1, most_exhibit_machines).value_or(exhibit.machines);
    bool autopilot = exhibit.has_computer_players();
    section.read_switch("autopilot", autopilot);
    machine.parameters.autopilot = autopilot ? std::optional(true) : std::nullopt;
    if (const auto skill = section.integer("skill", 1, lab::highest_skill)) machine.parameters.skill = word(*skill);
    if (const auto seed = section.integer("seed", 0, all_ones)) machine.parameters.seed = word(*seed);
    if (const std::optional<Cycles> wait = section.time("wait", 0, 600)) exhibit.wait = wait;
    section.read_switch("shared", exhibit.shared);
    for (const char* key : {"roms", "model", "machines", "autopilot", "skill", "seed", "shared"}) {
        if (section.has("state") && section.has(key))
            section.complain(key, fmt::format("a saved state brings its own machines, so it takes no '{}'", key));
    }
}

// A built-in game starts as the usual file has it. In that file itself, `usual` is empty.
Exhibit exhibit_for_game(const std::string& written, const std::vector<Exhibit>& usual) {
    const std::string game = lower_case(written);
    if (usual.empty()) return {.game = game, .machine = {.images = {game}}};
    const auto found = std::ranges::find(usual, game, &Exhibit::game);
    if (found != usual.end()) return *found;
    std::vector<std::string> games;
    std::ranges::transform(usual, std::back_inserter(games), &Exhibit::game);
    throw Error("there is no game '{}'; expected {}", written, fmt::join(games, ", "));
}

// A line that could not be parsed may be the very one that seems to be missing.
void read_exhibit(Section& section, const std::vector<Exhibit>& usual, bool whole, std::vector<Exhibit>& exhibits) {
    const std::size_t before = section.mistake_count();
    const int kinds = section.has("game") + section.has("image") + section.has("state");
    if (kinds > 1 || (kinds == 0 && whole)) section.complain("", "an exhibit takes one of 'game', 'image' and 'state'");
    Exhibit exhibit{.placard = {.title = whole ? "" : "?"}};
    section.read_string("game", [&](const std::string& written) { exhibit = exhibit_for_game(written, usual); });
    exhibit.line = usual.empty() ? 0 : section.line();
    read_machines(section, exhibit);
    const bool can_start = kinds == 1 && section.mistake_count() == before;
    section.read_string("demo",
                        [&](const std::string& written) { exhibit.demo = read_demo(section.path_of(written)); });
    read_typing(section, exhibit);
    read_placard(section, exhibit.placard);
    if (can_start) exhibits.push_back(std::move(exhibit));
}

void read_timers(Section& section, Timers& timers) {
    const auto read = [&](std::string_view key, double least, Cycles& timer) {
        timer = section.time(key, least, a_day).value_or(timer);
    };
    read("idle", 1, timers.idle);
    read("countdown", 1, timers.countdown);
    read("attract", 1, timers.attract);
    read("still", 0, timers.still);
    read("hang", 2, timers.hang);
    read("unresponsive", 2, timers.unresponsive);
}

void read_network(Section& section, Config& config) {
    bridges::BridgeOptions& options = config.bridges;
    config.bridges_line = section.line("bridges");
    section.read_strings("bridges", 8, [&](const std::string& written) {
        const bridges::Route route = bridges::parse_route(written);
        if (std::ranges::count(options.routes, route) == 0) options.routes.push_back(route);
    });
    section.read_string("login", [&](const std::string& written) {
        options.login_file = section.path_of(written);
        bridges::read_login(options);
    });
    section.read_string("trust",
                        [&](const std::string& written) { options.authorities = existing_file(section, written); });
    section.read_string("host", [&](const std::string& written) {
        config.host = ethernet::parse_host(written);
        if (!config.host) throw Error("'host' must be an octal address from 1 to 376");
    });
}

void read_log(Section& section, Config& config) {
    if (section.has("file")) config.log_line = section.line("file");
    section.read_string("file", [&](const std::string& written) { config.log_file = section.path_of(written); });
    if (const auto size = section.integer("kilobytes", 4, 100'000)) config.log_bytes = 1000 * *size;
}

void read_file_over(Config& config, std::string_view text, Reading& reading) {
    const std::size_t before = reading.mistakes.size();
    const std::optional<toml::table> table = parse_leniently(text, reading);
    const bool whole = reading.mistakes.size() == before;
    const std::vector<Exhibit> usual = config.exhibits;
    if (!table || table->contains("exhibit")) config.exhibits.clear();
    if (!table) return;

    Section root(*table, reading);
    if (root.integer("version", 1, 1'000'000) > kiosk_file_version)
        return root.complain("version", "this version needs a later Altissimo");
    root.read_section("timers", [&](Section& section) { read_timers(section, config.timers); });
    root.read_section("network", [&](Section& section) { read_network(section, config); });
    root.read_section("log", [&](Section& section) { read_log(section, config); });
    root.read_sections("exhibit", most_exhibits,
                       [&](Section& section) { read_exhibit(section, usual, whole, config.exhibits); });
    if (usual.empty()) {
        for (const auto& [name, node] : *(*table)["words"].as_table()) config.words.emplace(name.str(), "");
    }
    root.read_section("words", [&](Section& section) {
        for (auto& [name, words] : config.words) section.read_text(name, longest_line, words);
    });
    root.finish();
    if (config.exhibits.empty() && reading.mistakes.size() == before) root.complain("exhibit", "there is no exhibit");
}

}  // namespace

std::string_view usual_file() { return usual_kiosk_file().front().bytes; }

Config read_config(const std::optional<Path>& file, const CanShow& can_show, std::vector<Mistake>& mistakes) {
    Config config{.file = file.value_or("kiosk.toml").string()};
    Reading reading{config.file, can_show, mistakes};
    read_file_over(config, usual_file(), reading);
    if (file) read_file_over(config, read_toml_text(*file), reading);
    if (config.log_file.empty()) config.log_file = state_folder() / "kiosk.log";
    return config;
}

}  // namespace alto::kiosk
