#include <fmt/core.h>

#include "emulator/ui/debugger/desk.hpp"

namespace alto::ui::panels {
namespace {

using debugger::Profile;

class ProfilePanel : public Panel {
public:
    void draw(Desk& desk, Box room) override {
        const Profile& profile = desk.debugger().profile();
        Box bar = cut_bar(room);
        write_next(bar, tint::dim, "Measure the last");
        if (chip(bar, "field", false, "Follow the machine, a field at a time")) desk.issue("profile off");
        for (const std::string span : {"100ms", "1s", "10s"}) {
            if (chip(bar, span)) desk.issue("profile " + span);
        }
        write(bar, tint::dim,
              fmt::format("{} to cycle {}", time_text(profile.until - profile.from),
                          grouped(cycle_number(profile.until))),
              Align::right);

        std::vector<Profile::Entry> tasks;
        std::vector<ImU32> task_colours;
        for (unsigned number = 0; number < task_count; ++number) {
            if (profile.task_cycles[number] == 0) continue;
            tasks.push_back({std::string(debugger::name_of(static_cast<Task>(number))), profile.task_cycles[number]});
            task_colours.push_back(colour_of(static_cast<Task>(number)));
        }
        Box left = room.cut_left(room.width / 2);
        room.cut_left(em(0.5F));
        draw_table("By task", left.cut_top(10.5F * row_height()), profile, tasks,
                   [&](std::size_t row) { return task_colours[row]; });
        draw_table(
            "By microcode label", left, profile, profile.labels,
            [&](std::size_t row) { return colour_of_label(desk, profile.labels[row]); },
            [&](const Profile::Entry& label) { desk.show_microcode(label.place.value()); });
        draw_table(
            "By C function", room, profile, profile.functions,
            [](std::size_t /*row*/) { return colour_of(Task::emulator); },
            [&](const Profile::Entry& function) { show_function(desk, function.name); });
    }

private:
    static ImU32 colour_of_label(const Desk& desk, const Profile::Entry& label) {
        const debugger::MicroPlace place = label.place.value();
        return colour_of(desk.symbols().microcode(place.bank).tasks[place.address]);
    }

    static void show_function(Desk& desk, std::string_view name) {
        const toolchain::debug::Info* program = desk.symbols().program();
        const toolchain::debug::Label* label = program != nullptr ? program->label(name) : nullptr;
        if (label == nullptr) return;
        desk.wanted_nova = word(label->address);
        desk.tiles.show(PanelId::nova);
    }

    static void draw_table(const char* title, Box room, const Profile& profile,
                           const std::vector<Profile::Entry>& entries,
                           const std::function<ImU32(std::size_t)>& colour_of_row,
                           const std::function<void(const Profile::Entry&)>& open = {}) {
        draw_heading(room, title);
        draw_rows(title, room, entries.size(), std::nullopt, [&](std::size_t row, Box line) {
            const Profile::Entry& entry = entries[row];
            if (open && clicked_in(line)) open(entry);
            draw_share(line.cut_right(line.width / 4), colour_of_row(row), profile.share_of(entry.cycles));
            line.cut_right(columns(1));
            write(line.cut_right(columns(9)), tint::dim, grouped(static_cast<std::int64_t>(entry.cycles)),
                  Align::right);
            write(line, colour_of_row(row), entry.name);
        });
    }
};

}  // namespace

std::unique_ptr<Panel> profile_panel() { return std::make_unique<ProfilePanel>(); }

}  // namespace alto::ui::panels
