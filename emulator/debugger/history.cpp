#include "emulator/debugger/history.hpp"

#include <algorithm>

namespace alto::debugger {
namespace {

constexpr std::size_t most_bookmarks = 6;

// Bookmarks are left this far before a destination: for the views of the last field, and for single steps.
constexpr std::array bookmark_leads{frame_time, Cycles{8192}};

constexpr Cycles replay_slice = 4 * frame_time;

}  // namespace

History::History(lab::Session& session, HistoryLimits limits)
    : session_(session), limits_(limits), lab_(session.set_chronicle(this)), camera_(lab_), inputs_({}) {
    History::lab_replaced();
}

// The lab is left where it is, for whoever reports on it.
History::~History() { session_.set_chronicle(nullptr); }

void History::lab_replaced() {
    camera_.forget();
    inputs_ = InputLog(session_.all_sources());
    cable_ = {};
    present_.reset();
    bookmarks_.clear();
    marks_ = {mark_here()};
    camera_.take_written();
    unmarked_ = {};
    still_bytes_ = 0;
    ++edits_;
    ++replacements_;
}

void History::intervened(lab::Intervention intervention) {
    if (std::holds_alternative<lab::Edit>(intervention)) ++edits_;
    inputs_.add(now(), std::move(intervention));
}

void History::pack_swapped(lab::PackSwap swap) { inputs_.add(std::move(swap), session_.all_sources()); }

void History::ran() {
    if (now() - marks_.back().still.time < std::max(for_each_machine(limits_.usual_gap), frame_time / 2)) return;
    marks_.push_back(mark_here());
    marks_.back().written = camera_.take_written();
    marks_.back().written.add(std::exchange(unmarked_, {}));
    weigh(marks_.size() - 1);
    make_room();
}

void History::weigh(std::size_t index) {
    Mark& mark = marks_[index];
    still_bytes_ -= mark.bytes;
    const std::size_t written_bytes = mark.written.machines.size() * sizeof(Memory::PageMarks);
    mark.bytes = index == 0 ? 0 : mark.still.bytes_apart_from(marks_[index - 1].still) + written_bytes;
    still_bytes_ += mark.bytes;
}

void History::drop(std::size_t index) {
    still_bytes_ -= marks_[index].bytes;
    if (index != 0) (index + 1 < marks_.size() ? marks_[index + 1].written : unmarked_).add(marks_[index].written);
    marks_.erase(marks_.begin() + static_cast<std::ptrdiff_t>(index));
    if (index < marks_.size()) weigh(index);
    if (index != 0) return;
    inputs_.forget_before(marks_.front().position);
    cable_.forget_before(earliest());
    session_.forget_before(earliest());
    std::erase_if(bookmarks_, [&](const Mark& mark) { return mark.still.time <= earliest(); });
}

// Stills are thinned where they are closest, which makes steps slower, before the history is made shorter.
void History::make_room() {
    while (marks_.size() > 1 && now() - marks_[1].still.time >= limits_.span) drop(0);
    while (marks_.size() > 1 && still_bytes_ + inputs_.bytes() > limits_.bytes) {
        std::size_t closest = 0;
        Cycles least_gap = inputs_.bytes() > still_bytes_ ? Cycles{} : for_each_machine(limits_.widest_gap);
        for (std::size_t index = 1; index + 1 < marks_.size(); ++index) {
            const Cycles gap = marks_[index + 1].still.time - marks_[index - 1].still.time;
            if (gap < least_gap) std::tie(closest, least_gap) = std::pair(index, gap);
        }
        drop(closest);
    }
}

void History::make_present() {
    if (!present_) return;
    std::vector<lab::DrivePacks> newer;
    for (const lab::Seat::Outline& seat : present_->still.seats) newer.push_back(lab::packs_of(seat.checkpoint.core));
    session_.change_course(latest(), newer);

    const auto is_later = [&](const Mark& mark) {
        return mark.still.time > now() || mark.position.interventions > inputs_.position().interventions;
    };
    while (is_later(marks_.back())) drop(marks_.size() - 1);
    std::erase_if(bookmarks_, is_later);
    inputs_.forget_the_rest();
    cable_.forget_after(now());
    present_.reset();
    ++edits_;
}

std::uint64_t History::presses() const {
    std::uint64_t count = 0;
    for (std::size_t machine = 0; machine < lab_.seats().size(); ++machine) count += session_.input(machine).presses();
    return count;
}

void History::return_to(const Mark& mark) {
    camera_.put_back(mark.still);
    inputs_.seek(mark.position);
}

void History::leave_present() {
    if (present_) return;
    present_ = mark_here();
    presses_at_present_ = presses();
}

void History::return_to_present() {
    if (present_) return_to(*present_);
    present_.reset();
    session_.show_earlier(nullptr);
}

std::deque<History::Mark>::const_iterator History::first_mark_from(Cycle moment) const {
    return std::ranges::lower_bound(marks_, moment, {}, [](const Mark& mark) { return mark.still.time; });
}

Cycle History::landmark_before(Cycle moment) const {
    const auto after = first_mark_from(moment);
    return after == marks_.begin() ? earliest() : after[-1].still.time;
}

// A store into the I/O page reaches a device, and marks nothing.
bool History::may_have_written(std::size_t machine, Location first, Location last, Cycle moment) const {
    const auto after = first_mark_from(moment);
    if (after == marks_.begin() || after == marks_.end()) return true;
    for (Number page = to_number(first) >> Memory::page_bits; page <= to_number(last) >> Memory::page_bits; ++page) {
        if (after->written.machines[machine][page] || word(page << Memory::page_bits) >= io_page) return true;
    }
    return false;
}

// A picture that was not being drawn takes a frame to become whole.
const History::Mark& History::mark_for(Cycle moment) const {
    const auto serves = [&](const Mark& mark) {
        const auto drawn = [](const Still::Pages& pages, const lab::Seat& seat) {
            return pages.watched || !seat.picture().watched;
        };
        return mark.still.time <= moment - frame_time ||
               (mark.still.time <= moment && std::ranges::equal(mark.still.pages, lab_.seats(), drawn));
    };
    const Mark* best = &marks_.front();
    for (const std::deque<Mark>* marks : {&marks_, &bookmarks_}) {
        for (const Mark& mark : *marks) {
            if (mark.still.time > best->still.time && serves(mark)) best = &mark;
        }
    }
    return *best;
}

void History::go_to(Cycle moment) {
    moment = std::max(moment, earliest());
    if (moment >= latest()) return return_to_present();
    leave_present();
    if (const Mark& mark = mark_for(moment); now() > moment || now() < mark.still.time) return_to(mark);
    run_again(moment);
}

void History::run_again(Cycle moment) {
    for (const Cycles lead : bookmark_leads) {
        if (moment - now() < 2 * lead) continue;
        inputs_.replay(lab_, moment - lead, runner());
        if (bookmarks_.size() == most_bookmarks) bookmarks_.pop_front();
        bookmarks_.push_back(mark_here());
    }
    inputs_.replay(lab_, moment, runner());
    session_.show_earlier(inputs_.position().sources);
}

void History::replay(Cycle until, lab::Runner& runner) {
    if (!present_) return;
    inputs_.replay(lab_, std::min(until, latest()), runner);
    session_.show_earlier(inputs_.position().sources);
    if (now() == latest()) return_to_present();
}

void History::advance_towards(Cycle target, lab::Runner& runner) {
    if (present_ && presses() != presses_at_present_) make_present();
    if (!present_) return session_.advance_towards(target, runner);
    replay(std::min(target, now() + for_each_machine(replay_slice)), runner);
}

void History::look_back(Cycle from, Cycle until, lab::Runner& runner) {
    const Mark here = mark_here();
    const bool was_present = !present_;
    leave_present();
    return_to(mark_for(from));
    run_again(std::max(from, earliest()));
    inputs_.replay(lab_, until, runner);
    return_to(here);
    session_.show_earlier(inputs_.position().sources);
    if (was_present) return_to_present();
}

void History::redraw() {
    const Mark here = mark_here();
    return_to(mark_for(now() - frame_time));
    inputs_.replay(lab_, here.still.time, runner());
    Still redrawn = here.still;
    const Still replayed = camera_.take();
    for (std::size_t machine = 0; machine < redrawn.pages.size(); ++machine)
        redrawn.pages[machine].picture = replayed.pages[machine].picture;
    return_to({std::move(redrawn), here.position});
}

}  // namespace alto::debugger
