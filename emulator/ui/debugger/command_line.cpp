#include "emulator/ui/debugger/command_line.hpp"

#include <imgui_stdlib.h>

#include "support/text.hpp"

namespace alto::ui::panels {

void CommandLine::draw(Desk& desk, Box box) {
    write(box.cut_left(columns(2)), tint::link, ">", Align::centre);
    if (desk.typing) return write(box, tint::changed, "The Alto has the keyboard. Alt+I takes it back.");

    const bool popup = ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
    if (!popup && !ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) {
        ImGui::SetKeyboardFocusHere();
        regaining_focus_ = true;
    }
    std::function<void(ImGuiInputTextCallbackData&)> on_event = [&](auto& field) { edit(desk, field); };
    const auto callback = [](ImGuiInputTextCallbackData* field) {
        (*static_cast<decltype(on_event)*>(field->UserData))(*field);
        return 0;
    };
    ImGui::SetCursorScreenPos(box.corner());
    ImGui::SetNextItemWidth(std::max(box.width, 1.0F));
    constexpr ImGuiInputTextFlags flags = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackAlways |
                                          ImGuiInputTextFlags_CallbackCompletion | ImGuiInputTextFlags_CallbackHistory |
                                          ImGuiInputTextFlags_CallbackEdit;
    const bool entered =
        ImGui::InputTextWithHint("##command", "a command, or help", &text_, flags, callback, &on_event);
    if (!ImGui::IsItemActive()) choices_.clear();
    draw_choices(box);
    if (!entered) return;

    back_ = 0;
    const std::string command = std::exchange(text_, {});
    if (!trim(command).empty()) desk.issue(command);
    if (!desk.tiles.enlarged()) desk.tiles.show(PanelId::console);
}

void CommandLine::edit(const Desk& desk, ImGuiInputTextCallbackData& field) {
    const std::string line(field.Buf, field.BufTextLen);
    std::string wanted = line;
    if (field.EventFlag == ImGuiInputTextFlags_CallbackCompletion) {
        wanted = complete(desk, line);
    } else if (field.EventFlag == ImGuiInputTextFlags_CallbackHistory) {
        wanted = recall(desk, line, field.EventKey == ImGuiKey_UpArrow);
    } else if (field.EventFlag == ImGuiInputTextFlags_CallbackEdit) {
        choices_.clear();
    }
    if (wanted != line) {
        field.DeleteChars(0, field.BufTextLen);
        field.InsertChars(0, wanted.c_str());
    }

    // ImGui selects all of a field that is given the focus, and the next key would wipe it.
    if (std::exchange(regaining_focus_, false))
        field.SelectionStart = field.SelectionEnd = field.CursorPos = field.BufTextLen;
}

// As far as all the completions agree.
std::string CommandLine::complete(const Desk& desk, const std::string& line) {
    const std::vector<std::string> lines = desk.debugger().completions(line);
    choices_.clear();
    if (lines.empty()) return line;
    std::string common = lines.front();
    if (lines.size() == 1) return common.ends_with(' ') || common.ends_with('/') ? common : common + ' ';
    for (const std::string& whole : lines) {
        common.erase(std::ranges::mismatch(common, whole).in1, common.end());
        choices_.emplace_back(split(trim(whole), ' ').back());
    }
    return common.size() >= line.size() ? common : line;
}

std::string CommandLine::recall(const Desk& desk, const std::string& line, bool older) {
    const std::vector<std::string>& history = desk.debugger().command_history();
    if (back_ == 0) draft_ = line;
    if (older) ++back_;
    if (!older && back_ > 0) --back_;
    back_ = std::min(back_, history.size());
    return back_ == 0 ? draft_ : history[history.size() - back_];
}

void CommandLine::draw_choices(Box line) const {
    constexpr std::size_t most = 60;
    if (choices_.empty()) return;
    std::string text;
    for (std::size_t number = 0; number < std::min(choices_.size(), most); ++number) text += choices_[number] + "  ";
    if (choices_.size() > most) text += "…";
    ImGui::SetNextWindowPos(line.corner(), ImGuiCond_Always, {0, 1});
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(line.width);
    show_text(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

}  // namespace alto::ui::panels
