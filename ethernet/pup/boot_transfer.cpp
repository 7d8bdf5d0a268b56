#include "ethernet/pup/boot_transfer.hpp"

namespace alto::pup {
namespace {

constexpr std::uint8_t eftp_data = 030;
constexpr std::uint8_t eftp_acknowledge = 031;
constexpr std::uint8_t eftp_end = 032;
constexpr std::uint8_t eftp_abort = 033;

constexpr std::size_t block_size = 512;
constexpr Cycles retry_interval = std::chrono::milliseconds{100};
constexpr int most_tries = 50;

}  // namespace

std::uint32_t BootTransfer::block_count() const {
    return static_cast<std::uint32_t>((bytes_.size() + block_size - 1) / block_size);
}

// After the data comes an end, and after that is acknowledged a second, which is not.
Pup BootTransfer::send(Cycle now) {
    due_ = block_ > block_count() || ++tries_ == most_tries ? never : now + retry_interval;
    if (block_ >= block_count()) return {eftp_end, block_, to_, from_};
    return {eftp_data, block_, to_, from_, std::string(bytes_.substr(block_ * block_size, block_size))};
}

void BootTransfer::hear(const Pup& pup, Cycle reply_time) {
    if (pup.type == eftp_abort) due_ = never;
    if (pup.type != eftp_acknowledge || pup.id != block_ || tries_ == 0 || due_ == never) return;
    ++block_;
    tries_ = 0;
    due_ = reply_time;
}

}  // namespace alto::pup
