#include "emulator/lab/sent_frames.hpp"

#include <algorithm>
#include <string_view>

namespace alto::lab {
namespace {

// The new course may come to a frame a little later than the old one did.
constexpr Cycles lateness = std::chrono::milliseconds{100};

}  // namespace

bool SentFrames::is_new(const ethernet::Packet& packet, Cycle moment) {
    const std::string_view bytes(reinterpret_cast<const char*>(packet.data()), packet.size() * sizeof(Word));
    const std::size_t digest = std::hash<std::string_view>{}(bytes);
    sent_.push_back({moment, digest});
    if (moment > expected_until_ && !given_up_.empty()) given_up_ = {};

    const auto found = given_up_.find(digest);
    if (found == given_up_.end()) return true;
    if (--found->second == 0) given_up_.erase(found);
    return false;
}

void SentFrames::forget_before(Cycle moment) {
    while (!sent_.empty() && sent_.front().moment < moment) sent_.pop_front();
}

void SentFrames::change_course(Cycle now, Cycle latest) {
    for (; !sent_.empty() && sent_.back().moment > now; sent_.pop_back()) ++given_up_[sent_.back().digest];
    expected_until_ = std::max(expected_until_, latest + lateness);
}

}  // namespace alto::lab
