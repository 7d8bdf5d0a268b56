#include <fmt/core.h>

#include <map>
#include <set>

#include "emulator/ui/debugger/desk.hpp"
#include "emulator/ui/debugger/wrapped_text.hpp"

namespace alto::ui::panels {
namespace {

using debugger::StackFrame;
using debugger::Variable;
using toolchain::debug::Info;

constexpr int source_gutter = 9;

class SourcePanel : public Panel {
public:
    void draw(Desk& desk, Box room) override {
        const Info* program = desk.symbols().program();
        if (program == nullptr || program->files.empty()) {
            return write_paragraph(room,
                                   "This machine's program has no debug information. Programs from \"alto cc\" carry "
                                   "theirs on the pack; for any other, the command is \"symbols FILE\".");
        }
        const std::vector<StackFrame> stack = desk.stopped() ? desk.debugger().call_stack() : std::vector<StackFrame>{};
        const std::size_t chosen = desk.debugger().frame();
        if (desk.has_moved(seen_) || frame_ != chosen) show_frame(stack, chosen);
        file_ = std::min(file_, program->files.size() - 1);

        Box bar = cut_bar(room);
        if (chip(bar, program->files[file_].name + " ▾")) desk.offer(file_menu(*program));
        if (chip(bar, "now", false, "Show the current line")) choose_frame(desk, stack, 0);

        const bool wide = room.width > columns(140);
        Box rest = wide ? room.cut_right(room.width * 0.4F) : room.cut_bottom(room.height * 0.36F);
        wide ? rest.cut_left(em(0.5F)) : rest.cut_top(em(0.3F));
        draw_stack(desk, *program, stack, wide ? rest.cut_top(rest.height / 4) : rest.cut_left(rest.width * 0.42F));
        if (!wide) rest.cut_left(em(0.3F));
        draw_variables(desk, stack, rest);
        draw_source(desk, *program, stack, room);
    }

private:
    struct VariableRow {
        Variable variable;
        std::string path;
        int depth = 0;
    };

    // The console's `print` and `locals` then mean the same call as the panel.
    void choose_frame(Desk& desk, const std::vector<StackFrame>& stack, std::size_t number) {
        if (number == frame_) return show_frame(stack, number);
        desk.issue(fmt::format("frame {}", number));
    }

    void show_frame(const std::vector<StackFrame>& stack, std::size_t number) {
        frame_ = number;
        if (number >= stack.size() || stack[number].line == 0) return;
        file_ = stack[number].file;
        reveal_line_ = stack[number].line;
    }

    Menu file_menu(const Info& program) {
        std::set<int> with_code;
        for (const toolchain::debug::Line& line : program.lines) {
            if (line.line != 0) with_code.insert(line.file);
        }
        Menu menu;
        for (const std::size_t file : with_code) {
            const auto show = [this, file] {
                file_ = file;
                reveal_line_ = 1;
            };
            menu.push_back({.label = program.files.at(file).name, .action = show, .ticked = file == file_});
        }
        return menu;
    }

    std::multimap<unsigned, Word> addresses_by_line(const Info& program) const {
        std::multimap<unsigned, Word> code;
        for (const toolchain::debug::Line& line : program.lines) {
            if (std::cmp_equal(line.file, file_)) code.emplace(line.line, word(line.address));
        }
        return code;
    }

