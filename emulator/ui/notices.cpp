#include "emulator/ui/notices.hpp"

#include <fmt/core.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "emulator/ui/gui.hpp"

namespace alto::ui {
namespace {

constexpr std::size_t most_notices = 3;

double reading_time(const std::string& line) { return 3 + static_cast<double>(line.size()) / 10; }

// Moves `bottom` up past the card. Returns true if it was clicked.
bool draw_notice(std::size_t number, const std::string& text, ImU32 ground, float& bottom) {
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    const float room = ImGui::GetIO().DisplaySize.x;
    const float wrap = std::min(room - em(2), em(40)) - 2 * padding.x;
    const ImVec2 extent = ImGui::CalcTextSize(text.data(), text.data() + text.size(), false, wrap);
    const ImVec2 size{extent.x + 2 * padding.x, extent.y + 2 * padding.y};
    bottom -= size.y + em(0.5);
    ImGui::SetNextWindowPos({std::round((room - size.x) / 2), bottom});
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ground);
    ImGui::Begin(fmt::format("notice {}", number).c_str(), nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    if (!ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup))
        ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
    ImGui::PushTextWrapPos(padding.x + wrap);
    show_text(text);
    ImGui::PopTextWrapPos();
    const bool clicked = ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    ImGui::End();
    ImGui::PopStyleColor();
    return clicked;
}

}  // namespace

void Notices::add(const std::string& line, bool error) {
    echo_(line);
    std::erase_if(shown_, [&](const Notice& notice) { return notice.text == line; });
    if (shown_.size() == most_notices) {
        const auto oldest_plain = std::ranges::find(shown_, false, &Notice::error);
        shown_.erase(oldest_plain == shown_.end() ? shown_.begin() : oldest_plain);
    }
    shown_.push_back({line, error, reading_time(line)});
}

bool Notices::attempt(const std::function<void()>& job) {
    try {
        job();
        return true;
    } catch (const std::exception& failure) {
        complain(failure.what());
        return false;
    }
}

void Notices::draw(const std::string& standing, float bottom) {
    std::erase_if(shown_, [&](const Notice& notice) { return notice.text == standing; });
    if (!standing.empty()) draw_notice(most_notices, standing, colour::alarm, bottom);
    for (std::size_t number = shown_.size(); number-- > 0;) {
        Notice& notice = shown_[number];
        if (!notice.error) notice.seconds_left -= ImGui::GetIO().DeltaTime;
        const bool dismissed = notice.error
                                   ? draw_notice(number, notice.text + "\n(Click to dismiss.)", colour::alarm, bottom)
                                   : draw_notice(number, notice.text, colour::accent, bottom);
        if (dismissed) notice.seconds_left = 0;
    }
    std::erase_if(shown_, [](const Notice& notice) { return notice.seconds_left <= 0; });
}

}  // namespace alto::ui
