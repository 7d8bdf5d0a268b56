// With four accumulators, two of which can index and three of which MUL takes, rules of thumb do badly. So the
// allocator searches. It takes one run of blocks at a time, inner loops first, and carries the best few ways of
// filling the accumulators from each step to the next. A loop starts with them unclaimed: a value may be declared, on
// its first use, to have been there all along, at the price of being there again when the loop comes round.
#include <numeric>
#include <set>

#include "toolchain/codegen/beam.hpp"

namespace alto::toolchain::codegen {
namespace {

constexpr std::size_t longest_run = 48;  // Blocks.
constexpr std::size_t most_edges_weighed = 4;
constexpr int plain_width = 4;
constexpr int widest = 16;
constexpr int effort_in_loop = 600;  // Width times steps.

class Allocator {
public:
    explicit Allocator(const Analysis& analysis)
        : analysis_(analysis),
          blocks_(analysis.function.blocks),
          outlook_(analysis),
          beam_(outlook_),
          plans_(blocks_.size()),
          goes_round_(blocks_.size()) {
        find_ways_round();
    }

    std::vector<BlockPlan> run() {
        std::vector<int> order(blocks_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater{}, [&](int block) { return analysis_.loops.depth(block); });
        for (const int block : order) {
            if (plans_[block].is_decided()) continue;
            choose_run(block);
            search();
        }
        return std::move(plans_);
    }

private:
    // Which blocks can get back to the top of their loop without going through an inner one.
    void find_ways_round() {
        const ir::Loops& loops = analysis_.loops;
        for (const ir::Loop& loop : loops.all) {
            for (auto block = loop.blocks.rbegin(); block != loop.blocks.rend(); ++block) {
                goes_round_[*block] = std::ranges::any_of(blocks_[*block].successors, [&](int next) {
                    return next == loop.header || (loops.of_block[next] == loops.of_block[*block] && goes_round_[next]);
                });
            }
        }
    }

    // The next in source order, unless only another goes round the loop.
    int next_in_run(int block) const {
        const auto& loop_of = analysis_.loops.of_block;
        int best = -1;
        for (const int next : blocks_[block].successors) {
            if (next <= block || loop_of[next] != loop_of[block] || plans_[next].is_decided()) continue;
            if (best < 0 || std::pair(!goes_round_[next], next) < std::pair(!goes_round_[best], best)) best = next;
        }
        return best;
    }

    void choose_run(int first) {
        run_.clear();
        for (int block = first; block >= 0 && run_.size() < longest_run; block = next_in_run(block))
            run_.push_back(block);
        const auto& loop_of = analysis_.loops.of_block;
        is_cyclic_ = std::ranges::count(blocks_[run_.back()].successors, first) != 0;
        changed_in_loop_.clear();
        if (!is_cyclic_ || loop_of[first] < 0) return;
        for (const int block : analysis_.loops.all[loop_of[first]].blocks) {
            for (const ir::Instruction& instruction : blocks_[block].code)
                changed_in_loop_.insert(instruction.out.begin(), instruction.out.end());
        }
    }

    void search() {
        outlook_.look_along(run_, is_cyclic_);
        const bool in_loop = analysis_.loops.depth(run_.front()) > 0;
        beam_.set_width(in_loop ? std::clamp(effort_in_loop / outlook_.step_count(), 2 * plain_width, widest)
                                : plain_width);
        history_.clear();
        front_.clear();
        for (place_ = 0; place_ < run_.size(); ++place_) {
            enter_block();
            for (const Step& step : analysis_.selection.blocks[run_[place_]]) take_step(step);
            for (Path& path : front_) path.cost += cost_of_leaving(path);
        }
        const auto total = [&](const Path& path) {
            return path.cost + (is_cyclic_ ? 0 : std::popcount(path.decision.after.dirty));
        };
        record(*std::ranges::min_element(front_, {}, total));
    }

    // Remembers the paths of the front, and leaves copies that descend from them.
    void archive_front() {
        for (Path& path : front_) {
            history_.push_back(path);
            path.parent = static_cast<int>(history_.size()) - 1;
            if (path.decision.form < 0) path.block_start = path.parent;
        }
    }

