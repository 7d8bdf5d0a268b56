#include <fmt/core.h>

#include <map>

#include "emulator/debugger/decoders/microword.hpp"
#include "emulator/debugger/decoders/wiring.hpp"
#include "emulator/ui/debugger/desk.hpp"
#include "emulator/ui/debugger/wrapped_text.hpp"

namespace alto::ui::panels {
namespace {

using debugger::MicroPlace;

// Before the text: a breakpoint, an arrow, the address and the count.
constexpr int microcode_gutter = 14;

std::string short_count(std::uint64_t count) {
    if (count < 10'000) return fmt::format("{}", count);
    return count < 1'000'000 ? fmt::format("{}k", count / 1000) : fmt::format("{}M", count / 1'000'000);
}

std::string file_name(const mu::SourceFile& file) { return Path(file.name).filename(); }

class MicrocodePanel : public Panel {
public:
    void draw(Desk& desk, Box room) override {
        if (desk.has_moved(seen_)) go_to(desk, desk.glance().cycle.place);
        if (const auto wanted = std::exchange(desk.wanted_microcode, std::nullopt)) go_to(desk, *wanted);
        if (!started_) go_to(desk, desk.glance().cycle.place);
        if (file_ && *file_ >= source_map(desk).files.size()) file_.reset();

        draw_bar(desk, cut_bar(room));
        draw_fields(desk, room.cut_bottom(2 * row_height() + em(0.6F)));
        if (desk.stopped()) draw_next(desk, room.cut_bottom(row_height() + em(0.2F)));
        room.cut_bottom(em(0.2F));
        hottest_ = std::ranges::max(counts(desk));
        file_ ? draw_source(desk, room) : draw_words(desk, room);
    }

private:
    const debugger::BankSymbols& bank(const Desk& desk) const { return desk.symbols().microcode(chosen_.bank); }
    const mu::SourceMap& source_map(const Desk& desk) const { return bank(desk).assembly.map; }
    const std::array<std::uint64_t, bank_words>& counts(const Desk& desk) const {
        return desk.debugger().profile().executions[static_cast<unsigned>(chosen_.bank)];
    }

    static bool is_current(const Desk& desk, MicroPlace place) {
        return desk.stopped() && place == desk.glance().cycle.place;
    }
    Task task_at(const Desk& desk, MicroPlace place) const {
        return is_current(desk, place) ? desk.glance().cycle.task : bank(desk).tasks[place.address];
    }

    void go_to(const Desk& desk, MicroPlace place) {
        chosen_ = place;
        const auto lines = prefers_words_ ? std::nullopt : desk.symbols().source_of(desk.machine(), place);
        file_ = lines ? std::optional(lines->file) : std::nullopt;
        reveal_ = started_ = true;
    }

    void draw_bar(Desk& desk, Box bar) {
        for (unsigned number = 0; number < bank_count; ++number) {
            const auto which = static_cast<Bank>(number);
            if (debugger::is_fitted(which, desk.machine()) &&
                chip(bar, debugger::name_of(which), which == chosen_.bank))
                go_to(desk, {which, 0});
        }
        bar.cut_left(columns(1));
        const std::vector<mu::SourceFile>& files = source_map(desk).files;
        if (chip(bar, (file_ ? file_name(files[*file_]) : "disassembly") + " ▾")) desk.offer(file_menu(desk));
        if (chip(bar, "now", false, "Show the current microinstruction")) go_to(desk, desk.glance().cycle.place);
        const debugger::Profile& profile = desk.debugger().profile();
        write(bar, tint::dim, "counts over " + time_text(profile.until - profile.from), Align::right);
    }

    Menu file_menu(Desk& desk) {
        const auto show_words = [this, &desk] {
            prefers_words_ = true;
            go_to(desk, chosen_);
        };
        Menu menu{{.label = "disassembly", .action = show_words, .ticked = !file_}};
        unsigned number = 0;
        for (const mu::SourceFile& file : source_map(desk).files) {
            const auto show_file = [this, number] {
                prefers_words_ = false;
                file_ = number;
                reveal_ = true;
            };
            menu.push_back({.label = file_name(file), .action = show_file, .ticked = file_ == number++});
        }
        const std::string bank_name(debugger::name_of(chosen_.bank));
        menu.push_back({});
        menu.push_back({"Take symbols from a source or MB file…",
                        [&desk, bank_name] { desk.ask("symbols", "FILE " + bank_name, Desk::long_answer); }});
        menu.push_back({"Assemble a file into the machine…",
                        [&desk, bank_name] { desk.ask("load", "FILE " + bank_name, Desk::long_answer); }});
        return menu;
    }

    void draw_source(Desk& desk, Box room) {
        const mu::SourceMap& map = source_map(desk);
        reveal_ |= text_.update(map.files[*file_].text,
                                columns_in(room.width - ImGui::GetStyle().ScrollbarSize) - microcode_gutter);
        std::map<unsigned, MicroAddress> ending_on;
        for (MicroAddress address = 0; address < bank_words; ++address) {
            if (map.lines[address] && map.lines[address]->file == file_) ending_on[map.lines[address]->last] = address;
        }
        std::optional<std::size_t> reveal;
        if (const auto& lines = map.lines[chosen_.address]; std::exchange(reveal_, false))
            reveal = lines && lines->file == file_ ? text_.first_row_of(lines->first) : 0;

        draw_rows("source", room, text_.rows().size(), reveal, [&](std::size_t number, Box line) {
            const WrappedText::Row& row = text_.rows()[number];
            const auto found = ending_on.lower_bound(row.line);
            if (found == ending_on.end() || map.lines[found->second]->first > row.line) {
                line.cut_left(columns(microcode_gutter));
                return write_code(line, colour::quiet, row.code, row.comment);
            }
            const MicroPlace place{chosen_.bank, found->second};
            const bool first = !row.continued && map.lines[place.address]->first == row.line;
            draw_gutter(desk, line, place, first);
            if (desk.symbols().source_of(desk.machine(), place)) {
                write_code(line, colour_of(task_at(desk, place)), row.code, row.comment);
            } else if (first) {
                write_code(line, tint::changed, listing_of(desk, place), "  changed");
            }
        });
    }

    // With a column for labels, if the bank has any.
    static std::string listing_of(const Desk& desk, MicroPlace place, Task task, std::string_view label) {
        const std::string text = desk.symbols().disassemble(desk.machine(), place, task);
        const bool labelled = !desk.symbols().microcode(place.bank).assembly.program.symbols.empty();
        return labelled ? fmt::format("{:15} {}", label, text) : text;
    }

    std::string listing_of(const Desk& desk, MicroPlace place) const {
        const std::vector<std::string> labels = bank(desk).assembly.program.labels_at(place.address);
        return listing_of(desk, place, task_at(desk, place), labels.empty() ? "" : labels.front() + ':');
    }

    void draw_words(Desk& desk, Box room) {
        const auto reveal = std::exchange(reveal_, false) ? std::optional<std::size_t>(chosen_.address) : std::nullopt;
        draw_rows("words", room, bank_words, reveal, [&](std::size_t number, Box line) {
            const MicroPlace place{chosen_.bank, static_cast<MicroAddress>(number)};
            draw_gutter(desk, line, place, true);
            write(line, colour_of(task_at(desk, place)), listing_of(desk, place));
        });
    }

    // Lights the row, takes its clicks, and cuts the gutter off it.
    void draw_gutter(Desk& desk, Box& line, MicroPlace place, bool first) {
        const bool next = desk.stopped() && place == desk.glance().cycle.next;
        if (place == chosen_) fill_box(line, colour::panel);
        if (next) fill_box(line, blend(tint::current_row, 0.4F));
        if (is_current(desk, place)) fill_box(line, tint::current_row);
        Box gutter = line.cut_left(columns(microcode_gutter));
        if (clicked_in(line)) chosen_ = place;
        if (clicked_in(line, ImGuiMouseButton_Right)) offer_menu(desk, place);
        if (!first) return;

        const auto is_here = [&](const debugger::Breakpoint& breakpoint) {
            return breakpoint.kind == debugger::Breakpoint::Kind::micro && !breakpoint.any_bank &&
                   breakpoint.bank == place.bank && breakpoint.covers(place.address);
        };
        desk.draw_breakpoint(gutter.cut_left(columns(1.6)), is_here, "micro " + place_text(place));
        const Box arrow = gutter.cut_left(columns(1.4));
        if (next || is_current(desk, place)) write(arrow, tint::changed, is_current(desk, place) ? "▶" : "▷");
        write(gutter.cut_left(columns(4)), tint::dim, fmt::format("{:o}", place.address), Align::right);

        const std::uint64_t count = counts(desk)[place.address];
        if (count == 0) return;
        const Box heat = gutter.centred(columns(5), gutter.height - 2);
        fill_box(heat, blend(tint::trouble,
                             0.08F + 0.5F * std::sqrt(static_cast<float>(count) / static_cast<float>(hottest_))));
        write(heat, colour::text, short_count(count), Align::right);
        explain(heat, "Executions: " + grouped(static_cast<std::int64_t>(count)));
    }

    // It is seldom near in the source.
    static void draw_next(Desk& desk, Box line) {
        const debugger::CycleRecord& cycle = desk.glance().cycle;
        line.cut_top(em(0.2F));
        fill_box(line, blend(tint::current_row, 0.4F));
        if (clicked_in(line)) desk.show_microcode(cycle.next);
        line.cut_left(columns(1.6));
        write(line.cut_left(columns(1.4)), tint::changed, "▷");
        write(line.cut_left(columns(4)), tint::dim, fmt::format("{:o}", cycle.next.address), Align::right);
        write(line.cut_left(columns(7)), tint::dim, "next", Align::centre);
        write(line, colour_of(cycle.next_task),
              listing_of(desk, cycle.next, cycle.next_task, desk.symbols().label(cycle.next)));
    }

    void offer_menu(Desk& desk, MicroPlace place) {
        chosen_ = place;
        const MicroPlace next{place.bank, desk.machine().control_store.bank(place.bank)[place.address].next()};
        const std::string text = desk.symbols().disassemble(desk.machine(), place, task_at(desk, place));
        desk.offer({desk.command_item("Break here", "break micro " + place_text(place)),
                    {"Show its NEXT", [&desk, next] { desk.show_microcode(next); }},
                    {"Change it…",
                     [&desk, place, text] { desk.ask("patch " + place_text(place), text, Desk::long_answer); }}});
    }

    void draw_fields(Desk& desk, Box box) const {
        constexpr std::array<float, 8> weights{12, 14, 8, 10, 11, 5, 5, 15};
        const ControlStore& store = desk.machine().control_store;
        const Microinstruction word = store.bank(chosen_.bank)[chosen_.address];
        const Task task = task_at(desk, chosen_);
        auto fields = debugger::describe_fields(word, task, store.constants());
        const Word ir = desk.glance().cpu.ir;
        if (const auto named = debugger::Wiring(word, task, store.constants(), ir).named_register)
            fields.front().meaning = desk.symbols().name(static_cast<debugger::Register>(*named), chosen_.bank);
        fields.back().meaning = desk.symbols().label(MicroPlace{chosen_.bank, word.next()});

        const float unit = box.width / 80;
        for (std::size_t number = 0; number < fields.size(); ++number) {
            const debugger::MicroField& field = fields[number];
            Box cell = box.cut_left(unit * weights[number]).inset(1);
            fill_box(cell, colour::panel);
            explain(cell, fmt::format("A field of {}, which is {:011o}", place_text(chosen_), word.logical));
            cell = cell.inset(em(0.2F));
            write(cell.cut_top(row_height()), tint::dim, fmt::format("{} {:o}", field.name, field.value),
                  Align::centre);
            write(cell, colour_of(task), field.meaning, Align::centre);
        }
    }

    MicroPlace chosen_;
    std::optional<unsigned> file_;  // Or else the disassembly.
    bool prefers_words_ = false;
    bool reveal_ = false;
    bool started_ = false;
    unsigned seen_ = 0;
    std::uint64_t hottest_ = 0;
    WrappedText text_{";"};
};

}  // namespace

std::unique_ptr<Panel> microcode_panel() { return std::make_unique<MicrocodePanel>(); }

}  // namespace alto::ui::panels
