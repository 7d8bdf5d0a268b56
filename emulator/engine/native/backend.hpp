#pragma once

#include <memory>
#include <vector>

#include "emulator/engine/native/run.hpp"

namespace alto::native {

// Turns traces into code, and runs it. Places in the code are offsets from its start.
class Backend {
public:
    // Makes the host's machine code. Nothing, if this is not x86-64 or the system grants no executable memory.
    static std::unique_ptr<Backend> native();

    // Makes steps that any processor can interpret.
    static std::unique_ptr<Backend> portable();

    virtual ~Backend() = default;

    virtual bool wants_careful_traces() const = 0;
    virtual Code start() const = 0;
    virtual bool has_room() const = 0;
    virtual void clear() = 0;

    // Returns where the trace begins. Each exit that goes back to the engine notes in `sites` where it does so.
    virtual std::uint32_t emit(const Trace& trace, std::vector<std::uint32_t>& sites) = 0;

    // Makes the exit at `site` go straight to `target` from now on.
    virtual void redirect(std::uint32_t site, std::uint32_t target) = 0;

    // Makes the trace that begins at `head` come back to the engine at once, by `link`. That is then its site.
    virtual void divert(std::uint32_t head, std::uint32_t link) = 0;

    // Returns the link of the exit by which it came back, or 0 after a look-up that found nothing.
    virtual std::uint32_t enter(Run& run, Code code) = 0;
};

}  // namespace alto::native
