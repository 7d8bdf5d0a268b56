#pragma once

#include <vector>

#include "toolchain/codegen/outlook.hpp"

namespace alto::toolchain::codegen {

// One way of getting to the current point of a run.
struct Path {
    Decision decision;  // The latest. At the top of a block it has no form, and only `after` matters.
    Holding claims;     // What it takes the accumulators to hold at the top of the loop.
    int cost = 0;
    int estimate = 0;  // The cost, with a guess at what the holding will save or cost later.
    int parent = -1;
    int block_start = -1;  // The path at the top of this block.
};

// The most promising paths so far, no two of which end alike.
class Beam {
public:
    explicit Beam(const Outlook& outlook) : outlook_(outlook) {}

    void set_width(std::size_t width) { width_ = width; }
    void offer(Path path);

    // The best first.
    std::vector<Path> take();

private:
    int prospects(const Path& path) const;

    const Outlook& outlook_;
    std::size_t width_ = 1;
    std::vector<Path> paths_;
};

struct CostCounter {
    const Outlook& outlook;
    int cost = 0;

    void store(unsigned /*accumulator*/, Value /*value*/) { cost += store_cost; }
    void move(unsigned /*from*/, unsigned /*to*/, Value /*value*/) { cost += arithmetic_cost; }
    void load(unsigned /*accumulator*/, Value value) { cost += outlook.fetch_cost(value); }
};

inline int transfer_cost(const Outlook& outlook, const Holding& from, const Holding& to) {
    CostCounter counter{outlook};
    if (from != to) transfer(from, to, counter);
    return counter.cost;
}

// Offers the beam every sensible way for `from` to take the outlook's current step by this form.
void extend(const Analysis& analysis, const Outlook& outlook, const Path& from, int form, Beam& beam);

}  // namespace alto::toolchain::codegen
