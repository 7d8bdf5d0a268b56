#pragma once

#include <deque>
#include <string>

#include "emulator/media/pack_store.hpp"

namespace alto::ui {

// Lines for the user, shown over the foot of the window. A click dismisses one.
class Notices {
public:
    struct Notice {
        std::string text;
        bool error = false;
        double seconds_left = 0;  // An error stays until it is dismissed.
    };

    // Every line also goes to `echo`.
    explicit Notices(media::Notify echo) : echo_(std::move(echo)) {}

    void tell(const std::string& line) { add(line, false); }
    void complain(const std::string& line) { add(line, true); }

    // Complains of what the job throws, and then returns false.
    bool attempt(const std::function<void()>& job);

    // What the user does next makes the old ones stale.
    void clear() { shown_.clear(); }

    const std::deque<Notice>& shown() const { return shown_; }

    // `standing` is a trouble that cannot be dismissed, or is empty. They pile up from `bottom`.
    void draw(const std::string& standing, float bottom);

private:
    void add(const std::string& line, bool error);

    media::Notify echo_;
    std::deque<Notice> shown_;
};

}  // namespace alto::ui
