#include "emulator/ui/main_window.hpp"

#include <fmt/core.h>

#include "emulator/ui/guest_signs.hpp"
#include "emulator/ui/help.hpp"
#include "emulator/ui/network_panel.hpp"

namespace alto::ui {

MainWindow::MainWindow(Gui& gui, Console& console, const Settings& settings, Notices& notices)
    : Scene(gui),
      window_(gui.window()),
      settings_(settings),
      notices_(notices),
      console_(console),
      input_(gui, console, settings),
      wall_(gui, console, input_.mouse()),
      key_panel_(console.keys()),
      chooser_(starting_folder(console.session().pack_sources(0).front())) {
    wall_.whole_scales = settings.whole_scales;
}

void MainWindow::show() {
    const Size room = window_.largest_size();
    const Size pictures = wall_.best_size({room.width, room.height - gui().menu_bar_height()});
    window_.set_title(title());
    window_.show({pictures.width, pictures.height + gui().menu_bar_height()});
}

void MainWindow::enter() {
    console_.runner().restart();
    console_.runner().take_stop();  // The debugger has shown it.
}

// The next scene will not hear of the keys that are down now going up.
void MainWindow::go_to(Leave scene) {
    input_.let_go();
    leave(scene);
}

Console::Watched MainWindow::watched() const {
    if (keeps_all_pictures_) return Console::Watched::all;
    if (window_.minimised()) return Console::Watched::none;
    return wall_.tiled ? Console::Watched::all : Console::Watched::chosen;
}

void MainWindow::advance(HostClock::time_point deadline) {
    input_.move_by_gamepad();
    console_.watch(watched());
    console_.run(deadline);
    if (console_.runner().take_stop()) go_to(Leave::to_debugger);
    if (console_.session().finished()) leave(Leave::quit);
}

void MainWindow::refresh() {
    wall_.refresh();
    window_.set_title(title());
}

bool MainWindow::handle(const SDL_Event& event) {
    if (event.type == SDL_QUIT) leave(Leave::quit);
    if (event.type == SDL_DROPFILE) console_.open_file(event.drop.file);
    return input_.handle(event, event.type == SDL_KEYDOWN && !gui().has_keyboard() && handle_shortcut(event.key));
}

// Returns true if the key is the window's. All are while Alt is down, for the sake of the desktop's own shortcuts.
bool MainWindow::handle_shortcut(const SDL_KeyboardEvent& event) {
    const SDL_Keysym& key = event.keysym;
    const bool kept = key.scancode == capture_key || key.scancode == full_screen_key ||
                      (key.scancode == launcher_key && has_launcher_key());
    if ((key.mod & KMOD_LALT) == 0 && !kept) return false;
    if (const auto action = event.repeat == 0 ? find_shortcut(menus(), key) : nullptr) console_.attempt(action);
    return true;
}

void MainWindow::build_frame() {
    gui().begin_frame();
    draw_menu_bar();

    const ImGuiViewport& viewport = *ImGui::GetMainViewport();
    const auto top = static_cast<float>(gui().menu_bar_height());
    ImGui::SetNextWindowPos({0, top});
    ImGui::SetNextWindowSize({viewport.Size.x, viewport.Size.y - top});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin("screens", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
    wall_.draw();
    ImGui::End();

    draw_welcome();
    draw_network_panel(console_.session(), network_open_);
    const float clear_down_to = key_panel_.draw(console_.chosen_seat().machine().switches);
    const std::optional<std::string>& trouble = console_.session().trouble();
    notices_.draw(trouble ? "paused: " + *trouble : "", clear_down_to);
    chooser_.draw();
    draw_help(settings_, help_open_);

    input_.end_frame();
}

void MainWindow::draw_menu_bar() {
    if (!ImGui::BeginMainMenuBar()) return;
    std::function<void()> picked;
    if (input_.mouse().captured()) {
        ImGui::TextColored(ImColor(colour::highlight), "Press F12 to release the mouse");
    } else {
        picked = draw_menu(menus());
    }
    const std::string text = status();
    const float left = ImGui::GetWindowWidth() - ImGui::CalcTextSize(text.c_str()).x - em(0.5);
    ImGui::SetCursorPosX(std::max(left, ImGui::GetCursorPosX()));
    ImGui::TextColored(
        console_.stopped() ? ImColor(colour::highlight).Value : ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled), "%s",
        text.c_str());
    ImGui::EndMainMenuBar();
    if (picked) console_.attempt(picked);
}

void MainWindow::draw_welcome() {
    if (!has_nothing_to_run(console_.chosen_seat().machine())) return;
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5, 0.75});
    ImGui::SetNextWindowSize({em(21), 0});
    ImGui::Begin("welcome", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    show_wrapped("An Alto needs a disk pack to start from. Drop an image of one on this window, or:");
    ImGui::PushStyleColor(ImGuiCol_Button, colour::accent);
    if (ImGui::Button("Open and boot a pack…", {-FLT_MIN, em(2.25)})) ask_for_pack(0)();
    ImGui::PopStyleColor();
    if (ImGui::Button("Choose a game in the launcher…", {-FLT_MIN, em(2.25)})) go_to(Leave::to_launcher);
    ImGui::End();
}

// The speed is shown when it is not real time.
std::string MainWindow::status() const {
    const std::string name = "Alto " + host_number(console_.chosen_seat());
    const lab::Speed asked = console_.runner().speed();
    const std::optional<lab::Speed> measured = console_.runner().measured_speed();
    if (console_.stopped()) return "Paused · " + name;
    if (!console_.chosen_seat().running()) return "Off · " + name;
    if (measured && *measured < 0.9 * asked)
        return fmt::format("{:.{}f}× · {}", *measured, *measured < 10 ? 2 : 0, name);
    return asked == 1 || asked == lab::flat_out ? name : fmt::format("{:g}× · {}", asked, name);
}

std::string MainWindow::title() const {
    const std::string pack = Path(console_.session().pack_sources(console_.chosen()).front()).filename();
    return fmt::format("{} - Alto {}{}{} - Altissimo", pack.empty() ? "No pack" : pack,
                       host_number(console_.chosen_seat()), console_.stopped() ? " - paused" : "",
                       input_.mouse().captured() ? " - F12 releases the mouse" : "");
}

}  // namespace alto::ui
