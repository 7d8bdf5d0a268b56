#include "emulator/ui/debugger/debugger_window.hpp"

#include <fmt/core.h>

#include "emulator/ui/debugger/command_line.hpp"
#include "emulator/ui/debugger/controls.hpp"
#include "emulator/ui/host_input.hpp"
#include "support/error.hpp"

namespace alto::ui::panels {
namespace {

struct PanelKind {
    std::unique_ptr<Panel> (*make)();
    Shortcut key;
};

// In the order of PanelId.
constexpr std::array<PanelKind, panel_names.size()> panel_kinds{{
    {microcode_panel, SDLK_m},
    {datapath_panel, SDLK_a},
    {tasks_panel, SDLK_t},
    {nova_panel, SDLK_n},
    {source_panel, SDLK_c},
    {memory_panel, SDLK_w},
    {bitmap_panel, SDLK_b},
    {devices_panel, SDLK_v},
    {screen_panel, SDLK_s},
    {raster_panel, SDLK_r},
    {cable_panel, SDLK_e},
    {profile_panel, SDLK_f},
    {breakpoints_panel, SDLK_k},
    {console_panel, SDLK_o},
}};

// At the interface's ordinary size.
constexpr SDL_FPoint largest_usual_window{1800, 1000};

// The panels' font and spacing, for as long as it lasts.
class CompactStyle {
public:
    explicit CompactStyle(const Gui& gui) : saved_(ImGui::GetStyle()) {
        ImGui::PushFont(gui.fixed_font());
        ImGuiStyle& style = ImGui::GetStyle();
        style.WindowPadding = {em(0.6F), em(0.5F)};
        style.FramePadding = {em(0.35F), em(0.2F)};
        style.ItemSpacing = {em(0.6F), em(0.4F)};
        style.ScrollbarSize = em(0.8F);
        style.PopupBorderSize = style.WindowBorderSize = 1;
        style.Colors[ImGuiCol_FrameBg] = ImColor(colour::backdrop);
        style.Colors[ImGuiCol_NavHighlight] = {};
    }
    ~CompactStyle() {
        ImGui::GetStyle() = saved_;
        ImGui::PopFont();
    }
    CompactStyle(const CompactStyle&) = delete;
    CompactStyle& operator=(const CompactStyle&) = delete;

private:
    ImGuiStyle saved_;
};

class DebuggerWindow : public Scene {
public:
    DebuggerWindow(Gui& gui, Console& console, const Settings& settings, Notices& notices, debugger::Debugger& debugger)
        : Scene(gui),
          window_(gui.window()),
          console_(console),
          notices_(notices),
          debugger_(debugger),
          input_(gui, console, settings),
          desk_(gui, input_.mouse(), debugger) {
        for (const PanelKind& kind : panel_kinds) panels_.push_back(kind.make());
    }

private:
    void enter() override {
        read_layout();
        debugger_.select(console_.chosen());
        place_outside_ = window_.place();
        const Size most = window_.largest_size();
        const Size wanted =
            desk_.tiles.arrangement.window.value_or(Size{static_cast<int>(largest_usual_window.x * gui().scale()),
                                                         static_cast<int>(largest_usual_window.y * gui().scale())});
        window_.set_title(title());
        if (!window_.full_screen())
            window_.show({std::min(wanted.width, most.width), std::min(wanted.height, most.height)});
    }

    void close(Leave why) {
        // A search or a profile is somewhere in the past, which is not the moment to report on.
        if (why == Leave::quit && debugger_.state() == debugger::Debugger::State::busy) debugger_.stop();
        input_.let_go();
        desk_.typing = false;
        save_layout();
        if (why == Leave::back && !window_.full_screen()) window_.return_to(place_outside_);
        leave(why);
    }

    // A file that cannot be read is never written over.
    void read_layout() {
        if (std::exchange(layout_read_, true)) return;
        try {
            saved_layout_ = desk_.tiles.arrangement = read_arrangement(arrangement_file());
        } catch (const Error& fault) {
            notices_.complain(fmt::format(
                "{}; until it is mended or deleted, the layout is the usual one and is not kept", fault.what()));
        }
    }

