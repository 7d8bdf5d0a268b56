#include <fmt/core.h>

#include "emulator/debugger/decoders/packets.hpp"
#include "emulator/ui/console.hpp"
#include "emulator/ui/debugger/description_view.hpp"

namespace alto::ui::panels {
namespace {

using debugger::CableEvents;
using lab::CableEvent;

constexpr Cycles shortest_span{147};
constexpr Cycles least_fitted = 16 * shortest_span;
constexpr Cycles longest_span = std::chrono::seconds{5};
constexpr Cycles least_listed = std::chrono::seconds{1};

ImU32 colour_of_event(CableEvent::Kind kind) {
    if (kind == CableEvent::Kind::frame) return colour_of(Task::ethernet);
    return kind == CableEvent::Kind::collision ? tint::trouble : tint::changed;
}

std::string summary_of(const CableEvent& event) {
    if (event.kind == CableEvent::Kind::frame) return debugger::summarise_packet(event.packet);
    const std::string length = time_text(event.until - event.from);
    return event.kind == CableEvent::Kind::collision ? "collision after " + length : "deferred for " + length;
}

std::string station_name(const Desk& desk, std::optional<std::size_t> machine) {
    return machine ? host_number(desk.debugger().session().lab().seats().at(*machine)) : "net";
}

bool same_event(const CableEvent& one, const CableEvent& other) {
    return one.kind == other.kind && one.machine == other.machine && one.from == other.from;
}

// A lane for each station against time, over a list of the same events and the one that is chosen, decoded.
class CablePanel : public Panel {
public:
    void draw(Desk& desk, Box room) override {
        const Cycle now = desk.debugger().now();
        const bool moved = desk.has_moved(seen_);
        if (moved || !desk.stopped()) end_.reset();
        const Cycle first = std::min(now - least_listed, end(desk) - span_);
        const CableEvents events = desk.debugger().cable_events(std::max(first, now - 2 * longest_span), now);
        if (moved) follow(events, now);

        draw_bar(desk, cut_bar(room));
        const std::size_t lanes = desk.debugger().session().lab().seats().size() + 1;
        if (chosen_ && chosen_->machine >= lanes - 1) chosen_.reset();  // A smaller lab has been loaded.
        const float wanted = row_height() + em(2) * static_cast<float>(lanes);
        draw_timeline(desk, room.cut_top(std::min(wanted, room.height * 0.55F)), events, lanes);
        room.cut_top(em(0.4F));

        draw_list(desk, room.cut_left(room.width * 0.5F), events);
        room.cut_left(em(0.3F));
        if (chosen_) draw_description(desk, "packet", room, describe(desk, *chosen_));
    }

private:
    // Time's place along the lanes.
    struct Scale {
        Box box;
        Cycle end;
        Cycles span;

        float x_of(Cycle moment) const {
            const double back = std::clamp(Seconds(end - moment) / Seconds(span), 0.0, 1.0);
            return std::round(box.end().x - static_cast<float>(back) * box.width);
        }
        Cycles time_in(float pixels) const { return std::chrono::round<Cycles>(Seconds(span) * pixels / box.width); }
    };

    // A little room is left after the present, so that its mark shows.
    Cycle end(const Desk& desk) const { return end_.value_or(desk.debugger().now() + span_ / 40); }

    // A stop just after something on the cable was probably for its sake.
    void follow(const CableEvents& events, Cycle now) {
        chosen_ = events.empty() ? std::nullopt : std::optional(events.back().get());
        reveal_ = true;
        if (chosen_ && now - chosen_->until < line_time) fit(*chosen_);
    }

    void fit(const CableEvent& event) { span_ = std::max<Cycles>(4 * (event.until - event.from), least_fitted); }

    void zoom(double factor, Cycle about, const Desk& desk) {
        const Cycles span = std::clamp(std::chrono::round<Cycles>(span_ * factor), shortest_span, longest_span);
        end_ = about + (end(desk) - about) * span.count() / span_.count();
        span_ = span;
    }

    // A view that follows the present goes on doing so.
    void zoom_about_middle(double factor, const Desk& desk) {
        const bool following = !end_;
        zoom(factor, end(desk) - span_ / 2, desk);
        if (following) end_.reset();
    }

