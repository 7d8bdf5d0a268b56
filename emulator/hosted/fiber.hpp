#pragma once

#include <ucontext.h>

#include <functional>

namespace alto::hosted {

// A function with a stack of its own, which runs only inside `resume`. It is never unwound, so it must own nothing
// while it is suspended.
class Fiber {
public:
    explicit Fiber(std::function<void()> body);
    ~Fiber();
    Fiber(const Fiber&) = delete;
    Fiber& operator=(const Fiber&) = delete;

    void resume();

    // These two are for the body to call.
    void suspend();
    bool is_half_full() const;

private:
    static void enter();

    std::function<void()> body_;
    char* stack_;
    ucontext_t inside_{};
    ucontext_t outside_{};
};

}  // namespace alto::hosted