    void save_layout() {
        if (!saved_layout_ || saved_layout_ == desk_.tiles.arrangement) return;
        saved_layout_ = desk_.tiles.arrangement;
        if (!console_.attempt([&] { write_arrangement(arrangement_file(), *saved_layout_); })) saved_layout_.reset();
    }

    bool handle(const SDL_Event& event) override {
        if (event.type == SDL_QUIT) close(Leave::quit);
        if (event.type == SDL_DROPFILE) console_.open_file(event.drop.file);

        // SDL does not report the sizes that the program itself asks for in this way.
        if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_RESIZED && !window_.full_screen())
            desk_.tiles.arrangement.window = window_.size();

        // Or a drag that is over between two frames would not be seen.
        for (int frame = 0; event.type == SDL_MOUSEBUTTONUP && frame < 2; ++frame) build_frame();
        const bool shortcut = event.type == SDL_KEYDOWN && handle_shortcut(event.key);
        return input_.handle(event, shortcut);
    }

    // The function keys are the Alto's while it has the keyboard. Only steps repeat.
    bool handle_shortcut(const SDL_KeyboardEvent& event) {
        const SDL_Keysym& key = event.keysym;
        const bool alt = (key.mod & KMOD_LALT) != 0;
        std::function<void()> action;
        if (!alt && !desk_.typing && (event.repeat == 0 || key.sym != SDLK_F5)) {
            action = find_shortcut(
                step_menu(desk_, (key.mod & KMOD_SHIFT) != 0 ? Direction::backwards : Direction::forwards), key);
        }
        if (!action && event.repeat == 0) action = find_shortcut(window_menus(), key);
        if (action) console_.attempt(action);
        return alt || action;
    }

    void advance(HostClock::time_point deadline) override {
        input_.move_by_gamepad();
        console_.run(deadline);
        if (debugger_.quit_requested()) close(Leave::quit);
    }

    void wait_for_frame(HostClock::time_point due) override { console_.wait_until(due); }

    void refresh() override {
        window_.set_title(title());
        if (!ImGui::IsAnyMouseDown() && HostClock::now() >= next_save_) {
            next_save_ = HostClock::now() + std::chrono::seconds{2};
            save_layout();
        }
    }

    void build_frame() override {
        if (console_.chosen() != debugger_.selected()) console_.choose(debugger_.selected());
        gui().begin_frame();
        desk_.look();
        const std::function<void()> picked = draw_menu_bar();
        const float foot = draw_page(begin_page("debugger", ImGuiWindowFlags_NoNav));
        ImGui::End();
        const std::optional<std::string>& trouble = console_.session().trouble();
        notices_.draw(trouble ? "paused: " + *trouble : "", foot);
        input_.end_frame(!desk_.typing);
        if (picked) console_.attempt(picked);
        console_.attempt([&] { desk_.run_commands(); });
    }

    std::function<void()> draw_menu_bar() {
        if (!ImGui::BeginMainMenuBar()) return nullptr;
        Menu menus = window_menus();
        menus.insert(menus.begin() + 1,
                     {{.label = "Step", .items = [this] { return step_menu(desk_, Direction::forwards); }},
                      {.label = "Back", .items = [this] { return step_menu(desk_, Direction::backwards); }}});
        std::function<void()> picked = draw_menu(menus);
        {
            const float left = ImGui::GetCursorScreenPos().x + em(0.5F);
            const Box bar{left, 0, ImGui::GetWindowWidth() - left, ImGui::GetWindowHeight()};
            const CompactStyle style(gui());
            draw_step_buttons(desk_, bar.centred(bar.width, ImGui::GetFrameHeight()));
        }
        ImGui::EndMainMenuBar();
        return picked;
    }

