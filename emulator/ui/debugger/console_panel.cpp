#include "emulator/ui/debugger/desk.hpp"
#include "emulator/ui/debugger/wrapped_text.hpp"

namespace alto::ui::panels {
namespace {

using debugger::ConsoleLine;

class ConsolePanel : public Panel {
public:
    void draw(Desk& desk, Box room) override {
        const std::deque<ConsoleLine>& lines = desk.debugger().console();
        if (desk.debugger().command_history().empty()) {
            write_paragraph(room.cut_bottom(4 * row_height()),
                            "What you type goes to the line below: \"help\" lists the commands, and Tab completes "
                            "one. F5 runs and stops. Every button is a command too, and shows here.");
        }
        if (lines.empty()) return;
        std::string text;
        for (const ConsoleLine& line : lines) (text += line.text) += '\n';
        text.pop_back();
        const bool news = text_.update(text, columns_in(room.width - ImGui::GetStyle().ScrollbarSize));

        const std::vector<WrappedText::Row>& rows = text_.rows();
        draw_rows("lines", room, rows.size(), news ? std::optional(rows.size()) : std::nullopt,
                  [&](std::size_t number, Box line) {
                      const WrappedText::Row& row = rows[number];
                      const ConsoleLine::Kind kind = lines[std::min<std::size_t>(row.line, lines.size()) - 1].kind;
                      const ImU32 unless_error = kind == ConsoleLine::Kind::command ? tint::link : colour::text;
                      write(line, kind == ConsoleLine::Kind::error ? tint::trouble : unless_error,
                            row.code + row.comment);
                      if (clicked_in(line, ImGuiMouseButton_Right)) offer_copy(desk, text);
                  });
    }

private:
    static void offer_copy(Desk& desk, const std::string& text) {
        desk.offer({{"Copy it all", [text] { ImGui::SetClipboardText(text.c_str()); }}});
    }

    WrappedText text_{""};
};

}  // namespace

std::unique_ptr<Panel> console_panel() { return std::make_unique<ConsolePanel>(); }

}  // namespace alto::ui::panels
