#include "emulator/engine/engine.hpp"

#include "emulator/engine/native/trace_cache.hpp"
#include "emulator/engine/reference.hpp"

namespace alto {

Engine::Engine(EngineKind kind, unsigned heat) {
    if (kind == EngineKind::reference) return;
    std::unique_ptr<native::Backend> backend = kind == EngineKind::fast ? native::Backend::native() : nullptr;
    traces_ = std::make_unique<native::TraceCache>(backend ? std::move(backend) : native::Backend::portable(), heat);
}

Engine::Engine(Engine&& other) noexcept = default;

Engine& Engine::operator=(Engine&& other) noexcept = default;

Engine::~Engine() = default;

void Engine::run(Machine& machine, Outputs& outputs, Cycle until) {
    traces_ ? traces_->run(machine, outputs, until) : run_reference(machine, outputs, until);
}

}  // namespace alto
