#include "emulator/engine/engine.hpp"

#include "emulator/engine/native/trace_cache.hpp"
#include "emulator/engine/reference.hpp"

namespace alto {

Engine::Engine(EngineKind kind, unsigned heat) {
    if (kind != EngineKind::fast) return;
    if (std::unique_ptr<native::Backend> backend = native::Backend::create()) {
        traces_ = std::make_unique<native::TraceCache>(std::move(backend), heat);
    }
}

Engine::Engine(Engine&& other) noexcept = default;

Engine& Engine::operator=(Engine&& other) noexcept = default;

Engine::~Engine() = default;

void Engine::run(Machine& machine, Outputs& outputs, Cycle until) {
    traces_ ? traces_->run(machine, outputs, until) : run_reference(machine, outputs, until);
}

}  // namespace alto
