#include <fmt/core.h>

#include "emulator/debugger/decoders/microword.hpp"
#include "emulator/debugger/decoders/wiring.hpp"
#include "emulator/ui/debugger/registers.hpp"
#include "support/text.hpp"

namespace alto::ui::panels {
namespace {

using debugger::CycleRecord;
using debugger::Register;

std::string six_digits(Word value) { return fmt::format("{:06o}", value); }

// One cycle, laid out on a grid of 490 by 262, which is pixels at the usual size.
class Diagram {
public:
    static constexpr SDL_FPoint grid{490, 262};

    Diagram(const Desk& desk, Box room, float zoom)
        : desk_(desk),
          cycle_(desk.glance().cycle),
          uses_(cycle_.instruction, cycle_.task, desk.machine().control_store.constants(), desk.glance().cpu.ir),
          room_(room),
          zoom_(zoom),
          lit_(colour_of(cycle_.task)),
          wire_(blend(lit_, cycle_.stall > Cycles{} ? 0.6F : 1)) {}

    void draw() const {
        draw_wires(false);
        draw_wires(true);
        draw_sources();
        draw_bus();
        draw_arithmetic();
        draw_memory();
        draw_next();
    }

private:
    struct Line {
        std::string text;
        ImU32 colour = colour::text;
    };

    ImVec2 at(float x, float y) const {
        return {room_.x + std::round(x * room_.width / grid.x), room_.y + std::round(y * room_.height / grid.y)};
    }
    Box between(float left, float top, float right, float bottom) const {
        const ImVec2 from = at(left, top);
        const ImVec2 to = at(right, bottom);
        return {from.x, from.y, to.x - from.x, to.y - from.y};
    }

    const CycleRecord::Load* load_in(Register first, Register last) const {
        const auto found = std::ranges::find_if(
            cycle_.loads, [&](const CycleRecord::Load& load) { return load.target >= first && load.target <= last; });
        return found == cycle_.loads.end() ? nullptr : &*found;
    }
    const CycleRecord::Load* load_of(Register which) const { return load_in(which, which); }
    const CycleRecord::Load* r_load() const { return load_in(Register{0}, Register{mu::first_s_register - 1}); }
    const CycleRecord::Load* s_load() const {
        return load_in(Register{mu::first_s_register + 1}, Register{mu::register_count - 1});
    }

    // Along the grid from point to point, with an arrowhead at the last.
    void draw_wire(std::initializer_list<ImVec2> points, ImU32 colour, float thickness) const {
        const float head = em(0.45F) + thickness / 2;
        for (const ImVec2* point = points.begin(); point + 1 != points.end(); ++point) {
            const ImVec2 from = at(point[0].x, point[0].y);
            ImVec2 to = at(point[1].x, point[1].y);
            if (point + 2 == points.end()) {
                const float length = std::max(std::abs(to.x - from.x) + std::abs(to.y - from.y), 1.0F);
                const ImVec2 step{(to.x - from.x) / length * head, (to.y - from.y) / length * head};
                const ImVec2 tip = std::exchange(to, {std::round(to.x - step.x), std::round(to.y - step.y)});
                ImGui::GetWindowDrawList()->AddTriangleFilled(tip, {to.x + 0.75F * step.y, to.y + 0.75F * step.x},
                                                              {to.x - 0.75F * step.y, to.y - 0.75F * step.x}, colour);
            }
            fill_box(
                Box{std::min(from.x, to.x), std::min(from.y, to.y), std::abs(to.x - from.x), std::abs(to.y - from.y)}
                    .inset(-thickness / 2),
                colour);
        }
    }

