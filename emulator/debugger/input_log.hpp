#pragma once

#include <deque>

#include "emulator/lab/chronicle.hpp"
#include "emulator/lab/lab.hpp"

namespace alto::debugger {

// All that has reached a lab from outside, and a place in it from which a replay reads.
class InputLog : private lab::Outside {
public:
    // How much the lab has had. Entries are counted from the first ever, forgotten ones too.
    struct Position {
        std::size_t interventions = 0;
        std::size_t swaps = 0;
        std::shared_ptr<const lab::LabSources> sources;
    };

    explicit InputLog(lab::LabSources sources);

    // The position must be at the end, and stays there.
    void add(Cycle time, lab::Intervention intervention);
    void add(lab::PackSwap swap, lab::LabSources sources_after);

    const Position& position() const { return position_; }
    void seek(Position position) { position_ = std::move(position); }
    void forget_before(const Position& position);
    void forget_the_rest();

    // Runs a lab that is at the position as it ran before. It stops short only if the runner does. At `until` the lab
    // has had the edits made then, and not yet the input that came as it went on.
    void replay(lab::Lab& lab, Cycle until, lab::Runner& runner);

    std::size_t bytes() const { return bytes_; }

private:
    struct Entry {
        Cycle time;
        lab::Intervention intervention;

        std::size_t bytes() const;
    };
    struct Swap {
        lab::PackSwap outcome;
        std::shared_ptr<const lab::LabSources> sources;
    };

    Cycle time_of(std::size_t number) const;
    void apply_next(lab::Lab& lab);
    void apply_edits(lab::Lab& lab);
    std::optional<media::Pack> swap_pack(std::size_t machine, Host host, const lab::ChangePack& change) override;

    std::deque<Entry> entries_;
    std::deque<Swap> swaps_;
    Position forgotten_;
    Position position_;
    std::size_t bytes_ = 0;
};

}  // namespace alto::debugger