    static Holding settled(Holding holding, const Holding& claims) {
        for (unsigned accumulator = 0; accumulator < accumulators; ++accumulator) {
            if (holding.values[accumulator] == unclaimed)
                holding.set(accumulator, claims.values[accumulator], (claims.dirty >> accumulator & 1) != 0);
        }
        return holding;
    }

    // Code on an edge that is taken by a jump needs a jump of its own, except at the foot of a loop.
    int edge_cost(const Holding& exit, int from, int to, const Holding& entry) const {
        const int cost = transfer_cost(outlook_, analysis_.entering(exit, to), entry);
        const bool is_detour = blocks_[from].successors.size() > 1 && to > from + 1;
        return cost + (cost > 0 && is_detour ? jump_cost : 0);
    }

    // What the path holds on leaving another predecessor of the current block, if that is known yet.
    std::optional<Holding> exit_of(int block, const Path& path) const {
        if (plans_[block].is_decided()) return plans_[block].exit();
        const std::size_t place = std::ranges::find(run_, block) - run_.begin();
        if (place >= place_) return std::nullopt;
        const Path* end = &path;
        for (std::size_t at = place_ - 1; at > place; --at) end = &history_[history_[end->block_start].parent];
        return settled(end->decision.after, path.claims);
    }

    void enter_block() {
        const int block = run_[place_];
        archive_front();
        if (place_ == 0) {
            Path start;
            if (is_cyclic_) start.decision.after.values.fill(unclaimed);
            const auto& predecessors = blocks_[block].predecessors;
            const auto known =
                std::ranges::find_if(predecessors, [&](int other) { return plans_[other].is_decided(); });
            if (known != predecessors.end() && !is_cyclic_) start.decision.after = plans_[*known].exit();
            front_ = {start};
        }
        for (const Path& path : front_) {
            if (blocks_[block].predecessors.size() > 1 && !(place_ == 0 && is_cyclic_)) {
                join(path, block);
            } else {
                Path next = path;
                next.decision = {.after = analysis_.entering(path.decision.after, block)};
                beam_.offer(next);
            }
        }
        front_ = beam_.take();
    }

    // Where edges meet, the path may give up any of what it holds, or take on what another edge brings.
    void join(const Path& path, int block) {
        const Holding own = analysis_.entering(path.decision.after, block);
        std::vector<std::pair<int, Holding>> others;
        bool has_unknown = false;
        for (const int other : std::span(blocks_[block].predecessors)
                                   .first(std::min(blocks_[block].predecessors.size(), most_edges_weighed))) {
            if (place_ > 0 && other == run_[place_ - 1]) continue;
            const std::optional<Holding> exit = exit_of(other, path);
            if (exit) others.emplace_back(other, analysis_.entering(*exit, block));
            has_unknown |= !exit;
        }
        const auto offer = [&](Holding entry) {
            Path next = path;
            for (const auto& [other, exit] : others) share_dirt(entry, exit);
            share_dirt(entry, own);
            next.decision = {.after = entry};
            if (place_ > 0) next.cost += edge_cost(own, run_[place_ - 1], block, entry);
            for (const auto& [other, exit] : others) next.cost += edge_cost(exit, other, block, entry);
            if (has_unknown) next.cost += burden(entry, path.claims);
            beam_.offer(next);
        };
        const unsigned held = any_accumulator & ~own.places_of(none) & ~own.places_of(unclaimed);
        for (unsigned dropped = held;; dropped = (dropped - 1) & held) {
            Holding entry = own;
            for (unsigned rest = dropped; rest != 0; rest &= rest - 1) entry.set(std::countr_zero(rest), none);
            offer(entry);
            if (dropped == 0) break;
        }
        for (const auto& [other, exit] : others) offer(with_unclaimed(exit, own));
    }

    static void share_dirt(Holding& entry, const Holding& exit) {
        for (unsigned accumulator = 0; accumulator < accumulators; ++accumulator) {
            if (entry.values[accumulator] >= 0 && exit.is_dirty(entry.values[accumulator]))
                entry.dirty |= 1U << accumulator;
        }
    }

    static Holding with_unclaimed(Holding holding, const Holding& own) {
        for (unsigned accumulator = 0; accumulator < accumulators; ++accumulator) {
            if (holding.values[accumulator] == none && own.values[accumulator] == unclaimed)
                holding.values[accumulator] = unclaimed;
        }
        return holding;
    }