    // The lit ones are drawn last, as some share a stretch with others.
    void draw_wires(bool lit) const {
        const auto wire = [&](bool live, std::initializer_list<ImVec2> points) {
            if (live == lit) draw_wire(points, lit ? wire_ : blend(tint::faint, 0.6F), 2 * em(lit ? 0.12F : 0.08F));
        };
        wire(uses_.reads_r, {{66, 46}, {66, 66}});
        wire(uses_.reads_s, {{168, 46}, {168, 66}});
        wire(uses_.constant.has_value(), {{260, 46}, {260, 66}});
        wire(uses_.reads_disp, {{332, 46}, {332, 66}});
        wire(load_of(Register::ir) != nullptr, {{360, 66}, {360, 46}});
        wire(!uses_.device_read.empty(), {{428, 46}, {428, 66}});
        wire(!uses_.device_write.empty(), {{456, 66}, {456, 46}});
        wire(uses_.alu_takes_bus, {{76, 84}, {76, 156}});
        wire(uses_.t_from_bus, {{184, 84}, {184, 98}});
        wire(uses_.alu_takes_t, {{184, 142}, {184, 156}});
        wire(uses_.t_from_alu, {{160, 194}, {160, 203}, {256, 203}, {256, 120}, {228, 120}});
        wire(uses_.starts_memory, {{160, 194}, {160, 203}, {256, 203}, {256, 146}, {280, 146}});
        wire(cycle_.instruction.loads_l(), {{160, 194}, {160, 218}});
        wire(uses_.shifter, {{120, 240}, {100, 240}});
        wire(uses_.loads_r, {{18, 240}, {4, 240}, {4, 23}, {18, 23}});
        wire(uses_.reads_memory, {{370, 104}, {370, 84}});
        wire(uses_.stores, {{400, 84}, {400, 104}});
    }

    void letter(Box box, ImU32 colour, std::string_view text) const {
        if (zoom_ == 1) return write(box, colour, text, Align::centre);
        desk_.gui.lettering().draw_in_middle(text, {Face::fixed, em(0.85F * zoom_), colour, Align::centre, 1}, box);
    }

    void draw_lines(Box box, std::initializer_list<Line> lines) const {
        box = box.centred(box.width - 4, em(zoom_) * static_cast<float>(lines.size()));
        for (const Line& line : lines) letter(box.cut_top(em(zoom_)), line.colour, line.text);
    }

    void draw_part(Box box, bool live, std::initializer_list<Line> lines) const {
        fill_box(box, live ? blend(lit_, 0.16F) : blend(colour::panel, 0.6F));
        outline_box(box, live ? lit_ : tint::faint, 1);
        draw_lines(box, lines);
    }

    Line title(std::string text, bool live) const { return {std::move(text), live ? lit_ : tint::dim}; }

    // What a register holds, and below that what it latches at the end of the cycle.
    void draw_latch(Box box, std::string name, bool read, std::optional<Word> value,
                    const CycleRecord::Load* load) const {
        const bool live = read || load != nullptr;
        if (load != nullptr) value = load->before;
        const Line held{value ? six_digits(*value) : "", read ? colour::text : tint::dim};
        const Line latched{load != nullptr ? "← " + six_digits(load->after) + "  " : "", tint::changed};
        if (!value) return draw_part(box, live, {title(std::move(name), live)});
        if (load == nullptr) return draw_part(box, live, {title(std::move(name), live), held});
        draw_part(box, live, {title(std::move(name), live), held, latched});
    }

    void draw_file(Box box, std::string idle_name, bool read, const CycleRecord::Load* load) const {
        if (!read && load == nullptr) return draw_latch(box, std::move(idle_name), false, std::nullopt, nullptr);
        const Register used = load != nullptr ? load->target : static_cast<Register>(uses_.named_register.value_or(0));
        draw_latch(box, desk_.symbols().name(used, cycle_.place.bank), read,
                   debugger::read_register(desk_.glance().cpu, used), load);
    }

    void draw_sources() const {
        draw_file(between(18, 0, 114, 46), "R registers", uses_.reads_r, r_load());
        draw_file(between(122, 0, 214, 46), "S, M", uses_.reads_s, s_load());
        const bool mask = uses_.constant && !cycle_.instruction.uses_constant();
        draw_latch(between(222, 0, 298, 46), mask ? "Mask" : "Constant", uses_.constant.has_value(), uses_.constant,
                   nullptr);
        draw_latch(between(306, 0, 386, 46), uses_.reads_disp ? "IR: DISP" : "IR", uses_.reads_disp,
                   desk_.glance().cpu.ir, load_of(Register::ir));

        const Box device = between(394, 0, 490, 46);
        const std::string names = fmt::format("{} {}", uses_.device_write, uses_.device_read);
        if (names.size() == 1) return draw_part(device, false, {title("Devices", false)});
        draw_part(device, true, {title("Device", true), {std::string(trim(names))}});
    }

