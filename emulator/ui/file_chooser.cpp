#include "emulator/ui/file_chooser.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "emulator/ui/gui.hpp"

namespace alto::ui {
namespace {

const char* verb_for(FileRequest::Kind kind) {
    if (kind == FileRequest::Kind::open) return "Open";
    return kind == FileRequest::Kind::save ? "Save" : "Create";
}

// Goes on with the line, where the last two buttons start.
ImVec2 align_two_buttons() {
    const ImVec2 size{em(5.5), 0};
    ImGui::SameLine(ImGui::GetContentRegionMax().x - 2 * size.x - ImGui::GetStyle().ItemSpacing.x);
    return size;
}

}  // namespace

void FileChooser::ask(FileRequest request) {
    request_ = std::move(request);
    open_ = true;
    to_replace_.clear();
    name_ = request_.suggestion.empty() ? "" : unused_name(folder_, request_.suggestion);
    enter(folder_);
}

void FileChooser::enter(const Path& folder) {
    folder_ = folder;
    listing_ = list_folder(folder_, list_everything_ ? std::vector<std::string>{} : request_.endings);
    complaint_ = listing_.problem;
    entry_to_show_ = 0;
    name_wants_focus_ = true;
}

void FileChooser::submit() {
    name_wants_focus_ = true;
    if (name_.empty()) return;
    std::error_code absent;
    Path path = typed_path(folder_, name_);
    if (std::filesystem::is_directory(path, absent)) {
        name_.clear();
        return enter(path);
    }
    const bool opening = request_.kind == FileRequest::Kind::open;
    if (!has_ending(path, request_.endings) && !(opening && std::filesystem::exists(path, absent)))
        path += request_.endings.front();
    const bool taken = std::filesystem::exists(std::filesystem::symlink_status(path, absent));
    if (!std::filesystem::is_directory(path.parent_path(), absent)) {
        complaint_ = "There is no such folder.";
    } else if (opening && !taken) {
        complaint_ = "There is no such file.";
    } else if (taken && request_.kind == FileRequest::Kind::create) {
        complaint_ = "That name is taken; choose another.";
    } else if (taken && !opening) {
        to_replace_ = path;
    } else {
        answer_ = path;
    }
}

// Up and Down put a neighbour from the list in the box.
void FileChooser::step_through_entries(ImGuiInputTextCallbackData& name_box) {
    const std::vector<FolderEntry>& entries = listing_.entries;
    if (entries.empty()) return;
    const std::size_t count = entries.size();
    const auto from = static_cast<std::size_t>(std::ranges::find(entries, name_, &FolderEntry::name) - entries.begin());
    const std::size_t next = from + 1 < count ? from + 1 : 0;
    const std::size_t to = name_box.EventKey == ImGuiKey_DownArrow ? next : (from + count - 1) % count;
    name_box.DeleteChars(0, name_box.BufTextLen);
    name_box.InsertChars(0, entries[to].name.c_str());
    name_box.SelectAll();
    entry_to_show_ = to;
}

void FileChooser::draw() {
    if (!begin_dialog(request_.title.c_str(), {em(36), em(to_replace_.empty() ? 28 : 8)}, open_)) return;
    if (to_replace_.empty()) {
        draw_places();
        draw_entries();
        draw_name_and_buttons();
    } else {
        draw_question();
    }
    open_ = open_ && answer_.empty();
    end_dialog(open_);
    if (answer_.empty()) return;
    folder_ = answer_.parent_path();
    request_.chosen(std::exchange(answer_, {}));
}

void FileChooser::draw_places() {
    if (ImGui::Button("↑ Up")) enter(folder_.parent_path());
    ImGui::SameLine();
    if (ImGui::Button("Home")) enter(typed_path(folder_, "~"));
    ImGui::SameLine();
    show_wrapped(folder_.string());
}

void FileChooser::draw_entries() {
    const float below = 2 * ImGui::GetFrameHeightWithSpacing() + ImGui::GetTextLineHeightWithSpacing();
    ImGui::BeginChild("entries", {0, -below}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
    if (const std::optional<std::size_t> entry = std::exchange(entry_to_show_, std::nullopt)) {
        const float top = static_cast<float>(*entry) * ImGui::GetTextLineHeightWithSpacing();
        ImGui::SetScrollY(std::max(top - ImGui::GetWindowHeight() / 2, 0.0F));
    }
    std::optional<FolderEntry> clicked;
    ImGuiListClipper visible;
    visible.Begin(static_cast<int>(listing_.entries.size()));
    while (visible.Step()) {
        for (int number = visible.DisplayStart; number < visible.DisplayEnd; ++number) {
            const FolderEntry& entry = listing_.entries[number];
            ImGui::PushID(number);
            const float left = ImGui::GetCursorPosX();
            if (ImGui::Selectable("##entry", entry.name == name_,
                                  ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups)) {
                clicked = entry;
            }
            ImGui::SameLine(left);
            ImGui::PushStyleColor(ImGuiCol_Text, entry.folder ? colour::highlight : ImGui::GetColorU32(ImGuiCol_Text));
            show_text(entry.folder ? entry.name + "/" : entry.name);
            ImGui::PopStyleColor();
            ImGui::PopID();
        }
    }
    if (listing_.entries.empty()) ImGui::TextDisabled("No files of this kind here.");
    ImGui::EndChild();

    if (!clicked) return;
    const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    if (clicked->folder && (twice || clicked->name == name_)) {
        name_ = request_.suggestion.empty() ? "" : unused_name(folder_ / clicked->name, request_.suggestion);
        return enter(folder_ / clicked->name);
    }
    name_ = clicked->name;
    name_wants_focus_ = true;
    if (twice) submit();
}

void FileChooser::draw_name_and_buttons() {
    ImGui::AlignTextToFramePadding();
    show_text("Name");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!ImGui::IsAnyMouseDown() && std::exchange(name_wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    constexpr ImGuiInputTextFlags flags =
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_CallbackHistory;
    const auto on_arrow = [](ImGuiInputTextCallbackData* box) {
        static_cast<FileChooser*>(box->UserData)->step_through_entries(*box);
        return 0;
    };
    if (ImGui::InputTextWithHint("##name", "or type a path", &name_, flags, on_arrow, this)) submit();
    if (ImGui::IsItemEdited() && !name_wants_focus_) complaint_.clear();
    show_in_colour(colour::highlight, complaint_);

    if (ImGui::Checkbox("Show all files", &list_everything_)) enter(folder_);
    const ImVec2 size = align_two_buttons();
    if (ImGui::Button("Cancel", size)) open_ = false;
    ImGui::SameLine();
    ImGui::PushStyleColor(ImGuiCol_Button, colour::accent);
    if (ImGui::Button(verb_for(request_.kind), size)) submit();
    ImGui::PopStyleColor();
}

void FileChooser::draw_question() {
    show_wrapped(fmt::format("{} is there already. Replace it?", to_replace_.filename().string()));
    ImGui::SetCursorPosY(ImGui::GetContentRegionMax().y - ImGui::GetFrameHeight());
    ImGui::Dummy({0, ImGui::GetFrameHeight()});
    const ImVec2 size = align_two_buttons();
    if (ImGui::Button("Keep it", size)) to_replace_.clear();
    ImGui::SameLine();
    ImGui::PushStyleColor(ImGuiCol_Button, colour::alarm);
    if (ImGui::Button("Replace", size)) answer_ = to_replace_;
    ImGui::PopStyleColor();
}

}  // namespace alto::ui