    void draw_bar(Desk& desk, Box bar) {
        if (chip(bar, "-", false, "Zoom out; the wheel does too")) zoom_about_middle(2, desk);
        write(bar.cut_left(columns(9)), colour::text, time_text(span_), Align::centre);
        if (chip(bar, "+", false, "Zoom in; the wheel does too")) zoom_about_middle(0.5, desk);
        if (chip(bar, "now", false, "Show the present")) end_.reset();
        bar.cut_left(columns(2));
        write_next(bar, colour_of_event(CableEvent::Kind::frame), "■ frame ");
        write_next(bar, colour_of_event(CableEvent::Kind::deferral), "▬ deferral ");
        write_next(bar, colour_of_event(CableEvent::Kind::collision), "■ collision");
    }

    // With digits enough to tell it from its neighbours.
    static std::string mark_text(Seconds ago, double step) {
        if (ago == Seconds{}) return "now";
        if (ago.count() < 100 * step) return time_text(-ago);
        return fmt::format("{:.{}f} ms", -1e3 * ago.count(),
                           std::max(static_cast<int>(std::ceil(-3.01 - std::log10(step))), 0));
    }

    // Marks at round times before the present.
    static void draw_axis(const Scale& scale, Box labels, Cycle now) {
        const double least = Seconds(scale.time_in(columns(13))).count();
        double step = std::pow(10, std::floor(std::log10(std::max(least, 1e-6))));
        for (const double factor : {2.0, 2.5, 2.0}) step *= step < least ? factor : 1;
        const double nearest = std::max(Seconds(now - scale.end).count(), 0.0);
        for (auto number = static_cast<std::int64_t>(std::ceil(nearest / step));; ++number) {
            const Seconds ago{static_cast<double>(number) * step};
            const Cycle moment = now - std::chrono::round<Cycles>(ago);
            if (moment < scale.end - scale.span) break;
            const float x = scale.x_of(moment);
            fill_box({x, labels.y, 1, labels.height + scale.box.height},
                     number == 0 ? colour::text : blend(tint::faint, 0.6F));
            const Box label{x - columns(12.5), labels.y, columns(12), labels.height};
            if (label.x >= labels.x) write(label, tint::dim, mark_text(ago, step), Align::right);
        }
    }

    static void draw_lanes(Desk& desk, Box names, Box box, std::size_t lanes) {
        const float height = box.height / static_cast<float>(lanes);
        const auto every = static_cast<std::size_t>(std::ceil(em(1) / height));
        for (std::size_t lane = 0; lane < lanes; lane += every) {
            const Box name{names.x, std::round(box.y + height * static_cast<float>(lane)), names.width - columns(0.5),
                           std::round(height * static_cast<float>(every)) - 1};
            const bool gateway = lane + 1 == lanes;
            const bool selected = lane == desk.debugger().selected();
            fill_box({box.x, name.y, box.width, std::min(name.height, box.end().y - name.y)},
                     blend(colour::panel, 0.6F));
            if (name.end().y > box.end().y + 1) break;
            if (selected) fill_box(name, colour::accent);
            const std::string text = station_name(desk, gateway ? std::nullopt : std::optional(lane));
            write(name, selected ? colour::text : colour::quiet, text, Align::centre);
            explain(name, gateway ? "Bridges and the server" : "Select this machine");
            if (!gateway && clicked_in(name)) desk.issue("machine " + text);
        }
    }

    // Returns the one under the pointer. Those that would only cover the same pixels again are left out.
    const CableEvent* draw_events(const Scale& scale, const CableEvents& events, std::size_t lanes) const {
        const Box box = scale.box;
        const float height = box.height / static_cast<float>(lanes);
        std::vector<std::array<float, 3>> drawn_to(lanes);
        float shaded_to = 0;
        const CableEvent* pointed = nullptr;
        for (const CableEvent& event : events) {
            if (event.until < scale.end - span_ || event.from > scale.end) continue;
            const std::size_t number = event.machine.value_or(lanes - 1);
            const float left = scale.x_of(event.from);
            const float right = std::max(scale.x_of(event.until), left + 2);
            const Box lane{left, std::round(box.y + height * static_cast<float>(number)), right - left,
                           std::round(height) - 1};
            const bool waits = event.kind == CableEvent::Kind::deferral;
            const Box bar = lane.centred(lane.width, std::max(lane.height * (waits ? 0.25F : 0.76F), 2.0F));
            if (chosen_ && same_event(event, *chosen_)) outline_box(bar.inset(-2), colour::text, 1);
            if (std::exchange(drawn_to[number][static_cast<std::size_t>(event.kind)], right) >= right) continue;

            // Everyone hears what anyone sends.
            if (!waits && right > shaded_to) {
                const float from = std::max(left, std::exchange(shaded_to, right));
                fill_box({from, box.y, right - from, box.height},
                         (colour_of_event(event.kind) & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 26));
            }
            fill_box(bar, colour_of_event(event.kind));
            if (bar.width > columns(8) && bar.height >= em(1)) write(bar.inset(2), colour::ink, summary_of(event));
            if (pointer_in(lane.centred(lane.width + 4, lane.height))) pointed = &event;
        }
        return pointed;
    }

