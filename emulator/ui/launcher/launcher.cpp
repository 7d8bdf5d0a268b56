#include "emulator/ui/launcher/launcher.hpp"

#include <utility>

#include "emulator/lab/plan.hpp"
#include "support/error.hpp"

namespace alto::ui {
namespace {

constexpr Size usual_size{1360, 900};

}  // namespace

Launcher::Launcher(Gui& gui, Notices& notices, bridges::BridgeOptions bridges, Start start)
    : Scene(gui),
      notices_(notices),
      start_(std::move(start)),
      browser_(starting_folder({})),
      bridges_(std::move(bridges)) {}

Leave Launcher::open(Console* running, const std::atomic<bool>& interrupted) {
    running_ = running;
    notices_.attempt([&] { library_ = read_library(); });
    stock_shelves();
    turn_to(View::cards);

    Window& window = gui().window();
    const SDL_Rect place = window.place();
    const auto scaled = [&](int length) { return static_cast<int>(static_cast<float>(length) * gui().scale()); };
    window.show({std::min(scaled(usual_size.width), window.largest_size().width),
                 std::min(scaled(usual_size.height), window.largest_size().height)});
    const Leave why = run(interrupted);
    if (why == Leave::back && view_ != View::starting) window.return_to(place);
    in_view_.clear();
    previews_.clear();
    return why;
}

// The change holds for this run even if it cannot be written.
void Launcher::remember(const std::function<void(Library&)>& change) {
    change(library_);
    notices_.attempt([&] { change_library(change); });
    stock_shelves();
}

void Launcher::turn_to(View view) {
    view_ = view;
    just_turned_ = true;
}

void Launcher::go_back() {
    notices_.clear();
    if (view_ == View::browser) return browser_.request().cancelled();
    if (view_ == View::cards && running_ != nullptr) leave(Leave::back);
    if (view_ == View::network || view_ == View::machine) turn_to(View::cards);
}

void Launcher::browse(Browser::Request request) {
    notices_.clear();
    request.cancelled = [this, from = view_] { turn_to(from); };
    request.chosen = [this, from = view_, chosen = request.chosen](const Path& path) {
        notices_.clear();
        if (notices_.attempt([&] { chosen(path); }) && view_ == View::browser) turn_to(from);
    };
    browser_.ask(std::move(request));
    turn_to(View::browser);
}

// Joining a network takes a moment, so a frame says so first.
void Launcher::start(Launch launch) {
    notices_.clear();
    launch.bridges = bridges_;
    pending_ = std::move(launch);
    pending_announced_ = false;
    turn_to(View::starting);
}

// On a network, the opponents are whoever is there.
void Launcher::start_game(const Game& game) {
    start({.image = game.name,
           .players = bridges_.routes.empty() ? game.players : 1,
           .name = lab::parse_name(library_.name)});
}

void Launcher::start_file(const Path& file) {
    std::error_code absent;
    if (!std::filesystem::is_regular_file(file, absent)) return notices_.complain(file.string() + ": is not a file");
    notices_.attempt([&] {
        start(goes_in_a_drive(file) ? Launch{.image = file, .roms = library_.roms, .model = library_.model}
                                    : Launch{.image = file});
    });
}

bool Launcher::handle(const SDL_Event& event) {
    for (auto& [image, preview] : previews_) preview.wake();
    if (event.type == SDL_QUIT) leave(Leave::quit);
    if (event.type == SDL_DROPFILE) start_file(event.drop.file);
    if (event.type != SDL_KEYDOWN || event.key.repeat != 0) return gui().handle(event);

    const SDL_Keysym& key = event.key.keysym;
    if (key.scancode == SDL_SCANCODE_ESCAPE || key.scancode == launcher_key) {
        go_back();
    } else if (key.scancode == full_screen_key) {
        notices_.attempt([&] { gui().window().set_full_screen(!gui().window().full_screen()); });
    } else if (key.sym == SDLK_q && (key.mod & KMOD_LALT) != 0) {
        leave(Leave::quit);
    } else {
        return gui().handle(event);
    }
    return true;
}

void Launcher::wait_for_frame(HostClock::time_point due) {
    running_ != nullptr ? running_->wait_until(due) : Scene::wait_for_frame(due);
}

void Launcher::advance(HostClock::time_point deadline) {
    if (running_ != nullptr && running_->session().network().bridged()) running_->run(deadline);
    if (pending_ && std::exchange(pending_announced_, true)) {
        const Launch launch = *pending_;
        pending_.reset();
        notices_.attempt([&] { start_(launch); }) ? leave(Leave::back) : turn_to(View::cards);
    }
    if (gui().window().minimised()) return;

    // Each has the first go in turn.
    ++turn_;
    for (std::size_t done = 0; done < in_view_.size() && HostClock::now() < deadline; ++done)
        previews_.at(in_view_[(turn_ + done) % in_view_.size()]).advance(deadline);
}

// Shrinking a picture costs more than running its game, so one is redone in each frame, besides those that are missing.
void Launcher::refresh() {
    for (auto& [image, preview] : previews_) {
        if (std::ranges::count(in_view_, image) == 0) {
            preview.put_away();
        } else if (preview.texture(picture_size_) == nullptr || image == in_view_[turn_ % in_view_.size()]) {
            preview.refresh(gui(), picture_size_);
        }
    }
}

void Launcher::build_frame() {
    gui().begin_frame();
    in_view_.clear();
    std::string title = "Launcher";
    if (view_ == View::cards) {
        draw_cards_page();
    } else if (view_ == View::network) {
        title = "Network";
        draw_network_page();
    } else if (view_ == View::machine) {
        title = "Machine";
        draw_machine_page();
    } else if (view_ == View::browser) {
        title = browser_.request().title;
        browser_.draw(gui());
    } else {
        title = "Starting";
        const std::string text = bridges_.routes.empty() ? "Starting…" : "Joining " + network_name() + "…";
        gui().lettering().draw_in_middle(text, {Face::title, 32 * gui().scale(), colour::quiet, Align::centre},
                                         begin_page("launcher"));
        ImGui::End();
    }
    notices_.draw("", ImGui::GetIO().DisplaySize.y);
    gui().end_frame(true);
    gui().window().set_title(title + " - Altissimo");
}

}  // namespace alto::ui
