#include "emulator/ui/kiosk/kiosk.hpp"

#include <systemd/sd-daemon.h>
#include <termios.h>
#include <unistd.h>

#include <iostream>

#include "emulator/cli/commands.hpp"
#include "emulator/cli/headless.hpp"
#include "emulator/cli/interrupt.hpp"
#include "emulator/lab/programs.hpp"
#include "emulator/ui/folder_listing.hpp"
#include "emulator/ui/kiosk/check.hpp"
#include "emulator/ui/kiosk/view/kiosk_window.hpp"
#include "emulator/ui/kiosk/visit_log.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::cli {
namespace {

struct KioskArguments {
    std::string file;
    bool check = false;
    bool set_pin = false;
    bool example = false;
};

std::optional<Path> kiosk_file(const KioskArguments& arguments) {
    if (lab::is_program(arguments.file) || ui::has_ending(arguments.file, ui::pack_endings())) {
        throw Error("{}: name it as an exhibit in a kiosk's file, such as 'alto kiosk --example' prints",
                    arguments.file);
    }
    if (!arguments.file.empty()) return arguments.file;
    const Path usual = config_folder() / "kiosk.toml";
    std::error_code absent;
    return std::filesystem::exists(usual, absent) ? std::optional(usual) : std::nullopt;
}

std::string read_secret(const char* prompt) {
    termios usual{};
    const bool terminal = tcgetattr(STDIN_FILENO, &usual) == 0;
    if (terminal) {
        termios silent = usual;
        silent.c_lflag = (silent.c_lflag & ~ECHO) | ECHONL;
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &silent);
        std::cerr << prompt;
    }
    std::array<char, 256> line{};
    std::cin.getline(line.data(), line.size());
    if (terminal) tcsetattr(STDIN_FILENO, TCSANOW, &usual);
    return std::string(trim(plain_text(line.data(), "the PIN")));
}

void set_kiosk_pin() {
    const std::string pin = read_secret("New staff PIN, of 6 to 12 digits: ");
    if (isatty(STDIN_FILENO) != 0 && read_secret("Again: ") != pin) throw Error("the two differ; nothing has changed");
    kiosk::write_pin(kiosk::usual_pin_file(), pin);
    fmt::print("The PIN's hash is in {}. From the kiosk's next start, hold F12 or the top left corner to enter it.\n",
               kiosk::usual_pin_file().string());
}

void check_kiosk(const std::optional<Path>& file) {
    const kiosk::Config config = kiosk::rehearse(file, ui::can_draw, kiosk::usual_pin_file());
    ui::read_settings(std::nullopt);
    fmt::print("{}: no mistakes\n", file ? file->string() : "the built-in exhibits");
    for (const kiosk::Exhibit& exhibit : config.exhibits) {
        const bool shared = exhibit.shared && !config.bridges.routes.empty();
        fmt::print("  {}{}\n", exhibit.placard.title, shared ? ", shared with other kiosks" : "");
    }
    fmt::print("The log is {}.\n", config.log_file.string());
    if (!kiosk::StaffLock(kiosk::usual_pin_file()).has_pin())
        fmt::print("There is no staff menu until you run 'alto kiosk --set-pin'.\n");
}

// The usual advice, to run headless, is of no use here.
ui::Window open_kiosk_window() {
    try {
        return {};
    } catch (const Error& error) {
        throw Error("{}; 'alto kiosk --check' needs no display", split(error.what(), ';').front());
    }
}

void run_kiosk(const std::optional<Path>& file) {
    const kiosk::Config config = kiosk::load_config(file, ui::can_draw);
    kiosk::StaffLock lock(kiosk::usual_pin_file());
    ui::Window window = open_kiosk_window();
    if (!lock.has_pin())
        print_notice(fmt::format("there is no staff PIN, so only 'kill {}' ends this kiosk", getpid()));
    ui::Gui gui(window, 1);
    const std::atomic<bool>& interrupted = interrupt_flag();
    kiosk::VisitLog log(config.log_file, config.log_bytes, print_notice);
    kiosk::BookmarkFile bookmark(config.log_file, print_notice);
    kiosk::Kiosk kiosk(config, std::move(lock),
                       {.session = {.notify = print_notice},
                        .log = [&](const std::string& event) { log.add(std::time(nullptr), event); },
                        .bookmark = bookmark.read(),
                        .keep_bookmark = [&](const kiosk::Bookmark& changed) { bookmark.write(changed); }});

    // Without systemd these do nothing.
    kiosk::KioskWindow(gui, kiosk, [] { sd_notify(0, "READY=1\nWATCHDOG=1"); }).run(interrupted);
    sd_notify(0, "STOPPING=1");
    kiosk.stop();
}

}  // namespace

void add_kiosk_command(CLI::App& app) {
    CLI::App* command = app.add_subcommand("kiosk", "An unattended exhibit, on the whole screen");
    const auto arguments = std::make_shared<KioskArguments>();
    CLI::Option* file = command
                            ->add_option("FILE.toml", arguments->file,
                                         "Exhibits, words, timers and network (default ~/.config/altissimo/kiosk.toml)")
                            ->type_name("");
    CLI::Option* check = command->add_flag("--check", arguments->check, "List the file's mistakes, and show nothing");
    CLI::Option* pin = command->add_flag("--set-pin", arguments->set_pin, "Read a new staff PIN from standard input");
    pin->excludes(file, check);
    command->add_flag("--example", arguments->example, "Print a commented file that holds the defaults")
        ->excludes(file, check, pin);
    command->callback([arguments] {
        if (arguments->example) return fmt::print("{}", kiosk::usual_file());
        if (arguments->set_pin) return set_kiosk_pin();
        (arguments->check ? check_kiosk : run_kiosk)(kiosk_file(*arguments));
    });
}

}  // namespace alto::cli
