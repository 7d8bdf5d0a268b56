#include "emulator/hosted/fiber.hpp"

#include <sys/mman.h>

#include <cerrno>
#include <cstring>

#include "support/error.hpp"
#include "support/files.hpp"

namespace alto::hosted {
namespace {

constexpr std::size_t stack_size = 64 * mebibyte;  // Only the pages that are touched take memory.

thread_local Fiber* resumed = nullptr;

}  // namespace

Fiber::Fiber(std::function<void()> body)
    : body_(std::move(body)),
      stack_(static_cast<char*>(mmap(nullptr, stack_size, PROT_READ | PROT_WRITE,
                                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0))) {
    if (stack_ == MAP_FAILED) throw Error("there is no room for the program's stack: {}", std::strerror(errno));
    getcontext(&inside_);
    inside_.uc_stack = {.ss_sp = stack_, .ss_size = stack_size};
    makecontext(&inside_, enter, 0);
}

Fiber::~Fiber() { munmap(stack_, stack_size); }

void Fiber::enter() {
    Fiber& fiber = *resumed;
    fiber.body_();
    for (;;) fiber.suspend();
}

void Fiber::resume() {
    resumed = this;
    swapcontext(&outside_, &inside_);
}

void Fiber::suspend() { swapcontext(&inside_, &outside_); }

bool Fiber::is_half_full() const { return static_cast<char*>(__builtin_frame_address(0)) < stack_ + stack_size / 2; }

}  // namespace alto::hosted