    void draw_timeline(Desk& desk, Box box, const CableEvents& events, std::size_t lanes) {
        const Box labels = box.cut_top(row_height());
        const Box names = box.cut_left(columns(4.5));
        if (box.width < em(1) || box.height < em(1)) return;
        const Scale scale{box, end(desk), span_};
        draw_lanes(desk, names, box, lanes);
        draw_axis(scale, labels, desk.debugger().now());

        const CableEvent* pointed = draw_events(scale, events, lanes);
        if (pointed != nullptr) explain(box, summary_of(*pointed));
        if (pointed != nullptr && clicked_in(box)) {
            chosen_ = *pointed;
            reveal_ = true;
        }
        if (pointed != nullptr && clicked_in(box, ImGuiMouseButton_Right)) offer_menu(desk, *pointed);
        steer(desk, scale);
    }

    void steer(const Desk& desk, const Scale& scale) {
        const ImGuiIO& io = ImGui::GetIO();
        touch_area("lanes", scale.box);
        if (ImGui::IsItemActive() && io.MouseDelta.x != 0) end_ = scale.end - scale.time_in(io.MouseDelta.x);
        if (pointer_in(scale.box) && io.MouseWheel != 0)
            zoom(std::pow(1.5, -io.MouseWheel), scale.end - scale.time_in(scale.box.end().x - io.MousePos.x), desk);
        if (end_) end_ = std::clamp(*end_, desk.debugger().now() - longest_span, desk.debugger().now() + span_ / 2);
    }

    static void offer_menu(Desk& desk, const CableEvent& event) {
        desk.offer({desk.command_item("Go to its start", fmt::format("goto {}", cycle_number(event.from))),
                    desk.command_item("Go to its end", fmt::format("goto {}", cycle_number(event.until)))});
    }

    // The latest to end is at the top.
    void draw_list(Desk& desk, Box room, const CableEvents& events) {
        if (events.empty()) return write_paragraph(room, "Nothing has crossed the cable in the last second.");
        const auto is_chosen = [&](const CableEvent& event) { return chosen_ && same_event(event, *chosen_); };
        std::optional<std::size_t> reveal;
        if (std::exchange(reveal_, false))
            reveal = std::find_if(events.rbegin(), events.rend(), is_chosen) - events.rbegin();
        draw_rows("events", room, events.size(), reveal, [&](std::size_t row, Box line) {
            const CableEvent& event = events[events.size() - 1 - row];
            if (is_chosen(event)) fill_box(line, blend(colour::accent, 0.5F));
            if (clicked_in(line, ImGuiMouseButton_Right)) offer_menu(desk, event);
            if (clicked_in(line)) {
                chosen_ = event;
                fit(event);
                end_ = event.from + (event.until - event.from + span_) / 2;
            }
            write(line.cut_left(columns(8)), tint::dim, time_text(event.until - desk.debugger().now()), Align::right);
            line.cut_left(columns(1));
            write(line.cut_left(columns(4)), colour::quiet, station_name(desk, event.machine));
            write(line, colour_of_event(event.kind), summary_of(event));
        });
    }

    static debugger::Description describe(const Desk& desk, const CableEvent& event) {
        constexpr std::array titles{"Frame", "Collision", "Deferral"};
        debugger::Description description{{titles[static_cast<std::size_t>(event.kind)],
                                           {{"station", station_name(desk, event.machine)},
                                            {"cycle", grouped(cycle_number(event.from))},
                                            {"lasted", time_text(event.until - event.from)}}}};
        if (event.kind != CableEvent::Kind::frame) return description;
        std::ranges::move(debugger::describe_packet(event.packet), std::back_inserter(description));
        debugger::Section& words = description.emplace_back(debugger::Section{"Words"});
        for (std::size_t index = 0; index < event.packet.size(); ++index) {
            if (index % 3 == 0) words.details.push_back({fmt::format("{:o}", index)});
            words.details.back().value += fmt::format("{:06o} ", event.packet[index]);
        }
        return description;
    }

    Cycles span_ = std::chrono::milliseconds{500};
    std::optional<Cycle> end_;  // Or else it follows the present.
    std::optional<CableEvent> chosen_;
    bool reveal_ = false;
    unsigned seen_ = 0;
};

}  // namespace

std::unique_ptr<Panel> cable_panel() { return std::make_unique<CablePanel>(); }

}  // namespace alto::ui::panels
