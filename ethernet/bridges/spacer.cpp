#include "ethernet/bridges/spacer.hpp"

#include <algorithm>

namespace alto::bridges {
namespace {

// When this far behind, a full turnaround between different senders would lose more frames than it saves.
constexpr Cycles crowded_backlog = std::chrono::milliseconds{50};
constexpr Cycles crowded_gap = ethernet::turnaround / 5;

// Long gaps are cut by this fraction, so that one late frame does not delay all that follow.
constexpr int catch_up_divisor = 64;

}  // namespace

std::optional<ethernet::Import> Spacer::place(ethernet::Packet packet, const Trailer& trailer, Cycle arrival) {
    const Cycles backlog = free_from_ - arrival;
    if (backlog > longest_wait) return std::nullopt;

    const std::optional<Origin> origin =
        trailer.kind == Trailer::Kind::frame ? std::optional(trailer.origin) : std::nullopt;
    Cycles gap = backlog > crowded_backlog ? crowded_gap : ethernet::turnaround;
    Cycle due = arrival;
    if (origin && origin == last_origin_ && trailer.start >= last_sent_end_) {
        const Cycles sent_gap = trailer.start - last_sent_end_;
        gap = std::min(sent_gap, ethernet::turnaround);
        due = std::clamp(free_from_ + sent_gap - (sent_gap - gap) / catch_up_divisor, arrival, arrival + longest_hold);
    }
    due = std::max(due, free_from_ + gap);

    const Cycles length = ethernet::time_to_send(packet.size());
    free_from_ = due + length;
    last_origin_ = origin;
    last_sent_end_ = trailer.start + length;
    return ethernet::Import{due, gap, std::move(packet)};
}

}  // namespace alto::bridges
