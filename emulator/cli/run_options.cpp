#include "emulator/cli/run_options.hpp"

#include "emulator/cli/parsed_option.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace alto::cli {
namespace {

void add_path(CLI::App& command, const OptionText& text, std::optional<Path>& target) {
    add_parsed(command, {text.name, text.value, text.help, "a path"}, target, [](const std::string& written) {
        return written.empty() ? std::nullopt : std::optional<Path>(written);
    });
}

std::optional<lab::Speed> parse_speed(const std::string& written) {
    return equal_ignoring_case(written, "max") ? lab::flat_out : parse_real(written, lab::slowest, lab::fastest);
}

std::optional<Cycles> parse_seconds(const std::string& written) {
    const std::optional<double> seconds = parse_real(written, 0, lab::longest_time.count());
    return seconds ? std::optional(std::chrono::round<Cycles>(Seconds{*seconds})) : std::nullopt;
}

std::optional<EngineKind> parse_engine(const std::string& written) {
    if (equal_ignoring_case(written, "fast")) return EngineKind::fast;
    if (equal_ignoring_case(written, "portable")) return EngineKind::portable;
    if (equal_ignoring_case(written, "reference")) return EngineKind::reference;
    return std::nullopt;
}

template <typename Number>
auto number_from(Number least, Number most) {
    return [least, most](const std::string& written) {
        const std::optional<std::int64_t> number = parse_integer(written, least, most);
        return number ? std::optional(static_cast<Number>(*number)) : std::nullopt;
    };
}

void add_machine_options(CLI::App& command, RunOptions& options) {
    add_parsed(command,
               {"--model", "MODEL", "alto2 (the default) or alto2-3k; with --roms, also alto1 or alto2-2k",
                "alto1, alto2, alto2-2k or alto2-3k"},
               options.model, model_named);
    add_path(command, {"--roms", "DIR", "Run Xerox's PROM dumps, found at any depth in DIR"}, options.roms);
    add_parsed(command, {"--machines", "N", "Put N Altos on one cable", "a number from 1 to 250"}, options.machines,
               number_from<std::size_t>(1, ethernet::most_machines));
    add_parsed(command,
               {"--host", "OCTAL", "The first machine's Ethernet address (default 42; with --net, a free one)",
                "an octal address from 1 to 376"},
               options.host, ethernet::parse_host);
    add_parsed(command,
               {"--boot", "FROM", "Hold boot keys: disk:ADDRESS, net or net:NUMBER, in octal",
                "disk, disk:ADDRESS, net or net:NUMBER, in octal"},
               options.boot, lab::parse_boot);
    command.add_flag("--discard-writes", options.session.discard_writes, "Leave packs untouched");
}

void add_player_options(CLI::App& command, toolchain::Parameters& parameters) {
    add_parsed(command, {"--name", "TEXT", "The first machine's player", std::string(lab::name_form)}, parameters.name,
               lab::parse_name);
    command.add_flag_callback(
        "--autopilot", [&] { parameters.autopilot = true; }, "Let the computer play on every machine");
    add_parsed(command, {"--skill", "N", "How well the computer plays: 1 to 3 in Trek", "a number from 1 to 9"},
               parameters.skill, number_from<Word>(1, lab::highest_skill));
    add_parsed(
        command,
        {"--seed", "N", "The first machine's random seed; the others count on from it", "a number from 0 to 65535"},
        parameters.seed, number_from<Word>(0, all_ones));
}

void add_running_options(CLI::App& command, RunOptions& options) {
    command.add_flag("--headless", options.headless, "Open no window");
    add_parsed(command,
               {"--speed", "X|max", "Times real time (default 1; headless without --net, max)",
                "max or a number from 0.001 to 10000"},
               options.speed, parse_speed);
    add_parsed(command,
               {"--seconds", "S", "Stop after S more emulated seconds", "a number of seconds from 0 to ten years"},
               options.session.duration, parse_seconds);
    add_path(command, {"--script", "FILE", "Play a script in ContrAlto's format on every machine"}, options.script);
    add_path(command, {"--load-state", "FILE", "Go on from a saved state"}, options.load_state);
    add_path(command, {"--settings", "FILE", "Read the window's settings and key map from FILE"}, options.settings);
    add_engine_options(command, options.session);
}

void add_network_options(CLI::App& command, lab::NetworkOptions& network) {
    const auto add_routes = [&routes = network.bridges.routes](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) {
            try {
                const bridges::Route route = bridges::parse_route(text);
                if (std::ranges::count(routes, route) == 0) routes.push_back(route);
            } catch (const UsageError& error) {
                throw UsageError("--net: {}", error.what());
            }
        }
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--net", add_routes,
            "Join a cable: local, udp:INTERFACE, pcap:INTERFACE, nats://HOST:PORT/CABLE or tls://...; may be repeated")
        ->allow_extra_args(false)
        ->type_name("BRIDGE");
    add_path(command, {"--net-login", "FILE", "Read USER:PASSWORD for NATS from FILE, not from ALTO_NATS_LOGIN"},
             network.bridges.login_file);
    add_path(command, {"--net-trust", "FILE.pem", "Also trust this certificate for tls://"},
             network.bridges.authorities);
    add_path(command, {"--serve", "DIR", "Serve time, names and the .boot files in DIR on the cable"}, network.serve);
    add_parsed(command,
               {"--date", "YYYY-MM-DD", "Serve this date; --serve alone gives today's, in the 1980s",
                "a date from 1902 to 2036, written as 1985-09-11"},
               network.date, pup::parse_date);
}

void add_result_options(CLI::App& command, RunOptions& options) {
    add_path(command, {"--save-state", "FILE", "At exit, save everything"}, options.save_state);
    add_path(command,
             {"--screenshot", "FILE.png", "At exit, write the screen; later machines write FILE-2.png and so on"},
             options.screenshot);
    add_path(command, {"--report", "FILE.json", "At exit, write times, state hashes and traffic"}, options.report);
    add_path(command, {"--record", "FILE", "Record the window's input as a script"}, options.session.recording);
    add_path(command, {"--capture", "FILE.pcap", "Write every frame on the cable"}, options.session.capture);
    add_path(command, {"--capture-ethernet", "FILE.pcap", "The same in modern Ethernet frames, for tcpdump"},
             options.session.modern_capture);
}

}  // namespace

void add_engine_options(CLI::App& command, lab::SessionOptions& options) {
    constexpr unsigned most_threads = 1024;
    add_parsed(command,
               {"--engine", "fast|portable|reference", "All give the same result (default fast)",
                "fast, portable or reference"},
               options.engine, parse_engine);
    add_parsed(command, {"--threads", "N", "Run machines on at most N cores (default all)", "a number from 1 to 1024"},
               options.threads, number_from(1U, most_threads));
}

void add_run_options(CLI::App& command, RunOptions& options) {
    command.add_option_function<std::vector<std::string>>(
        "IMAGE", [&](const std::vector<std::string>& names) { options.images.assign(names.begin(), names.end()); },
        "Packs for drives 0 and 1, a .boot file, a lab's .toml file, or a game: trek, tank, spacewar, ball or pline");

    CLI::OptionDefaults& next = *command.option_defaults();
    const std::string usual_group = next.get_group();
    next.group("Machines");
    add_machine_options(command, options);
    next.group("Players");
    add_player_options(command, options.parameters);
    next.group("Running");
    add_running_options(command, options);
    next.group("Network");
    add_network_options(command, options.session.network);
    next.group("Results");
    add_result_options(command, options);
    next.group(usual_group);
}

}  // namespace alto::cli
