#include <fmt/core.h>

#include "emulator/ui/debugger/desk.hpp"

namespace alto::ui::panels {
namespace {

class BreakpointsPanel : public Panel {
public:
    void draw(Desk& desk, Box room) override {
        const std::vector<debugger::Breakpoint>& all = desk.breakpoints();
        if (all.empty()) {
            return write_paragraph(
                room,
                "There are no breakpoints. Click in the margin of any code, or right-click a word, a "
                "register or a task. \"help break\" tells of packets, conditions, counts and logs.");
        }
        draw_rows("breakpoints", room, all.size(), std::nullopt, [&](std::size_t row, Box line) {
            const debugger::Breakpoint& breakpoint = all[row];
            const Box mark = line.cut_left(columns(3));
            write(mark, breakpoint.log_only ? tint::link : tint::trouble, breakpoint.enabled ? "●" : "○",
                  Align::centre);
            explain(mark, breakpoint.enabled ? "Disable it" : "Enable it");
            if (clicked_in(mark))
                desk.issue(fmt::format("{} {}", breakpoint.enabled ? "disable" : "enable", breakpoint.id));

            Box button = line.cut_right(columns(8));
            button = button.centred(button.width, button.height - 2);
            if (chip(button, "delete")) desk.issue(fmt::format("delete {}", breakpoint.id));
            write(line.cut_right(columns(15)), tint::dim, fmt::format("hits: {} ", breakpoint.hits), Align::right);
            write_next(line, tint::dim, fmt::format("{:2}", breakpoint.id));
            write(line, breakpoint.enabled ? colour::text : tint::dim, breakpoint.text);
        });
    }
};

}  // namespace

std::unique_ptr<Panel> breakpoints_panel() { return std::make_unique<BreakpointsPanel>(); }

}  // namespace alto::ui::panels
