#pragma once

#include "emulator/hosted/site.hpp"
#include "emulator/lab/network.hpp"
#include "emulator/lab/pacer.hpp"

namespace alto::hosted {

struct LiveOptions {
    std::optional<Host> host;  // If there is none, a free one is found.
    toolchain::Parameters parameters;
    bridges::BridgeOptions bridges;
    lab::Speed speed = 1;
    std::optional<Cycles> duration;
};

// A site that keeps the host's time, and is joined to any bridges.
class LiveSite {
public:
    LiveSite(std::string_view shared_object, const LiveOptions& options, const media::Notify& notify);

    Site& site() { return site_; }
    const lab::Network& network() const { return network_; }

    bool time_is_up() const { return site_.now() >= end_; }

    // Runs for at most a few milliseconds of host time. Returns true if it has caught up, and the caller should nap.
    bool advance();
    void nap() const;

private:
    Module module_;
    lab::Network network_;
    Site site_;
    lab::Pacer pacer_;
    Cycle end_;
};

}  // namespace alto::hosted
