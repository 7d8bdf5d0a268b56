#pragma once

#include <cstdint>
#include <memory>

#include "emulator/machine/machine.hpp"

namespace alto {

namespace native {
class TraceCache;
}

// All reach the same state in the same cycle. `portable` is what `fast` becomes where it can make no native code.
enum class EngineKind : std::uint8_t { reference, fast, portable };

// Runs machines, any number of them, from one thread at a time. It holds no part of their state.
class Engine {
public:
    static constexpr unsigned usual_heat = 8;

    // The fast engine translates what has run `heat` times.
    explicit Engine(EngineKind kind, unsigned heat = usual_heat);
    Engine(Engine&& other) noexcept;
    Engine& operator=(Engine&& other) noexcept;
    ~Engine();

    // Runs until `machine.now` is `until`, or the guest makes a host call.
    void run(Machine& machine, Outputs& outputs, Cycle until);

private:
    std::unique_ptr<native::TraceCache> traces_;
};

}  // namespace alto