    void draw_source(Desk& desk, const Info& program, const std::vector<StackFrame>& stack, Box room) {
        const toolchain::debug::SourceFile& file = program.files[file_];
        if (file.text.empty()) return write_paragraph(room, "The debug information does not hold this file's text.");
        WrappedText& text = file.name.ends_with(".asm") ? assembly_ : c_text_;
        const bool rewrapped =
            text.update(file.text, columns_in(room.width - ImGui::GetStyle().ScrollbarSize) - source_gutter);
        const std::multimap<unsigned, Word> code = addresses_by_line(program);
        const bool shows_frame = frame_ < stack.size() && std::cmp_equal(stack[frame_].file, file_);
        if (rewrapped && shows_frame && !reveal_line_) reveal_line_ = stack[frame_].line;
        const std::optional<unsigned> wanted = std::exchange(reveal_line_, std::nullopt);
        const auto reveal = wanted ? std::optional(text.first_row_of(*wanted)) : std::nullopt;

        draw_rows("source", room, text.rows().size(), reveal, [&](std::size_t number, Box line) {
            const WrappedText::Row& row = text.rows()[number];
            const bool current = shows_frame && std::cmp_equal(stack[frame_].line, row.line);
            if (current) fill_box(line, blend(tint::current_row, frame_ == 0 ? 1 : 0.5F));
            Box gutter = line.cut_left(columns(source_gutter));
            write_code(line, colour::text, row.code, row.comment);
            if (row.continued) return;

            const auto addresses = code.equal_range(row.line);
            const bool has_code = addresses.first != addresses.second;
            const auto is_here = [&](const debugger::Breakpoint& breakpoint) {
                return breakpoint.kind == debugger::Breakpoint::Kind::nova &&
                       std::any_of(addresses.first, addresses.second,
                                   [&](const auto& entry) { return breakpoint.covers(entry.second); });
            };
            const Box mark = gutter.cut_left(columns(2));
            if (has_code) desk.draw_breakpoint(mark, is_here, fmt::format("nova \"{}:{}\"", file.name, row.line));
            if (has_code && clicked_in(line)) desk.wanted_nova = addresses.first->second;
            write(gutter.cut_left(columns(1)), tint::changed, current ? "▶" : "");
            write(gutter.cut_left(columns(5)), has_code ? colour::quiet : tint::faint, fmt::format("{}", row.line),
                  Align::right);
        });
    }

    void draw_stack(Desk& desk, const Info& program, const std::vector<StackFrame>& stack, Box room) {
        draw_heading(room, desk.stopped() ? "Call stack" : "Call stack, when stopped");
        draw_rows("stack", room, stack.size(), std::nullopt, [&](std::size_t number, Box line) {
            const StackFrame& frame = stack[number];
            if (number == frame_) fill_box(line, blend(colour::accent, 0.5F));
            if (clicked_in(line)) {
                choose_frame(desk, stack, number);
                desk.wanted_nova = frame.pc;
            }
            write_next(line, colour::text, frame.function);
            if (frame.line == 0) return;
            write(line, tint::dim,
                  fmt::format("{}:{}", Path(program.files.at(frame.file).name).filename().string(), frame.line));
        });
    }

    void add_rows(std::vector<VariableRow>& rows, const std::vector<Variable>& variables, const std::string& within,
                  int depth) const {
        for (const Variable& variable : variables) {
            const std::string path = within + '/' + variable.name;
            rows.push_back({variable, path, depth});
            if (variable.parts && opened_.contains(path)) add_rows(rows, variable.parts(), path, depth + 1);
        }
    }

    void draw_variables(Desk& desk, const std::vector<StackFrame>& stack, Box room) {
        draw_heading(room, "Variables");
        std::vector<VariableRow> rows;
        if (frame_ < stack.size()) add_rows(rows, stack[frame_].variables, stack[frame_].function, 0);
        add_rows(rows, {{.name = "globals", .parts = [&desk] { return desk.debugger().globals(); }}}, "", 0);

        draw_rows("variables", room, rows.size(), std::nullopt, [&](std::size_t number, Box line) {
            const VariableRow& row = rows[number];
            const Variable& variable = row.variable;
            const bool open = opened_.contains(row.path);
            if (variable.parts && clicked_in(line) && opened_.erase(row.path) == 0) opened_.insert(row.path);
            const std::optional<Location> place =
                variable.address ? std::optional(desk.in_nova_bank(*variable.address)) : std::nullopt;
            if (place && clicked_in(line, ImGuiMouseButton_Right)) desk.offer_word_menu(*place);
            explain(line, place ? fmt::format("{} at {:o}", variable.type, *variable.address) : variable.type);

            line.cut_left(columns(1.5 * row.depth));
            const Box handle = line.cut_left(columns(1.5));
            if (variable.parts) write(handle, tint::dim, open ? "▾" : "▸");
            write_next(line, tint::link, variable.name);
            write(line, place && desk.changed(*place) ? tint::changed : colour::text, variable.value);
        });
    }

    std::size_t file_ = 0;
    std::size_t frame_ = 0;
    std::optional<unsigned> reveal_line_;
    unsigned seen_ = 0;
    std::set<std::string> opened_;
    WrappedText c_text_{"//"};
    WrappedText assembly_{";"};
};

}  // namespace

std::unique_ptr<Panel> source_panel() { return std::make_unique<SourcePanel>(); }

}  // namespace alto::ui::panels
