#pragma once

#include "emulator/lab/session.hpp"
#include "emulator/ui/kiosk/hang_watch.hpp"
#include "emulator/ui/kiosk/places.hpp"
#include "emulator/ui/kiosk/visitor_keys.hpp"

namespace alto::kiosk {

// One exhibit's machines, and the state that they always go back to. The first machine is the one on show. No file
// is ever written. The machines run only when they are asked to, but their addresses are defended all the time.
class Stage {
public:
    // Runs the exhibit up to its starting state. Throws Error if it cannot. `first_host` is for a shared exhibit.
    Stage(const Exhibit& exhibit, lab::SessionOptions options, std::optional<Host> first_host = {});

    const Exhibit& exhibit() const { return exhibit_; }
    const lab::Session& session() const { return *session_; }
    const lab::Seat& front() const { return session_->lab().seats().front(); }
    const TaskMeter& tasks() const { return watch_.tasks; }
    const CableMeter& cable() const { return watch_.cable; }

    // Both go back to the starting state.
    void begin_demo();
    void begin_visit();

    // Returns false if the exhibit has hung.
    bool run(Cycles span, const Timers& timers);

    std::optional<List> press(lab::KeyEdge edge);
    void point_at(int x, int y) { keys_.point_at(x, y, input()); }
    void move_mouse(int dx, int dy) { keys_.move_mouse(dx, dy, input()); }
    void lift_keys() { keys_.lift_all(input()); }
    void enter(List list, std::string_view text) { keys_.enter(list, text); }

private:
    struct Watch {
        TaskMeter tasks;
        CableMeter cable;
        HangWatch hang;
    };

    struct Start {
        lab::Session::Snapshot machines;
        Watch watch;
    };

    Cycle now() const { return session_->lab().now(); }
    lab::LiveInput& input() { return session_->input(0); }
    void warm_up();
    bool run_until_true(Cycles longest, const std::function<bool(const lab::Seat&)>& condition);
    void run_for(Cycles span);
    void rewind();
    void fill_places();

    const Exhibit& exhibit_;
    Watch watch_;
    std::unique_ptr<lab::Session> session_;
    Cycle reads_text_from_;
    std::optional<Start> start_;
    VisitorKeys keys_{exhibit_};
    lab::ScriptPlayer demo_;
    std::optional<Places> places_;
};

}  // namespace alto::kiosk
