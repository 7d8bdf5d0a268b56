#pragma once

#include <memory>
#include <optional>

#include "emulator/lab/chronicle.hpp"
#include "emulator/lab/lab.hpp"
#include "emulator/lab/plan.hpp"
#include "emulator/lab/sent_frames.hpp"
#include "ethernet/bridges/hub.hpp"
#include "ethernet/bridges/spacer.hpp"
#include "ethernet/pup/server.hpp"

namespace alto::lab {

struct NetworkOptions {
    bridges::BridgeOptions bridges;
    std::optional<Path> serve;                  // The folder of boot files.
    std::optional<std::chrono::sys_days> date;  // What the server says today is.
};

// All that a lab's gateway speaks for: bridges to other cables, and the Pup server. With neither it does nothing.
class Network {
public:
    Network(const NetworkOptions& options, pup::Notify notify);

    // Gives free addresses to the machines whose own were not named, and has those with no pack boot from the server.
    LabPlan settle(LabPlan plan);

    // Call it when a lab has been made or loaded.
    void attach(const Lab& lab);

    // With a chronicle, it is told of every import, and the frames that go to bridges are remembered. It may be null.
    void set_chronicle(Chronicle* chronicle) { chronicle_ = chronicle; }
    void forget_before(Cycle moment) { sent_.forget_before(moment); }

    // The lab has gone back from `latest`, and goes on from where it is. No frame will be bridged a second time.
    void change_course(const Lab& lab, Cycle latest);

    // Hands the lab what is due. Returns how far it may run before the next call.
    Cycle feed(Lab& lab);

    // For a site that has no lab: what the bridges have brought. Their notices are passed on.
    std::vector<bridges::Delivery> take_deliveries();

    void frame_sent(const ethernet::Frame& frame);
    void frame_imported(const ethernet::Frame& frame);

    // The keys that boot a machine with no pack, if the server has a file for it.
    std::optional<Boot> diskless_boot() const;

    bool bridged() const { return hub_ != nullptr; }
    std::vector<bridges::BridgeStatus> bridge_status() const;
    const pup::Server* server() const { return server_.get(); }

private:
    std::vector<Host> claim(std::vector<bridges::AddressWish> wishes);
    void defend_addresses(const Lab& lab);
    void import_deliveries(Lab& lab);
    bool import_into(Lab& lab, ethernet::Import import);
    void bridge(const ethernet::Frame& frame, Cycle moment);
    void restart(Cycle now);

    pup::Notify notify_;
    bool on_lan_;
    std::unique_ptr<pup::Server> server_;
    std::unique_ptr<bridges::Hub> hub_;
    std::vector<Host> claimed_;  // By machine.
    bridges::Spacer spacer_;
    bridges::HostTime last_fed_;
    Chronicle* chronicle_ = nullptr;
    SentFrames sent_;
};

}  // namespace alto::lab
