#pragma once

#include "emulator/ui/debugger/arrangement.hpp"
#include "emulator/ui/debugger/drawing.hpp"

namespace alto::ui::panels {

// Draws an arrangement, and lets the user change it: pick and drag tabs, drag the gaps, and enlarge one pane.
class Tiles {
public:
    using DrawPanel = std::function<void(PanelId, Box)>;

    void draw(Box room, const DrawPanel& draw_panel);

    // Brings the panel into view.
    void show(PanelId panel);
    bool shows(PanelId panel);

    // Has the pane that was last picked fill the window, or puts it back.
    void toggle_enlarged() { enlarged_ = !enlarged_; }
    bool enlarged() const { return enlarged_; }

    Arrangement arrangement = Arrangement::usual();

private:
    struct Move {
        PanelId panel;
        Arrangement::Side side;
        PanelId neighbour;
    };

    void draw_pane(const Arrangement::Pane& pane, Box box, const DrawPanel& draw_panel);
    void draw_tabs(const Arrangement::Pane& pane, Box strip);
    void offer_drop(const Arrangement::Pane& pane, Box box);

    PanelId picked_ = PanelId::microcode;
    bool enlarged_ = false;
    std::optional<PanelId> dragged_;
    std::optional<Move> move_;  // Waits until the panes have been drawn.
};

}  // namespace alto::ui::panels
