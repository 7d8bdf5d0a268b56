#pragma once

#include "ethernet/pup/pup.hpp"

namespace alto::pup {

// Sends one file by EFTP: a block at a time, each until it is acknowledged.
class BootTransfer {
public:
    // The bytes must outlive it.
    BootTransfer(std::string_view bytes, Port from, Port to, Cycle start)
        : bytes_(bytes), from_(from), to_(to), due_(start) {}

    // When `send` is next to be called; never, once it is over.
    Cycle due() const { return due_; }
    Pup send(Cycle now);

    // A Pup from the receiver. The answer is due at `reply_time`.
    void hear(const Pup& pup, Cycle reply_time);

private:
    std::uint32_t block_count() const;

    std::string_view bytes_;
    Port from_;
    Port to_;
    Cycle due_;
    std::uint32_t block_ = 0;
    int tries_ = 0;
};

}  // namespace alto::pup
