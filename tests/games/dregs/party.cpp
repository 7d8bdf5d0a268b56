#include "tests/games/dregs/party.hpp"

#include "emulator/lab/assembly.hpp"
#include "games/dregs/images.hpp"
#include "games/dregs/runtime/embedded.hpp"
#include "games/trek/image.hpp"
#include "support/error.hpp"
#include "tests/helpers/scratch.hpp"
#include "toolchain/gdl/translate.hpp"

namespace alto::dregs {
namespace {

const Path source_folder = ALTO_SOURCE_DIR;
const Path games_folder = source_folder / "games/dregs/games";
const Path our_folder = source_folder / "tests/games/dregs";
constexpr int audit_entries = 128;
constexpr Cycles audit_period = 100ms;

template <typename Items>
const auto& named(const Items& items, std::string_view name) {
    const auto found = std::ranges::find_if(items, [&](const auto& item) { return item.name == name; });
    if (found == items.end()) throw Error("the game has no '{}'", name);
    return *found;
}

// A game whose GDL has been changed to `text`.
std::vector<toolchain::Object> objects_of(const Path& file, std::string_view text, std::vector<Path> c_files,
                                          const std::vector<std::string>& definitions) {
    for (const Path& other : std::filesystem::directory_iterator(file.parent_path())) {
        if (other.extension() == ".c" && other.stem().string().starts_with(file.stem().string()))
            c_files.push_back(other);
    }
    std::ranges::sort(c_files);
    const test::Scratch scratch;
    std::vector<toolchain::Object> objects = runtime_objects();
    objects.push_back(toolchain::compile(*toolchain::gdl::translate(
        scratch.file("game.gdl", text), c_files, preprocessor_options({{file.parent_path()}, definitions}))));
    return objects;
}

std::optional<lab::Lab> lab_for(const Game& game, const PartyPlan& party) {
    if (party.altos == 0) return std::nullopt;
    const test::Scratch scratch;
    const Path image = scratch.file("game.boot", game.boot);
    lab::LabPlan plan{.roms = party.roms, .faults = party.faults};
    for (int number = 0; number < party.altos + std::ssize(party.neighbours); ++number) {
        const int host = first_host + number;
        plan.machines.push_back(
            {.images = {number < party.altos ? image : Path(party.neighbours[number - party.altos])},
             .host = static_cast<Host>(host),
             .parameters = {.autopilot = party.autopilot, .seed = word(party.faults.seed + 1)},
             .start = Cycle{} + (party.late_starts.contains(host) ? party.late_starts.at(host) : Cycles{})});
    }
    lab::PackShelf shelf(plan.machines.size(), true, [](const std::string& /*line*/) {});
    lab::Lab lab = lab::assemble_lab(plan, shelf);
    for (std::size_t number = 0; number < plan.machines.size(); ++number) lab.set_watched(number, false);
    return lab;
}

}  // namespace

Game Game::built_in(std::string_view name) {
    const auto file = [&](std::string_view extension) {
        return named(game_images(), fmt::format("{}.{}", name, extension)).bytes;
    };
    Game game;
    game.boot = name == "trek" ? trek::boot_file() : file("boot");
    game.info_ = toolchain::debug::decode(name == "trek" ? trek::debug_file() : file("debug"), name);
    return game;
}

Game Game::at_rate(std::string_view name, int rate) {
    const Path file = games_folder / fmt::format("{}.gdl", name);
    std::string text = read_file(file, mebibyte);
    const std::size_t line = text.find("\nRATE ") + 1;
    text.replace(line, text.find('\n', line) - line, fmt::format("RATE {}", rate));
    return for_altos(file, text);
}

Game Game::compiled(const Path& file) { return for_altos(file, read_file(file, mebibyte)); }

Game Game::for_altos(const Path& file, std::string_view text) {
    const toolchain::Program program = toolchain::link_with_runtime(objects_of(file, text, {}, {}));
    Game game;
    game.boot = boot_file(program);
    game.info_ = program.debug;
    return game;
}

Game Game::audited(std::string_view name) { return with_audit(games_folder / fmt::format("{}.gdl", name), {}); }

Game Game::probe(const std::vector<std::string>& definitions) {
    return with_audit(our_folder / "probe.gdl", definitions);
}

Game Game::with_audit(const Path& file, const std::vector<std::string>& definitions) {
    const std::string text = read_file(file, mebibyte) + "\nTIMER 1 TICKS BEGIN audit(); END\n";
    const toolchain::host::Build built =
        toolchain::host::build(objects_of(file, text, {our_folder / "audit.c"}, definitions));
    Game game;
    game.boot = boot_file(built.program);
    game.module = std::make_unique<hosted::Module>(built.shared_object);
    game.info_ = built.program.debug;
    return game;
}

int Game::address(std::string_view path) const {
    const std::size_t dot = path.find('.');
    const toolchain::debug::Global& global = named(info_.globals, path.substr(0, dot));
    if (dot == std::string_view::npos) return global.address;
    const toolchain::debug::Type* type = &info_.types.at(global.type);
    if (type->members.empty()) type = &info_.types.at(type->target);
    return global.address + named(type->members, path.substr(dot + 1)).value;
}

Party::Party(const Game& game, const PartyPlan& plan)
    : altos(lab_for(game, plan)),
      cable(altos ? &*altos : nullptr, plan.faults, plan.repeat),
      game_(game),
      plan_(plan),
      next_seed_(word(100 * plan.faults.seed)) {
    for (int number = 0; number < plan.altos; ++number) {
        if (!plan.late_starts.contains(first_host + number)) hosts.push_back(first_host + number);
    }
}

void Party::add(int host, int count) {
    for (const int end = host + count; host != end; ++host) {
        cable.add(*game_.module, static_cast<Host>(host), {.autopilot = plan_.autopilot, .seed = ++next_seed_});
        for (const auto& [field, value] : plan_.description) set(host, "game_description." + field, value);
        hosts.push_back(host);
    }
}

void Party::switch_off(int host) {
    lab::Outside nowhere;
    if (is_alto(host)) altos->perform(host - first_host, lab::SetRunning{false}, nowhere);
    cable.sites.erase(static_cast<Host>(host));
    std::erase(hosts, host);
    audits_.erase(host);
}

void Party::pass(Cycles time) {
    for (const Cycle end = now() + time; now() < end;) {
        cable.run_until(std::min(end, now() + audit_period));
        // Until an Alto has booted, its memory means nothing.
        std::erase_if(plan_.late_starts, [&](const auto& late) {
            if (now() < Cycle{} + late.second + 2s) return false;
            hosts.push_back(late.first);
            return true;
        });
        if (game_.module) read_audits();
    }
}

bool Party::pass_until(const std::function<bool()>& done, Cycles limit) {
    for (const Cycle end = now() + limit; !done(); pass(20ms)) {
        if (now() >= end) return false;
    }
    return true;
}

bool Party::gather(Cycles limit) {
    const auto has_place = [&](int host) {
        return get(host, "dregs_site_count") == std::ssize(hosts) && get(host, "dregs_me") != nobody &&
               get(host, "dregs_link.role") != seeker &&
               get(host, "dregs_link.reign") == get(hosts.front(), "dregs_link.reign");
    };
    return pass_until([&] { return std::ranges::all_of(hosts, has_place) && arbiter_host(); }, limit);
}

Cycles Party::replace_arbiter() {
    const int dead = arbiter_host().value_or(0);
    const Cycle began = now();
    switch_off(dead);
    EXPECT_TRUE(pass_until([&] { return arbiter_host().has_value(); }, 5s));
    const int successor = arbiter_host().value_or(hosts.front());
    const int first = get(successor, "first_quantum");
    const auto has_run = [&](int host) {
        return get(host, "dregs_link.reign") == successor && word(get(host, "dregs_quantum") - first) < 100;
    };
    EXPECT_TRUE(pass_until([&] { return std::ranges::any_of(hosts, has_run); }, 5s));
    const Cycles taken = now() - began;
    EXPECT_TRUE(pass_until([&] { return std::ranges::all_of(hosts, has_run); }, 5s));
    return taken;
}

void Party::set_key(int host, Key key, bool down) {
    lab::Outside nowhere;
    if (is_alto(host)) return altos->perform(host - first_host, lab::KeyEdge{key, down}, nowhere);
    cable.sites.at(static_cast<Host>(host))->press(key, down);
}

void Party::hold(int host, Key key, Cycles time) {
    set_key(host, key, true);
    pass(time);
    set_key(host, key, false);
    pass(40ms);
}

int Party::peek(int host, int address) const {
    if (is_alto(host)) return altos->seats().at(host - first_host).machine().peek(location(word(address)));
    return cable.sites.at(static_cast<Host>(host))->peek(address);
}

int Party::get(int host, std::string_view path, int offset) const { return peek(host, game_.address(path) + offset); }

void Party::set(int host, std::string_view path, int value, int offset) {
    const Word address = word(game_.address(path) + offset);
    if (is_alto(host)) return altos->seat(host - first_host).machine_to_edit().poke(location(address), word(value));
    cable.sites.at(static_cast<Host>(host))->poke(address, value);
}

int Party::total(std::string_view path) const {
    int sum = 0;
    for (const int host : hosts) sum += get(host, path);
    return sum;
}

std::optional<int> Party::arbiter_host() const {
    const auto found = std::ranges::find_if(hosts, [&](int host) { return get(host, "dregs_link.role") == arbiter; });
    return found == hosts.end() ? std::nullopt : std::optional(*found);
}

void Party::read_audits() {
    const int ring = game_.address("audit_ring");
    const int count = game_.address("audit_count");
    for (const int host : hosts) {
        if (is_alto(host) && now() < Cycle{} + 2s) continue;
        Audit& audit = audits_[host];
        EXPECT_LT(word(peek(host, count) - audit.read), audit_entries) << "quanta went unseen";
        for (; audit.read != peek(host, count); ++audit.read) {
            const int entry = ring + audit.read % audit_entries * 3;
            audit.sums.emplace(peek(host, entry), word(peek(host, entry + 1)) * 65536U + peek(host, entry + 2));
        }
    }
}

int Party::compare_states() {
    std::map<Word, std::vector<std::pair<int, std::uint32_t>>> quanta;
    for (const auto& [host, audit] : audits_) {
        for (const auto& [quantum, sum] : audit.sums) quanta[quantum].emplace_back(host, sum);
    }
    forget_states();
    int compared = 0;
    for (const auto& [quantum, sums] : quanta) {
        compared += sums.size() > 1 ? 1 : 0;
        for (const auto& [host, sum] : sums) {
            if (sum == sums.front().second) continue;
            ADD_FAILURE() << fmt::format("hosts {:o} and {:o} differ after quantum {}", sums.front().first, host,
                                         quantum);
            return compared;
        }
    }
    return compared;
}

void Party::forget_states() {
    for (auto& entry : audits_) entry.second.sums.clear();
}

}  // namespace alto::dregs
