#pragma once

#include "emulator/ui/debugger/desk.hpp"

namespace alto::ui::panels {

// The line at the foot of the window. It has the keyboard whenever nothing else does.
class CommandLine {
public:
    void draw(Desk& desk, Box box);

private:
    void edit(const Desk& desk, ImGuiInputTextCallbackData& field);
    std::string complete(const Desk& desk, const std::string& line);
    std::string recall(const Desk& desk, const std::string& line, bool older);
    void draw_choices(Box line) const;

    std::string text_;
    std::string draft_;     // What was being typed before the history was called up.
    std::size_t back_ = 0;  // How far into the history the line is.
    std::vector<std::string> choices_;
    bool regaining_focus_ = false;
};

}  // namespace alto::ui::panels
