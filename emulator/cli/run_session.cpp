#include <unistd.h>

#include <cstring>

#include "emulator/cli/run_options.hpp"
#include "emulator/lab/lab_file.hpp"
#include "emulator/lab/programs.hpp"
#include "emulator/lab/report.hpp"
#include "emulator/lab/screenshot.hpp"
#include "emulator/media/host_files.hpp"
#include "support/error.hpp"
#include "support/first_error.hpp"
#include "support/text.hpp"

// From the options to a session, and from the session to the files that they ask for.
namespace alto::cli {
namespace {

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

// In `alto run --screenshot games.dsk`, the option's own file has been forgotten.
void require_no_image(const Path& output) {
    std::error_code absent;
    if (media::holds_pack(output) || (exists(output, absent) && (is_lab_file(output) || lab::is_program(output)))) {
        throw UsageError("{}: is something to run, and would be lost; name the output's own file after its option",
                         output.string());
    }
}

// A file is replaced whole, by a new one in its folder. A device or a pipe is simply written to.
void require_writable(const Path& path) {
    namespace fs = std::filesystem;
    std::error_code absent;
    const fs::file_status status = fs::status(path, absent);
    if (is_directory(status)) throw Error("{}: is a folder; name a file", path.string());
    const Path folder = (is_regular_file(status) ? fs::canonical(path, absent) : fs::absolute(path)).parent_path();
    const bool refused =
        (exists(status) && access(path.c_str(), W_OK) != 0) || (!is_other(status) && access(folder.c_str(), W_OK) != 0);
    if (refused) throw Error("{}: cannot write: {}", path.string(), std::strerror(errno));
}

}  // namespace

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
            require_no_image(path);
            require_writable(path);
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