    // A guess at what an edge that is not yet planned will pay to match this holding.
    static int burden(const Holding& entry, const Holding& claims) {
        int cost = 0;
        for (unsigned accumulator = 0; accumulator < accumulators; ++accumulator) {
            const Value value = entry.values[accumulator];
            if (value >= 0 && value != claims.values[accumulator] && !entry.is_dirty(value)) cost += load_cost * 2 / 3;
        }
        return cost;
    }

    int cost_of_leaving(const Path& path) const {
        const int block = run_[place_];
        const Holding exit = settled(path.decision.after, path.claims);
        int cost = 0;
        for (const int next : std::span(blocks_[block].successors)
                                  .first(std::min(blocks_[block].successors.size(), most_edges_weighed))) {
            if (plans_[next].is_decided()) cost += edge_cost(exit, block, next, plans_[next].entry);
            if (is_cyclic_ && next == run_.front()) cost += edge_cost(exit, block, next, path.claims);
        }
        return cost;
    }

    void add_claims(Value value) {
        if (analysis_.function.is_computed(value) && !analysis_.liveness.is_live_in(run_.front(), value)) return;
        const bool is_dirty = changed_in_loop_.contains(value);
        for (std::size_t index = front_.size(); index-- > 0;) {
            if (front_[index].decision.after.places_of(value) != 0) continue;
            for (unsigned free = front_[index].decision.after.places_of(unclaimed); free != 0; free &= free - 1) {
                Path path = front_[index];
                path.decision.after.set(std::countr_zero(free), value, is_dirty);
                path.claims.set(std::countr_zero(free), value, is_dirty);
                path.cost += word_charge;
                front_.push_back(path);
            }
        }
    }

    void take_step(const Step& step) {
        archive_front();
        for (const Mention& mention : outlook_.advance().mentions) {
            if (is_cyclic_ && mention.is_first) add_claims(mention.value);
        }
        for (const Path& path : front_) {
            for (int form = step.first_form; form < step.first_form + step.form_count; ++form)
                extend(analysis_, outlook_, path, form, beam_);
        }
        front_ = beam_.take();
        if (step.instruction.op == ir::Op::branch) store_before_branch();
    }

    // One store before a fork can spare one on each side, and a detour.
    void store_before_branch() {
        for (const Path& path : front_) {
            const unsigned dirty = path.decision.after.dirty;
            for (unsigned chosen = dirty;; chosen = (chosen - 1) & dirty) {
                Path stored = path;
                for (unsigned rest = chosen; rest != 0; rest &= rest - 1) {
                    const Value value = path.decision.after.values[std::countr_zero(rest)];
                    stored.cost += stored.decision.after.is_dirty(value) ? store_cost : 0;
                    stored.decision.before.clean(value);
                    stored.decision.after.clean(value);
                }
                beam_.offer(stored);
                if (chosen == 0) break;
            }
        }
        front_ = beam_.take();
    }

    void record(const Path& best) {
        auto block = run_.rbegin();
        for (const Path* path = &best; block != run_.rend(); path = &history_[std::max(path->parent, 0)]) {
            Decision decision = path->decision;
            decision.before = settled(decision.before, best.claims);
            decision.after = settled(decision.after, best.claims);
            BlockPlan& plan = plans_[*block];
            if (decision.form >= 0) {
                plan.decisions.push_back(decision);
            } else {
                plan.entry = decision.after;
                std::ranges::reverse(plan.decisions);
                ++block;
            }
        }
    }

    const Analysis& analysis_;
    const std::vector<ir::Block>& blocks_;
    Outlook outlook_;
    Beam beam_;
    std::vector<BlockPlan> plans_;
    std::vector<bool> goes_round_;
    std::vector<int> run_;
    std::size_t place_ = 0;  // In the run.
    bool is_cyclic_ = false;
    std::set<Value> changed_in_loop_;
    std::vector<Path> history_;
    std::vector<Path> front_;
};

}  // namespace

std::vector<BlockPlan> allocate(const Analysis& analysis) { return Allocator(analysis).run(); }

}  // namespace alto::toolchain::codegen
