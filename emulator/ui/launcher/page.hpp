#pragma once

#include <functional>
#include <string>
#include <vector>

#include "emulator/ui/widgets.hpp"

namespace alto::ui {

struct Choice {
    std::string label;
    std::function<void()> action;
    Emphasis emphasis = Emphasis::plain;
};

// One frame of a launcher's page: a fixed head, then rows that flow downwards and scroll by wheel, arrows or dragging.
// The action of what was pressed is done when the page ends, so that it may change whatever is being drawn.
class Page {
public:
    struct Head {
        std::string_view title;
        std::string_view subtitle;
        std::vector<Choice> choices;
        bool wide = false;
    };

    // A page that has `just_opened` starts at the top, with the keyboard on its first row.
    Page(Gui& gui, const Head& head, bool just_opened);
    void end();

    // The length that all else is measured in.
    float unit() const { return unit_; }

    void heading(std::string_view text);
    void paragraph(std::string_view text, ImU32 colour = colour::quiet);
    void choices(const std::vector<Choice>& choices);

    void field(std::string_view label, std::string& text, const char* hint, ImGuiInputTextFlags flags = 0);

    // Return has been pressed in a field.
    bool entered() const { return entered_; }

    // As many cells in each row as fit. `draw` is called for those in view or next to it, and returns their action if
    // they were pressed.
    struct Grid {
        std::size_t count = 0;
        float narrowest = 0;
        std::function<float(float)> height_for_width;
    };
    void grid(const Grid& grid, const std::function<std::function<void()>(std::size_t, Box)>& draw);

private:
    float width_of(const Choice& choice) const;
    void draw_choice(const Choice& choice, Box box);
    void draw_head(const Head& head, Box& room);
    Box next_row(float height);
    void offer_focus();

    Gui& gui_;
    float unit_;
    Box rest_;
    int grids_ = 0;
    bool entered_ = false;
    bool wants_focus_ = false;
    std::function<void()> action_;
};

}  // namespace alto::ui
