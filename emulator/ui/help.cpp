#include "emulator/ui/help.hpp"

#include <fmt/format.h>

#include "emulator/ui/gui.hpp"
#include "emulator/ui/key_panel.hpp"

namespace alto::ui {
namespace {

void section(std::string_view heading, std::string_view text) {
    show_in_colour(colour::highlight, heading);
    show_wrapped(text);
    ImGui::Spacing();
}

template <typename Control>
void show_bindings(const char* id, const std::map<Control, Chord>& bindings, const auto& name_of_control) {
    if (!ImGui::BeginTable(id, 2, ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX)) return;
    for (const auto& [control, chord] : bindings) {
        std::vector<std::string> names;
        for (const Key key : chord) names.push_back(describe(key));
        ImGui::TableNextColumn();
        show_text(name_of_control(control));
        ImGui::TableNextColumn();
        show_text(names.empty() ? "nothing" : fmt::format("{}", fmt::join(names, " + ")));
    }
    ImGui::EndTable();
    ImGui::Spacing();
}

}  // namespace

void draw_help(const Settings& settings, bool& open) {
    if (!begin_dialog("Help", {em(36), em(44)}, open)) return;
    ImGui::BeginChild("text", {0, -ImGui::GetFrameHeightWithSpacing()}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
    section("Starting",
            "An Alto runs the software on its disk pack. Open one from the File menu, or drop it on the window, and it "
            "boots. At the prompt of Xerox's Executive, type ? to list the files, or a program's name and Return.");
    section("Launcher", "F10 shows the games, your packs and recent files, and joins a network.");
    section("Debugger", "Alt+D looks inside the machine, and goes back in time. The same key returns.");
    section("Mouse",
            "The Alto's pointer follows yours. Its manuals call the left, middle and right buttons red, yellow and "
            "blue. For a program that wants motion without end, F12 captures the mouse, and F12 releases it.");
    section("Several machines",
            "Keys and mouse go to the one in the blue frame. Click another to use it. Each is known by its Ethernet "
            "address, in octal.");
    section("Keyboard",
            "Type as you usually do: _ is the Alto's ← and ^ is its ↑. The window's shortcuts use the left Alt key, "
            "which the Alto lacks. All its keys are in Input > Alto keyboard, and the odd ones are also here:");
    show_bindings("keys", settings.keys, SDL_GetScancodeName);
    section("Gamepad", "The left stick moves the mouse.");
    show_bindings("gamepad", settings.gamepad, SDL_GameControllerGetStringForButton);
    section("Changing keys",
            "Write a file like the one below as settings.toml in ~/.config/altissimo, or name it with --settings.\n\n"
            "[keys]\nCapsLock = \"CTRL\"\nUp = \"W\"\n\n[gamepad]\na = \"Space\"");
    ImGui::EndChild();
    ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - em(5.5));
    if (ImGui::Button("Close", {em(5.5), 0})) open = false;
    end_dialog(open);
}

}  // namespace alto::ui
