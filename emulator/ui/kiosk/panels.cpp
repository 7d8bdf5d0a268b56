#include "emulator/ui/kiosk/kiosk.hpp"

namespace alto::kiosk {
namespace {

// The PIN pad is a telephone's, with Cancel and OK beside the 0.
constexpr std::string_view pin_pad = "123456789 0 ";
constexpr std::size_t pad_cancel = 9;
constexpr std::size_t pad_ok = 11;

enum StaffChoice : std::size_t { staff_back, staff_reset, staff_quit };

}  // namespace

void Kiosk::open_panel(Panel panel) {
    on_stage().lift_keys();
    panel_ = panel;
    cursor_ = panel == Panel::pin ? pad_ok : 0;
    digits_.clear();
}

void Kiosk::open(List list) {
    touch();
    const Exhibit& exhibit = stage().exhibit();
    if (!(list == List::names ? exhibit.names : exhibit.messages).empty())
        open_panel(list == List::names ? Panel::names : Panel::messages);
}

void Kiosk::close_panel() {
    touch();
    open_panel(Panel::none);
}

std::vector<std::string> Kiosk::choices() const {
    std::vector<std::string> labels;
    if (panel_ == Panel::staff) {
        labels = {config_.word("staff_back"), config_.word("staff_reset"), config_.word("staff_quit")};
    } else if (panel_ == Panel::pin) {
        for (const char digit : pin_pad) labels.emplace_back(1, digit);
        labels[pad_cancel] = config_.word("cancel");
        labels[pad_ok] = config_.word("ok");
    } else if (panel_ != Panel::none) {
        labels = panel_ == Panel::names ? stage().exhibit().names : stage().exhibit().messages;
        labels.push_back(config_.word("cancel"));
    }
    return labels;
}

std::size_t Kiosk::columns() const {
    if (panel_ == Panel::pin) return 3;
    return panel_ == Panel::names || choices().size() > 10 ? 2 : 1;
}

void Kiosk::choose(std::size_t choice) {
    touch();
    const std::vector<std::string> labels = choices();
    if (choice >= labels.size()) return;
    if (panel_ == Panel::pin) return press_pin_pad(choice);
    if (panel_ == Panel::staff) {
        staff_have_quit_ = choice == staff_quit;
        if (choice == staff_reset) return end_visit("staff");
    } else if (choice + 1 < labels.size()) {
        on_stage().enter(panel_ == Panel::names ? List::names : List::messages, labels[choice]);
    }
    close_panel();
}

void Kiosk::press_pin_pad(std::size_t choice) {
    if (choice == pad_cancel) return close_panel();
    if (lock_.wait() > Cycles{}) return;
    if (choice != pad_ok) {
        if (digits_.size() < longest_pin) digits_ += pin_pad[choice];
    } else if (!digits_.empty()) {
        const bool right = lock_.opens_to(std::exchange(digits_, {}));
        move_bookmark(shown_);  // Before the answer shows, or pulling the plug would save the wait.
        options_.log(right ? "staff in" : "staff wrong-pin");
        if (right) open_panel(Panel::staff);
    }
}

void Kiosk::press_in_panel(Key key) {
    const std::size_t count = choices().size();
    switch (key) {
        case Key::keyset_1: cursor_ = (cursor_ + count - 1) % count; return;
        case Key::keyset_2: cursor_ = (cursor_ + 1) % count; return;
        case Key::keyset_3: cursor_ = (cursor_ + count - columns()) % count; return;
        case Key::keyset_4: cursor_ = (cursor_ + columns()) % count; return;
        case Key::keyset_5:
        case Key::space:
        case Key::carriage_return: return choose(cursor_);
        case Key::esc: return close_panel();
        case Key::bs: digits_.resize(std::max<std::size_t>(digits_.size(), 1) - 1); return;
        default: break;
    }
    for (char digit = '0'; panel_ == Panel::pin && digit <= '9'; ++digit) {
        if (lab::edges_to_type(digit).front().key != key) continue;
        cursor_ = pad_ok;
        press_pin_pad(pin_pad.find(digit));
    }
}

}  // namespace alto::kiosk
