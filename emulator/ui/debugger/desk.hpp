#pragma once

#include <memory>
#include <utility>

#include "emulator/debugger/debugger.hpp"
#include "emulator/debugger/symbols.hpp"
#include "emulator/ui/debugger/tiles.hpp"
#include "emulator/ui/menu.hpp"

namespace alto::ui {
class HostMouse;
}

namespace alto::ui::panels {

// The processor as the panels show it. While the machines run it is sampled slowly enough to be read.
struct Glance {
    Cycle now;
    std::size_t machine = 0;
    Processor cpu;
    MemoryReference reference;
    Cycles reference_age{};
    TaskSet awake;
    debugger::CycleRecord cycle;
    Word nova_pc = 0;
};

// What the panels share. They can only look at the debugger: whatever they want done is a command, issued here.
class Desk {
public:
    Desk(Gui& on, HostMouse& host_mouse, debugger::Debugger& debugger)
        : gui(on), mouse(host_mouse), debugger_(debugger) {}

    // Around the panels in each frame. Commands wait for the end, as they would spoil the views that are being drawn.
    void look();
    void draw_popups();
    void run_commands();

    const debugger::Debugger& debugger() const { return debugger_; }
    const Machine& machine() const { return debugger_.machine(); }
    const debugger::Symbols& symbols() const { return debugger_.symbols(); }
    bool stopped() const { return debugger_.state() == debugger::Debugger::State::stopped; }
    const std::vector<debugger::Breakpoint>& breakpoints() const { return breakpoints_; }
    const Glance& glance() const { return glance_; }

    // True once after each stop in a new place, for a panel that follows the machine. `seen` is its own.
    bool has_moved(unsigned& seen) const { return stopped() && std::exchange(seen, stops_) != stops_; }

    // Since the stop before this one.
    bool changed(debugger::Register which) const;
    bool changed(Location place) const;

    // An address as the emulator task would use it.
    Location in_nova_bank(Word address) const;

    // The program's name for a word, if it has one.
    std::string label(Location place) const;

    void issue(std::string command) { commands_.push_back(std::move(command)); }
    MenuItem command_item(std::string label, std::string command, Shortcut shortcut = SDLK_UNKNOWN);

    // These open by the pointer. What is typed finishes the command.
    void offer(Menu menu);
    static constexpr int short_answer = 12, long_answer = 56;
    void ask(std::string command, std::string suggestion, int width = short_answer);
    void offer_word_menu(Location place);
    void ask_for_word(Location place);

    // The mark of the breakpoints there, which a click deletes. With none, a click issues `break PLACE`.
    void draw_breakpoint(Box box, const std::function<bool(const debugger::Breakpoint&)>& is_here,
                         std::string_view place);

    // These bring a panel into view, which takes the wish.
    void show_word(Location place);
    void show_microcode(debugger::MicroPlace place);

    Gui& gui;
    HostMouse& mouse;
    Tiles tiles;
    bool typing = false;  // The keyboard and mouse are the Alto's.
    Location chosen_word{};
    std::optional<Location> wanted_word;
    std::optional<Location> wanted_bitmap;
    std::optional<Word> wanted_nova;
    std::optional<debugger::MicroPlace> wanted_microcode;

private:
    struct Stop {
        Glance glance;
        std::vector<Word> memory;
    };

    debugger::Debugger& debugger_;
    std::vector<debugger::Breakpoint> breakpoints_;
    Glance glance_;
    double glanced_at_ = -1;
    Stop this_stop_;
    Stop last_stop_;
    unsigned stops_ = 0;
    std::vector<std::string> commands_;

    const char* popup_to_open_ = nullptr;
    Menu menu_;
    std::string question_;
    std::string answer_;
    int answer_width_ = short_answer;
};

// As commands take them.
std::string place_text(Location place);
std::string place_text(debugger::MicroPlace place);

class Panel {
public:
    Panel() = default;
    virtual ~Panel() = default;
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;

    virtual void draw(Desk& desk, Box room) = 0;
};

// Each is in the file of its name.
std::unique_ptr<Panel> microcode_panel();
std::unique_ptr<Panel> datapath_panel();
std::unique_ptr<Panel> tasks_panel();
std::unique_ptr<Panel> nova_panel();
std::unique_ptr<Panel> source_panel();
std::unique_ptr<Panel> memory_panel();
std::unique_ptr<Panel> bitmap_panel();
std::unique_ptr<Panel> devices_panel();
std::unique_ptr<Panel> screen_panel();
std::unique_ptr<Panel> raster_panel();
std::unique_ptr<Panel> cable_panel();
std::unique_ptr<Panel> profile_panel();
std::unique_ptr<Panel> breakpoints_panel();
std::unique_ptr<Panel> console_panel();

}  // namespace alto::ui::panels
