#include "emulator/cli/run_options.hpp"

#include <unistd.h>

#include <cstring>

#include "emulator/lab/lab_file.hpp"
#include "emulator/lab/report.hpp"
#include "emulator/lab/screenshot.hpp"
#include "support/error.hpp"
#include "support/first_error.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace alto::cli {
namespace {

struct OptionText {
    std::string name;
    std::string value;
    std::string help;
    std::string expected;
};

// `parse` returns an optional, which is empty for a bad value.
template <typename Target>
void add_parsed(CLI::App& command, const OptionText& text, Target& target, auto parse) {
    const auto store = [text, &target, parse](const std::string& written) {
        target = parse(written);
        if (!target) throw CLI::ValidationError(text.name, fmt::format("'{}' is not {}", written, text.expected));
    };
    command.add_option_function<std::string>(text.name, store, text.help)->type_name(text.value);
}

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

bool is_lab_file(const Path& image) { return equal_ignoring_case(image.extension().string(), ".toml"); }

lab::LabPlan plan_from(const RunOptions& options) {
    lab::MachinePlan machine{.script = options.script, .parameters = options.parameters};
    machine.model = options.model.value_or(machine.model);
    machine.host = options.host.value_or(machine.host);
    machine.host_is_named = options.host.has_value();
    machine.boot = options.boot.value_or(machine.boot);

    lab::LabPlan plan;
    if (std::ranges::any_of(options.images, is_lab_file)) {
        if (options.images.size() > 1 || options.machines) {
            throw UsageError("a lab file names its own machines and packs, so give it alone and without --machines");
        }
        plan = lab::read_lab_file(options.images.front(), machine);
    } else {
        if (options.images.size() > unit_count) throw UsageError("an Alto has two drives, so give at most two packs");
        machine.images = options.images;
        plan = lab::plan_alike(machine, options.machines.value_or(1));
    }
    for (std::size_t number = 1; options.with_opponents && number < plan.machines.size(); ++number) {
        plan.machines[number].parameters.autopilot = true;
        plan.machines[number].script.reset();
    }
    if (options.roms) plan.roms = options.roms;
    return plan;
}

// The command that saved a state may be given again with --load-state, but it cannot ask for something else.
void require_agreement(const RunOptions& options, const lab::SavedState& state) {
    const Machine& first = state.seats.front().machine();
    const bool from_lab_file = std::ranges::any_of(options.images, is_lab_file);
    if (!from_lab_file && (options.machines.value_or(state.seats.size()) != state.seats.size() ||
                           options.model.value_or(first.model) != first.model ||
                           options.host.value_or(first.ethernet.host()) != first.ethernet.host())) {
        throw UsageError("{}: holds other machines than --machines, --model and --host ask for; leave those out",
                         options.load_state->string());
    }
    for (const Path& image : options.images) {
        std::error_code absent;
        const auto is_image = [&](const std::string& source) {
            return source == image || std::filesystem::equivalent(source, image, absent);
        };
        if (!from_lab_file && std::ranges::none_of(state.sources.front(), is_image)) {
            print_notice(fmt::format("{} is not opened, because the saved state holds its own packs", image.string()));
        }
    }
}

bool same_place(const Path& one, const Path& other) {
    std::error_code absent;
    if (std::filesystem::exists(one, absent))
        return std::filesystem::is_regular_file(one, absent) && std::filesystem::equivalent(one, other, absent);
    return std::filesystem::absolute(one).lexically_normal() == std::filesystem::absolute(other).lexically_normal();
}

std::vector<std::optional<Path>> files_of(const lab::LabPlan& plan) {
    std::vector<std::optional<Path>> files;
    for (const lab::MachinePlan& machine : plan.machines) {
        files.insert(files.end(), machine.images.begin(), machine.images.end());
        files.push_back(machine.script);
    }
    return files;
}

std::vector<std::optional<Path>> files_of(const lab::SavedState& state) {
    std::vector<std::optional<Path>> files;
    for (const lab::PackSources& sources : state.sources) {
        std::ranges::copy_if(sources, std::back_inserter(files),
                             [](const std::string& source) { return !source.empty(); });
    }
    return files;
}

void add_parameter_options(CLI::App& command, toolchain::Parameters& parameters) {
    command.add_flag_callback(
        "--autopilot", [&] { parameters.autopilot = true; }, "Let the computer play on every machine");
    add_parsed(command, {"--skill", "N", "How well the computer plays: 1 to 3 in Trek", "a number from 1 to 9"},
               parameters.skill,
               [](const std::string& written) { return parse_integer(written, 1, lab::highest_skill); });
    add_parsed(command, {"--name", "TEXT", "The first machine's player", std::string(lab::name_form)}, parameters.name,
               lab::parse_name);
    add_parsed(
        command,
        {"--seed", "N", "The first machine's random seed; the others count on from it", "a number from 0 to 65535"},
        parameters.seed, [](const std::string& written) { return parse_integer(written, 0, all_ones); });
}

void add_network_options(CLI::App& command, lab::NetworkOptions& network) {
    const auto add_routes = [&routes = network.bridges.routes](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) {
            try {
                const bridges::Route route = bridges::parse_route(text);
                if (std::ranges::count(routes, route) == 0) routes.push_back(route);
            } catch (const UsageError& error) {
                throw CLI::ValidationError("--net", error.what());
            }
        }
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--net", add_routes,
            "Join a cable: local, udp:IFACE, pcap:IFACE, nats://HOST:PORT/CABLE or tls://...; may be repeated")
        ->allow_extra_args(false)
        ->type_name("BRIDGE");
    add_path(command, {"--net-login", "FILE", "Read USER:PASSWORD for NATS from FILE, not from ALTO_NATS_LOGIN"},
             network.bridges.login_file);
    add_path(command, {"--net-trust", "FILE.pem", "Also trust this certificate for tls://"},
             network.bridges.authorities);
    add_path(command, {"--serve", "DIR", "Serve time, names and the .boot files in DIR on the cable"}, network.serve);
    const auto set_date = [&](const std::string& text) {
        network.date = pup::parse_date(text);
        if (!network.date)
            throw UsageError("--date: '{}' is not a date from 1902 to 2036, written as 1985-09-11", text);
    };
    command
        .add_option_function<std::string>("--date", set_date,
                                          "The date that --serve gives (default: today's, in the 1980s)")
        ->needs("--serve")
        ->type_name("YYYY-MM-DD");
}

}  // namespace

