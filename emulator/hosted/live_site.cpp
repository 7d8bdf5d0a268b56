#include "emulator/hosted/live_site.hpp"

#include <thread>

namespace alto::hosted {
namespace {

constexpr Cycles longest_run = std::chrono::milliseconds{4};

Host settle_address(lab::Network& network, std::optional<Host> named) {
    lab::MachinePlan machine;
    machine.host = named.value_or(machine.host);
    machine.host_is_named = named.has_value();
    return network.settle(lab::plan_alike(machine, 1)).machines.front().host;
}

}  // namespace

LiveSite::LiveSite(std::string_view shared_object, const LiveOptions& options, const media::Notify& notify)
    : module_(shared_object),
      network_({options.bridges}, notify),
      site_(module_, settle_address(network_, options.host), options.parameters),
      pacer_(options.speed, site_.now(), std::chrono::steady_clock::now()),
      end_(options.duration ? site_.now() + *options.duration : never) {}

bool LiveSite::advance() {
    const Cycle target = std::min(pacer_.target(site_.now(), std::chrono::steady_clock::now()), end_);
    for (bridges::Delivery& delivery : network_.take_deliveries()) site_.hear(std::move(delivery.packet));
    site_.run_until(std::min(target, site_.now() + longest_run));
    for (const ethernet::Frame& frame : site_.take_frames()) network_.frame_sent(frame);
    return site_.now() >= target;
}

void LiveSite::nap() const { std::this_thread::sleep_for(std::chrono::milliseconds{network_.bridged() ? 1 : 4}); }

}  // namespace alto::hosted
