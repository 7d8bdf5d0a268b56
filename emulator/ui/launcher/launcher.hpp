#pragma once

#include <map>

#include "emulator/ui/console.hpp"
#include "emulator/ui/launcher/browser.hpp"
#include "emulator/ui/launcher/launch.hpp"
#include "emulator/ui/launcher/library.hpp"
#include "emulator/ui/launcher/preview.hpp"
#include "emulator/ui/scene.hpp"

namespace alto::ui {

// Cards for the games and the user's files, and the choices that go with starting one.
class Launcher : public Scene {
public:
    // It throws Error if the launch cannot be made, and the launcher then stays.
    using Start = std::function<void(const Launch&)>;

    // `bridges` are those of the command line.
    Launcher(Gui& gui, Notices& notices, bridges::BridgeOptions bridges, Start start);

    // Takes the window until the user starts something or goes back to what is `running`, which may be null. Those
    // machines wait meanwhile, unless they are bridged to others.
    Leave open(Console* running, const std::atomic<bool>& interrupted);

private:
    enum class View : std::uint8_t { cards, network, machine, browser, starting };

    struct Shelf {
        Path folder;  // Empty for the recent files.
        std::vector<Path> files;
    };

    // launcher.cpp
    bool handle(const SDL_Event& event) override;
    void advance(HostClock::time_point deadline) override;
    void wait_for_frame(HostClock::time_point due) override;
    void refresh() override;
    void build_frame() override;
    void turn_to(View view);
    void go_back();
    void browse(Browser::Request request);
    void start(Launch launch);
    void start_game(const Game& game);
    void start_file(const Path& file);
    void remember(const std::function<void(Library&)>& change);

    // cards_page.cpp
    void stock_shelves();
    void draw_cards_page();
    std::vector<Choice> main_choices();
    void draw_games(Page& page);
    void draw_shelf(Page& page, const Shelf& shelf);
    void draw_shelf_choices(Page& page);
    bool draw_preview_card(Card card, Box box, const Path& image, const std::function<Preview()>& make);

    // network_page.cpp
    void open_network_page();
    void draw_network_page();
    void draw_server_fields(Page& page);
    void accept_network();
    std::string network_name() const;

    // machine_page.cpp
    void draw_machine_page();
    void choose_machine(Model model, const std::optional<Path>& roms);
    std::string machine_name() const;

    Notices& notices_;
    Start start_;
    Console* running_ = nullptr;
    Library library_;
    View view_ = View::cards;
    bool just_turned_ = false;
    Browser browser_;
    std::optional<Launch> pending_;
    bool pending_announced_ = false;

    std::vector<Shelf> shelves_;
    std::map<Path, Preview> previews_;
    std::vector<Path> in_view_;
    Size picture_size_;
    std::size_t turn_ = 0;

    // What the network page holds until it is accepted.
    struct NetworkForm {
        std::string route;  // Empty for none, or as --net takes it.
        bool through_server = false;
        std::string name;
        std::string server;
        std::string user;
        std::string password;
        std::optional<Path> certificate;
        std::vector<std::string> interfaces;
    };
    bridges::BridgeOptions bridges_;
    NetworkForm form_;
};

}  // namespace alto::ui
