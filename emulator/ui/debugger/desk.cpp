#include "emulator/ui/debugger/desk.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include "emulator/debugger/instant.hpp"

namespace alto::ui::panels {
namespace {

constexpr double seconds_between_glances = 0.25;
constexpr const char* menu_popup = "menu";
constexpr const char* question_popup = "question";

}  // namespace

void Desk::look() {
    breakpoints_ = debugger_.breakpoints();
    if (!stopped() && glanced_at_ >= 0 && ImGui::GetTime() < glanced_at_ + seconds_between_glances) return;
    glanced_at_ = ImGui::GetTime();
    const Machine& alto = machine();
    glance_ = {.now = debugger_.now(),
               .machine = debugger_.selected(),
               .cpu = alto.cpu,
               .reference = alto.reference,
               .reference_age = alto.now - alto.reference.started,
               .awake = alto.wakeups(alto.now),
               .cycle = debugger_.cycle(),
               .nova_pc = debugger_.nova_pc()};

    const Glance& known = this_stop_.glance;
    const bool same_machine = stops_ != 0 && known.machine == glance_.machine;
    if (!stopped() || (same_machine && known.now == glance_.now)) return;
    const auto& words = alto.memory.cells().words;
    last_stop_ = std::exchange(this_stop_, {glance_, {words.begin(), words.end()}});
    if (!same_machine) last_stop_ = this_stop_;
    ++stops_;
}

bool Desk::changed(debugger::Register which) const {
    return stopped() && stops_ != 0 &&
           debugger::read_register(glance_.cpu, which) != debugger::read_register(last_stop_.glance.cpu, which);
}

bool Desk::changed(Location place) const {
    return stopped() && stops_ != 0 &&
           machine().memory.read(place) != last_stop_.memory[static_cast<std::size_t>(place)];
}

Location Desk::in_nova_bank(Word address) const { return debugger::emulator_location(machine(), address); }

std::string Desk::label(Location place) const {
    return place == in_nova_bank(address_of(place)) ? symbols().label(address_of(place)) : "";
}

void Desk::run_commands() {
    for (const std::string& command : std::exchange(commands_, {})) {
        if (!debugger_.execute(command) && !tiles.enlarged()) tiles.show(PanelId::console);
    }
}

MenuItem Desk::command_item(std::string label, std::string command, Shortcut shortcut) {
    return {std::move(label), [this, command = std::move(command)] { issue(command); }, shortcut};
}

void Desk::offer(Menu menu) {
    menu_ = std::move(menu);
    popup_to_open_ = menu_popup;
}

void Desk::ask(std::string command, std::string suggestion, int width) {
    answer_width_ = width;
    question_ = std::move(command);
    answer_ = std::move(suggestion);
    popup_to_open_ = question_popup;
}

void Desk::ask_for_word(Location place) {
    chosen_word = place;
    ask("poke " + place_text(place), fmt::format("{:o}", machine().peek(place)));
}

void Desk::offer_word_menu(Location place) {
    chosen_word = place;
    const std::string name = place_text(place);
    const auto as_bitmap = [this, place] {
        wanted_bitmap = place;
        tiles.show(PanelId::bitmap);
    };
    offer({{fmt::format("Word {} holds {:06o}", name, machine().peek(place))},
           command_item("Go back to its last write", "reverse write " + name),
           command_item("Break when it is written", "break write " + name),
           command_item("Break when it is read", "break read " + name),
           command_item("Log its writes", "break write " + name + " log"),
           {},
           {"Show it in memory", [this, place] { show_word(place); }},
           {"Show it in a bitmap", as_bitmap},
           {"Change it…", [this, place] { ask_for_word(place); }}});
}

void Desk::draw_popups() {
    const auto open_wanted = [&] {
        if (popup_to_open_ != nullptr) ImGui::OpenPopup(std::exchange(popup_to_open_, nullptr));
    };
    open_wanted();
    std::function<void()> picked;
    if (ImGui::BeginPopup(menu_popup)) {
        picked = draw_menu(menu_);
        ImGui::EndPopup();
    }
    if (picked) picked();
    open_wanted();  // At once, or the command line would take the keyboard in between.

    if (!ImGui::BeginPopup(question_popup)) return;
    ImGui::AlignTextToFramePadding();
    show_text(question_);
    ImGui::SameLine();
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(columns(answer_width_));
    const bool answered = ImGui::InputText("##answer", &answer_,
                                           ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    if (answered) issue(question_ + ' ' + answer_);
    if (answered || ImGui::IsKeyPressed(SDL_SCANCODE_ESCAPE, false)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

void Desk::draw_breakpoint(Box box, const std::function<bool(const debugger::Breakpoint&)>& is_here,
                           std::string_view place) {
    bool any = false;
    for (const debugger::Breakpoint& breakpoint : breakpoints_) {
        if (!breakpoint.watches(debugger_.selected()) || !is_here(breakpoint)) continue;
        any = true;
        write(box, breakpoint.log_only ? tint::link : tint::trouble, breakpoint.enabled ? "●" : "○", Align::centre);
        if (clicked_in(box)) issue(fmt::format("delete {}", breakpoint.id));
    }
    if (any) return;
    if (pointer_in(box)) write(box, tint::faint, "●", Align::centre);
    if (clicked_in(box)) issue(fmt::format("break {}", place));
}

void Desk::show_word(Location place) {
    wanted_word = chosen_word = place;
    tiles.show(PanelId::memory);
}

void Desk::show_microcode(debugger::MicroPlace place) {
    wanted_microcode = place;
    tiles.show(PanelId::microcode);
}

std::string place_text(Location place) { return fmt::format("{}:{:o}", bank_of(place), address_of(place)); }

std::string place_text(debugger::MicroPlace place) {
    return fmt::format("{}:{:o}", debugger::name_of(place.bank), place.address);
}

}  // namespace alto::ui::panels