    void draw_bus() const {
        const Box bar = between(18, 66, 490, 84);
        fill_box(bar, uses_.bus ? wire_ : blend(tint::faint, 0.6F));
        std::string text = "BUS " + six_digits(cycle_.bus);
        const char* joint = " from ";
        for (const std::string& source : cycle_.bus_sources) {
            if (uses_.bus) text += std::exchange(joint, " AND ") + source.substr(source.starts_with('_') ? 1 : 0);
        }
        letter(bar, uses_.bus ? colour::ink : tint::dim, text);
    }

    void draw_arithmetic() const {
        draw_latch(between(140, 98, 228, 142), "T", uses_.alu_takes_t, cycle_.t, load_of(Register::t));

        const std::array corners{at(40, 156), at(220, 156), at(198, 194), at(62, 194)};
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddConvexPolyFilled(corners.data(), corners.size(), uses_.alu ? lit_ : tint::faint);
        std::array inner = corners;
        for (std::size_t number = 0; number < inner.size(); ++number) {
            inner[number].x += (number == 0 || number == 3 ? 1.0F : -1.0F) * (number < 2 ? 2.0F : 1.0F);
            inner[number].y += number < 2 ? 1.0F : -1.0F;
        }
        list.AddConvexPolyFilled(inner.data(), inner.size(),
                                 uses_.alu ? blend(lit_, 0.16F) : blend(colour::panel, 0.6F));
        const Box alu = between(56, 156, 204, 194);
        if (uses_.alu) {
            draw_lines(alu, {title(fmt::format("ALU: {}", debugger::alu_name(cycle_.instruction.aluf())), true),
                             {six_digits(cycle_.alu) + (cycle_.alu_carry ? ", carry" : "")}});
        } else {
            draw_lines(alu, {title("ALU", false)});
        }

        draw_latch(between(120, 218, 200, 262), load_of(Register::m) != nullptr ? "L and M" : "L", uses_.shifter,
                   cycle_.l, load_of(Register::l));
        const Box shifter = between(18, 218, 100, 262);
        if (!uses_.shifter) return draw_part(shifter, false, {title("Shifter", false)});
        draw_part(shifter, true,
                  {title("Shifter", true),
                   {cycle_.shifter_function.empty() ? "no shift" : cycle_.shifter_function, lit_},
                   {six_digits(cycle_.shifter)}});
    }

    Line memory_action() const {
        const auto left = cycle_.stall.count();
        if (left > 0) return {fmt::format("STALLED: {} cycle{} to wait", left, left == 1 ? "" : "s"), tint::trouble};
        if (uses_.starts_memory) return {"starts a reference", lit_};
        if (uses_.stores) return {"MD ← " + six_digits(cycle_.memory.value), tint::changed};
        if (uses_.reads_memory) return {"MD " + six_digits(cycle_.memory.value)};
        return {};
    }

    void draw_memory() const {
        const Glance& glance = desk_.glance();
        const bool live = uses_.starts_memory || uses_.stores || uses_.reads_memory;
        const Box whole = between(280, 104, 490, 204);
        draw_part(whole, live, {});
        if (cycle_.stall > Cycles{}) outline_box(whole, tint::trouble, em(0.15F));
        const Location place = live ? cycle_.memory.place : glance.reference.place;
        const std::string address = fmt::format("{}:{:06o}", bank_of(place), address_of(place));
        draw_lines(between(280, 108, 490, 156),
                   {title("Memory", live),
                    uses_.starts_memory ? Line{"MAR ← " + address, tint::changed}
                                        : Line{"MAR " + address, live ? colour::text : tint::dim},
                    memory_action()});
        draw_timing();
    }

