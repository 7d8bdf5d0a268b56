#include <fmt/core.h>

#include <set>

#include "emulator/ui/kiosk/view/parts.hpp"

namespace alto::kiosk {
namespace {

constexpr std::size_t most_lanes = 10;
constexpr Cycles scroll_step = std::chrono::milliseconds{50};  // So that most frames need no drawing.

struct Job {
    const char* word;
    std::vector<Task> tasks;
};

std::string percentage(double share) {
    return share < 0.001 ? "< 0.1%" : fmt::format("{:.{}f}%", 100 * share, share < 0.0995 ? 1 : 0);
}

void draw_topic(const Painter& painter, const Config& config, const std::string& topic, Box& column) {
    painter.write_down(config.word(topic), {Face::title, 29, colour::text}, column, 40, 2);
    painter.write_down(config.word(topic + "_note"), {Face::text, 18, colour::mist}, column, 76, 12);
}

void draw_shares(const Painter& painter, const Kiosk& kiosk, Box& column) {
    static const std::vector<Job> jobs{
        {"program", {Task::emulator}},
        {"display", {Task::display_word, Task::display_horizontal, Task::display_vertical}},
        {"refresh", {Task::refresh, Task::parity}},
        {"cursor", {Task::cursor}},
        {"ethernet", {Task::ethernet}},
        {"disk", {Task::disk_sector, Task::disk_word}},
    };
    for (const Job& job : jobs) {
        double share = 0;
        for (const Task task : job.tasks) share += kiosk.stage().tasks().share(task);
        Box words = column.cut_top(28);
        painter.label(percentage(share), {Face::strong, 19, colour::text, Align::right}, words.cut_right(76));
        painter.label(kiosk.config().word(job.word), {Face::text, 19, colour::text}, words);
        Box bar = column.cut_top(10);
        painter.fill(bar, colour::groove);
        const ImU32 paint = &job == &jobs.front() ? colour::highlight : colour::signal;
        if (share >= 0.001) painter.fill(bar.cut_left(std::max(bar.width * static_cast<float>(share), 2.0F)), paint);
        column.cut_top(10);
    }
}

// The machine on show comes first.
std::vector<Host> hosts_on_cable(const Stage& stage) {
    std::set<Host> others;
    for (const lab::Seat& seat : stage.session().lab().seats()) {
        if (seat.running()) others.insert(seat.machine().ethernet.host());
    }
    for (const CableMeter::Sighting& packet : stage.cable().sightings()) others.insert(packet.source);
    std::vector<Host> hosts{stage.front().machine().ethernet.host()};
    std::ranges::remove_copy(others, std::back_inserter(hosts), Host{hosts.front()});
    hosts.resize(std::min(hosts.size(), most_lanes));
    return hosts;
}

// Packets leave the machine on the left and drift to the right.
void draw_packets(const Painter& painter, const Stage& stage, Host host, Box lane, ImU32 paint) {
    painter.fill(lane.centred(lane.width, 2), colour::groove);
    const Cycle now = stage.front().now() - stage.front().now().time_since_epoch() % scroll_step;
    float last = -1;
    for (const CableMeter::Sighting& packet : stage.cable().sightings()) {
        if (packet.source != host || packet.start > now) continue;
        const auto age = static_cast<float>(Seconds(now - packet.start) / CableMeter::span);
        const float x = std::round(lane.x + age * (lane.width - 3));
        if (std::exchange(last, x) != x)
            painter.fill(Box{x, lane.y, 3, lane.height}.centred(3, lane.height / 2), paint);
    }
}

void draw_cable(const Painter& painter, const Kiosk& kiosk, Box box) {
    const Stage& stage = kiosk.stage();
    const Config& config = kiosk.config();
    const std::vector<Host> hosts = hosts_on_cable(stage);
    const auto lanes = static_cast<float>(hosts.size());
    const float height = std::min(38.0F, std::floor((box.height - 52) / lanes));
    painter.fill({box.x, box.y, 5, lanes * height}, colour::highlight, 2);
    for (const Host host : hosts) {
        const bool ours = host == hosts.front();
        const ImU32 paint = ours ? colour::highlight : colour::signal;
        Box lane = box.cut_top(height);
        lane.cut_left(5);
        painter.fill(lane.cut_left(12).centred(12, 2), colour::mist);
        const Box alto = lane.cut_left(20).centred(20, std::min(26.0F, height - 3));
        painter.fill(alto, colour::casing, 4);
        painter.fill(alto.inset(3), colour::wall);
        lane.cut_left(10);
        const std::string name = ours ? config.word("this_alto")
                                      : fmt::format("{} {:o}", config.word("other_alto"), static_cast<unsigned>(host));
        painter.label(name, {Face::text, 18, ours ? paint : colour::mist}, lane.cut_left(88));
        draw_packets(painter, stage, host, lane, paint);
    }
    box.cut_top(10);
    Box foot = box.cut_top(42);
    const std::string rate = std::to_string(stage.cable().packets_a_second());
    const TextStyle figure{Face::strong, 30, colour::text};
    painter.label(rate, figure, foot.cut_left(painter.width_of(std::string(rate.size(), '0'), figure) + 10));
    painter.label(config.word("packets"), {Face::text, 19, colour::mist}, foot);
}

}  // namespace

void draw_inside(const Painter& painter, const Kiosk& kiosk, Box box) {
    painter.write_down(kiosk.config().word("inside"), {Face::strong, 20, colour::highlight}, box, 30, 14);
    draw_topic(painter, kiosk.config(), "processor", box);
    draw_shares(painter, kiosk, box);
    box.cut_top(26);
    draw_topic(painter, kiosk.config(), "cable", box);
    draw_cable(painter, kiosk, box);
}

}  // namespace alto::kiosk
