#include "ethernet/bridges/repeats.hpp"

#include <xxhash.h>

namespace alto::bridges {
namespace {

// Each is more than a cable carries in longest_wait.
constexpr std::size_t numbers_remembered = 1 << 16;
constexpr std::size_t foreign_remembered = 1 << 10;

constexpr std::size_t most_witnesses = 256;

}  // namespace

bool Repeats::is_new(const Trailer& trailer) {
    const Number number{trailer.origin, trailer.sequence};
    if (!numbers_.insert(number).second) return false;
    oldest_first_.push_back(number);
    if (oldest_first_.size() > numbers_remembered) {
        numbers_.erase(oldest_first_.front());
        oldest_first_.pop_front();
    }
    return true;
}

bool Repeats::is_new_foreign(const ethernet::Packet& packet, std::uint64_t witness, HostTime now) {
    while (!foreign_.empty() && (now - foreign_.front().heard > longest_wait || foreign_.size() > foreign_remembered)) {
        foreign_.pop_front();
    }
    const std::uint64_t hash = XXH3_64bits(packet.data(), packet.size() * sizeof(Word));
    for (Foreign& earlier : foreign_) {
        if (earlier.hash != hash) continue;
        if (earlier.witnesses.size() == most_witnesses || earlier.witnesses.insert(witness).second) return false;
    }
    foreign_.push_back({now, hash, {witness}});
    return true;
}

}  // namespace alto::bridges