    // The cycles of a reference, and what each is the first to allow.
    void draw_timing() const {
        const ModelTraits& model = desk_.machine().traits();
        const Cycles length = model.wait_for(MemoryUse::start);
        const Cycles age = uses_.starts_memory && cycle_.stall == Cycles{} ? Cycles{} : desk_.glance().reference_age;
        Box strip = between(288, 162, 482, 200);
        const float width = std::floor(strip.width / static_cast<float>(length.count()));
        for (Cycles step{}; step < length; ++step) {
            Box cell = strip.cut_left(width);
            const Box number = cell.cut_top(cell.height / 2).inset(1);
            const ImU32 now = cycle_.stall > Cycles{} ? tint::trouble : colour_of(cycle_.task);
            fill_box(number, step == age ? now : blend(tint::faint, step < age && age < length ? 1 : 0.4F));
            letter(number, step == age ? colour::ink : tint::dim, fmt::format("{}", step.count() + 1));
            if (step == Cycles{}) letter(cell, tint::dim, "MAR");
            if (step == model.wait_for(MemoryUse::read)) {
                letter(cell, tint::dim, model.alto2_memory ? "read" : "data");
            } else if (step == model.wait_for(MemoryUse::store)) {
                letter(cell, tint::dim, "store");
            }
        }
    }

    void draw_next() const {
        const debugger::Symbols& symbols = desk_.symbols();
        const Word pending = desk_.glance().cpu.context(cycle_.task).modifier;
        const std::string sum = fmt::format("NEXT {:o}{}", cycle_.instruction.next(),
                                            pending != 0 ? fmt::format(" OR {:o} from the last test", pending) : "");
        const bool switches = cycle_.next_task != cycle_.task;
        const Line next{
            fmt::format("→ {}{:o} {}", switches ? fmt::format("{}, ", debugger::name_of(cycle_.next_task)) : "",
                        cycle_.next.address, symbols.label(cycle_.next)),
            colour_of(cycle_.next_task)};
        const Box box = between(220, 218, 490, 262);
        if (uses_.test.empty()) return draw_part(box, false, {{sum, tint::dim}, next});
        draw_part(
            box, false,
            {{sum, tint::dim}, next, {fmt::format("{} gives {:o} for the NEXT after", uses_.test, cycle_.branch)}});
    }

    const Desk& desk_;
    const CycleRecord& cycle_;
    debugger::Wiring uses_;
    Box room_;
    float zoom_;  // Of the text.
    ImU32 lit_;
    ImU32 wire_;
};

class DatapathPanel : public Panel {
public:
    void draw(Desk& desk, Box room) override {
        const CycleRecord& cycle = desk.glance().cycle;
        Box head = room.cut_top(row_height());
        write(head, tint::dim, desk.stopped() ? "about to run" : "a sample", Align::right);
        write_next(head, colour_of(cycle.task), debugger::name_of(cycle.task));
        write_next(head, tint::dim, place_text(cycle.place));
        write_next(head, colour::quiet, desk.symbols().label(cycle.place));
        write(room.cut_top(row_height()), colour::text,
              desk.symbols().disassemble(desk.machine(), cycle.place, cycle.task));
        room.cut_top(em(0.4F));

        // The diagram grows into spare room once the R registers have theirs, and shrinks only to be whole.
        const float natural = em(13) / 169;
        const float by_width = room.width / Diagram::grid.x / natural;
        const float by_height = (room.height - em(0.5F)) / Diagram::grid.y / natural;
        const float registers = (room.width < columns(144) ? 8.0F : 9.0F) * row_height() / Diagram::grid.y / natural;
        float zoom = std::clamp(std::min({by_width, by_height, std::max(by_height - registers, 1.0F)}), 0.6F, 2.0F);
        if (zoom > 0.97F && zoom < 1.2F) zoom = 1;
        const float width = std::clamp(by_width, zoom, 1.25F * zoom) * natural * Diagram::grid.x;
        const Box strip{room.x, room.y, std::max(room.width, width), std::round(zoom * natural * Diagram::grid.y)};
        Diagram(desk, strip.centred(width, strip.height), zoom).draw();
        room.cut_top(strip.height + em(0.5F));
        draw_registers(desk, room);
    }
};

}  // namespace

std::unique_ptr<Panel> datapath_panel() { return std::make_unique<DatapathPanel>(); }

}  // namespace alto::ui::panels
