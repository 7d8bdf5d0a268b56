#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "support/descriptor.hpp"
#include "support/word.hpp"
#include "toolchain/host/interface.h"

namespace alto::hosted {

inline constexpr std::size_t memory_words = 0200000;

// A program from toolchain::host::build, loaded. It has no state, so any number of sites can share it.
class Module {
public:
    explicit Module(std::string_view shared_object);

    std::span<const Word> initial_memory() const { return {memory_, memory_words}; }
    void call(HostLink& link, Word address) const { call_(&link, address, 0, 0, 0); }

private:
    Descriptor file_;  // Stays open, since the system knows a loaded library by its path, which has this number.
    std::unique_ptr<void, int (*)(void*)> library_;
    const Word* memory_ = nullptr;
    unsigned (*call_)(HostLink*, unsigned, unsigned, unsigned, unsigned) = nullptr;
};

}  // namespace alto::hosted