    // Returns where the command line begins.
    float draw_page(Box page) {
        page.cut_top(static_cast<float>(gui().menu_bar_height()));
        const CompactStyle style(gui());
        Box foot = page.cut_bottom(ImGui::GetFrameHeight() + em(0.3F));
        foot = foot.centred(foot.width, ImGui::GetFrameHeight());
        desk_.tiles.draw(page,
                         [&](PanelId panel, Box room) { panels_[static_cast<std::size_t>(panel)]->draw(desk_, room); });
        if (foot.width > columns(120)) draw_history_bar(desk_, foot.cut_right(columns(72)));
        desk_.draw_popups();
        command_line_.draw(desk_, foot);
        return foot.y;
    }

    Menu window_menus() {
        return {{.label = "Debugger", .items = [this] { return debugger_menu(); }},
                {.label = "View", .items = [this] { return view_menu(); }},
                {.label = "Alto " + host_number(debugger_.seat()) + "###machine",
                 .items = [this] { return machine_menu(); }}};
    }

    Menu debugger_menu() {
        const auto toggle_typing = [this] {
            desk_.typing = !desk_.typing;
            if (desk_.typing) desk_.tiles.show(PanelId::screen);
        };
        return {run_or_stop_item(desk_, SDLK_p),
                {"Type at the Alto", toggle_typing, SDLK_i, desk_.typing},
                {"List the commands",
                 [this] {
                     desk_.issue("help");
                     desk_.tiles.show(PanelId::console);
                 },
                 SDLK_h},
                {},
                {"Close the debugger", [this] { close(Leave::back); }, SDLK_d},
                {"Quit", [this] { close(Leave::quit); }, SDLK_q}};
    }

    Menu view_menu() {
        Tiles& tiles = desk_.tiles;
        Menu menu;
        for (std::size_t number = 0; number < panel_kinds.size(); ++number) {
            const auto panel = static_cast<PanelId>(number);
            menu.push_back({std::string(name_of(panel)), [&tiles, panel] { tiles.show(panel); },
                            panel_kinds[number].key, tiles.shows(panel)});
        }
        menu.insert(menu.end(), {{},
                                 {"Enlarge one panel", [&tiles] { tiles.toggle_enlarged(); }, SDLK_z, tiles.enlarged()},
                                 {"Full screen", [this] { window_.set_full_screen(!window_.full_screen()); }, SDLK_F11,
                                  window_.full_screen()},
                                 {"Restore the usual layout", [&tiles] { tiles.arrangement = Arrangement::usual(); }}});
        return menu;
    }

    Menu machine_menu() {
        const std::vector<lab::Seat>& seats = console_.seats();
        const auto item = [&](std::string label, std::size_t machine, Shortcut key = SDLK_UNKNOWN) {
            return desk_.command_item(std::move(label), "machine " + host_number(seats[machine % seats.size()]), key);
        };
        Menu menu{item("Next", debugger_.selected() + 1, SDLK_RIGHT),
                  item("Previous", debugger_.selected() + seats.size() - 1, SDLK_LEFT),
                  {}};
        for (std::size_t machine = 0; machine < seats.size(); ++machine) {
            menu.push_back(item("Alto " + host_number(seats[machine]), machine));
            menu.back().ticked = machine == debugger_.selected();
        }
        return menu;
    }

    std::string title() const {
        const std::string state =
            desk_.stopped() ? fmt::format("stopped at cycle {}", cycle_number(debugger_.now())) : "running";
        return fmt::format("Debugger - Alto {} - {} - Altissimo", host_number(debugger_.seat()), state);
    }

    Window& window_;
    Console& console_;
    Notices& notices_;
    debugger::Debugger& debugger_;
    HostInput input_;
    Desk desk_;
    std::vector<std::unique_ptr<Panel>> panels_;
    CommandLine command_line_;
    SDL_Rect place_outside_{};
    bool layout_read_ = false;
    std::optional<Arrangement> saved_layout_;  // Nothing if the file must be left alone.
    HostClock::time_point next_save_;
};

}  // namespace
}  // namespace alto::ui::panels

namespace alto::ui {

std::unique_ptr<Scene> make_debugger_window(Gui& gui, Console& console, const Settings& settings, Notices& notices,
                                            debugger::Debugger& debugger) {
    return std::make_unique<panels::DebuggerWindow>(gui, console, settings, notices, debugger);
}

}  // namespace alto::ui