void add_engine_options(CLI::App& command, lab::SessionOptions& options) {
    const auto choose = [&](const std::string& name) {
        options.engine = name == "fast"       ? EngineKind::fast
                         : name == "portable" ? EngineKind::portable
                                              : EngineKind::reference;
    };
    command.add_option_function<std::string>("--engine", choose, "All give the same result (default fast)")
        ->transform(CLI::IsMember({"fast", "portable", "reference"}, CLI::ignore_case).description(""))
        ->type_name("fast|portable|reference");
    command.add_option("--threads", options.threads, "Run machines on at most N cores (default all)")
        ->check(CLI::Range(1, 1024).description(""))
        ->type_name("N");
}

void add_run_options(CLI::App& command, RunOptions& options) {
    command
        .add_option_function<std::vector<std::string>>(
            "IMAGE", [&](const std::vector<std::string>& names) { options.images.assign(names.begin(), names.end()); },
            "Packs for drives 0 and 1, a .boot file, a lab's .toml file, or a game: trek, tank, spacewar, ball or "
            "pline")
        ->type_name("");

    add_path(command, {"--roms", "DIR", "Run Xerox's PROM dumps, found at any depth in DIR"}, options.roms);
    add_parsed(
        command,
        {"--model", "MODEL", "alto1, alto2 (the default), alto2-2k or alto2-3k", "alto1, alto2, alto2-2k or alto2-3k"},
        options.model, model_named);
    add_parsed(command, {"--machines", "N", "Put N Altos on one cable", "a number from 1 to 250"}, options.machines,
               [](const std::string& written) { return parse_integer(written, 1, ethernet::most_machines); });
    add_parsed(command,
               {"--host", "OCTAL", "The first machine's Ethernet address (default 42; with --net, a free one)",
                "an octal address from 1 to 376"},
               options.host, ethernet::parse_host);
    add_parsed(command,
               {"--boot", "FROM", "Hold boot keys: disk:ADDRESS, net or net:FILE, in octal",
                "disk, disk:ADDRESS, net or net:FILE"},
               options.boot, lab::parse_boot);
    add_engine_options(command, options.session);
    add_parameter_options(command, options.parameters);

    command.add_flag("--headless", options.headless, "Open no window");
    add_parsed(command,
               {"--speed", "X|max", "Times real time (default 1; headless without --net, max)",
                "max or a number from 0.001 to 10000"},
               options.speed, parse_speed);
    add_parsed(command,
               {"--seconds", "S", "Stop after S more emulated seconds", "a number of seconds from 0 to ten years"},
               options.session.duration, parse_seconds);
    add_path(command, {"--settings", "FILE", "Read the window's settings and key map from FILE"}, options.settings);
    add_path(command, {"--script", "FILE", "Play a script in ContrAlto's format on every machine"}, options.script);
    add_path(command, {"--record", "FILE", "Record the window's input as a script"}, options.session.recording);
    command.add_flag("--discard-writes", options.session.discard_writes, "Leave packs untouched");

    add_network_options(command, options.session.network);

    add_path(command, {"--load-state", "FILE", "Go on from a saved state"}, options.load_state);
    add_path(command, {"--save-state", "FILE", "At exit, save everything"}, options.save_state);
    add_path(command,
             {"--screenshot", "FILE.png", "At exit, write the screen; later machines write FILE-2.png and so on"},
             options.screenshot);
    add_path(command, {"--report", "FILE.json", "At exit, write times, state hashes and traffic"}, options.report);
    add_path(command, {"--capture", "FILE.pcap", "Write every frame on the cable"}, options.session.capture);
    add_path(command, {"--capture-ethernet", "FILE.pcap", "The same in modern Ethernet frames, for tcpdump"},
             options.session.modern_capture);
}

