#include <fmt/core.h>

#include "emulator/ui/debugger/desk.hpp"

namespace alto::ui::panels {
namespace {

class TasksPanel : public Panel {
public:
    void draw(Desk& desk, Box room) override {
        Box head = room.cut_top(row_height());
        explain(head, "The awake task with the highest number gets the processor at the next TASK.");
        write(head.cut_right(share_width(room)), tint::dim, "share", Align::right);
        write(head, tint::dim, "● awake  ▶ running     address");

        // The most urgent is at the top.
        draw_rows("tasks", room, task_count, std::nullopt,
                  [&](std::size_t row, Box line) { draw_task(desk, static_cast<Task>(task_count - 1 - row), line); });
    }

private:
    static float share_width(Box room) { return std::clamp(room.width - columns(48), columns(6), columns(24)); }

    static void draw_task(Desk& desk, Task task, Box line) {
        const Glance& glance = desk.glance();
        const TaskContext& context = glance.cpu.context(task);
        const debugger::MicroPlace place{context.bank, context.mpc};
        const std::string_view name = debugger::name_of(task);
        const std::string label = desk.symbols().label(place);
        const bool running = task == glance.cpu.task;
        const bool awake = task == Task::emulator || glance.awake.has(task);
        if (running && desk.stopped()) fill_box(line, tint::current_row);
        explain(line, label);
        if (clicked_in(line)) desk.show_microcode(place);
        if (clicked_in(line, ImGuiMouseButton_Right))
            desk.offer({desk.command_item("Break when it starts", fmt::format("break task {:o}", number_of(task)))});

        const debugger::Profile& profile = desk.debugger().last_field().profile;
        draw_share(line.cut_right(share_width(line)), colour_of(task),
                   profile.share_of(profile.task_cycles[number_of(task)]));

        const ImU32 colour = name.empty() ? tint::faint : colour_of(task);
        const char* asleep_or_awake = awake ? "●" : "○";
        write(line.cut_left(columns(1.5)), awake || running ? colour : tint::faint, running ? "▶" : asleep_or_awake);
        write(line.cut_left(columns(2.5)), name.empty() ? tint::faint : tint::dim,
              fmt::format("{:2o}", number_of(task)));
        write(line.cut_left(columns(18.7)), colour, name.empty() ? "not fitted" : name);
        write(line.cut_left(columns(10)), name.empty() ? tint::faint : colour::quiet, place_text(place));
        if (line.width >= columns(8) && !name.empty()) write(line, tint::dim, label);
    }
};

}  // namespace

std::unique_ptr<Panel> tasks_panel() { return std::make_unique<TasksPanel>(); }

}  // namespace alto::ui::panels