// Others on a bridged cable keep real time.
lab::Speed headless_speed(const RunOptions& options) {
    return options.speed.value_or(options.session.network.bridges.routes.empty() ? lab::flat_out : 1);
}

// A long run must not end in finding that its results have nowhere to go, nor put them in place of its inputs or of
// each other. Only a saved state may replace the one that was loaded.
void check_outputs(const RunOptions& options, std::vector<std::optional<Path>> taken) {
    const bridges::BridgeOptions& bridges = options.session.network.bridges;
    taken.insert(taken.end(), options.images.begin(), options.images.end());
    taken.insert(taken.end(), {options.script, options.settings, bridges.login_file, bridges.authorities});
    for (const auto* output : {&options.save_state, &options.screenshot, &options.report, &options.session.capture,
                               &options.session.modern_capture, &options.session.recording}) {
        if (*output) {
            const Path& path = **output;
            if (std::ranges::any_of(taken, [&](const auto& other) { return other && same_place(path, *other); })) {
                throw UsageError("{}: is also an input of this run, or another of its outputs", path.string());
            }
            std::error_code absent;
            if (std::filesystem::is_directory(path, absent)) throw Error("{}: is a folder; name a file", path.string());
            const Path place =
                std::filesystem::exists(path, absent) ? path : std::filesystem::absolute(path).parent_path();
            if (access(place.c_str(), W_OK) != 0)
                throw Error("{}: cannot write: {}", path.string(), std::strerror(errno));
        }
        taken.insert(taken.end(), {*output, options.load_state});
    }
}

std::unique_ptr<lab::Session> open_session(const RunOptions& options, media::Notify notify) {
    lab::SessionOptions session = options.session;
    session.notify = std::move(notify);
    if (!options.load_state) {
        const lab::LabPlan plan = plan_from(options);
        check_outputs(options, files_of(plan));
        return std::make_unique<lab::Session>(plan, session);
    }

    lab::SavedState state = lab::read_saved_state(*options.load_state);
    require_agreement(options, state);
    check_outputs(options, files_of(state));
    return std::make_unique<lab::Session>(std::move(state), options.script, session);
}

void print_bridge_counts(const lab::Network& network) {
    for (const bridges::BridgeStatus& bridge : network.bridge_status()) {
        print_notice(fmt::format("{}: {} frames in, {} out; dropped: {}", bridge.name, bridge.frames_in,
                                 bridge.frames_out, bridges::describe_drops(bridge)));
    }
}

void close_session(lab::Session& session, const RunOptions& options) {
    print_bridge_counts(session.network());
    FirstError errors;
    errors.attempt([&] { session.close(); });
    if (options.save_state) errors.attempt([&] { session.save_state(*options.save_state); });
    const std::vector<lab::Seat>& seats = session.lab().seats();
    for (std::size_t machine = 0; options.screenshot && machine < seats.size(); ++machine) {
        errors.attempt(
            [&] { lab::write_screenshot(lab::numbered_path(*options.screenshot, machine), seats[machine].picture()); });
    }
    if (options.report) errors.attempt([&] { lab::write_report(*options.report, session.lab()); });
    errors.rethrow();
}

}  // namespace alto::cli
