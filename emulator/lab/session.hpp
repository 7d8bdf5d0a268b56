#pragma once

#include <optional>
#include <string>
#include <vector>

#include "emulator/lab/boot_watch.hpp"
#include "emulator/lab/lab.hpp"
#include "emulator/lab/live_input.hpp"
#include "emulator/lab/network.hpp"
#include "emulator/lab/pack_shelf.hpp"
#include "emulator/lab/plan.hpp"
#include "emulator/lab/saved_state.hpp"
#include "ethernet/capture.hpp"

namespace alto::lab {

struct SessionOptions {
    EngineKind engine = EngineKind::fast;
    unsigned threads = 0;  // For the fast engine; 0 means every core.
    bool discard_writes = false;
    std::optional<Cycles> duration;  // Finish after this much emulated time.
    NetworkOptions network;
    std::optional<Path> capture;
    std::optional<Path> modern_capture;
    std::optional<Path> recording;  // Live input, as a script.
    media::Notify notify = [](const std::string& /*line*/) {};
};

// A lab joined to the host: its packs' files, a person's input, the network, a capture file and hints.
// Front ends drive this. Machines are numbered from 0. Whatever throws Error leaves the session able to go on.
class Session : private Outside {
public:
    Session(const LabPlan& plan, SessionOptions options);

    // A `script` starts now on each machine, unless it is the one already playing there.
    Session(SavedState state, const std::optional<Path>& script, SessionOptions options);

    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    const Lab& lab() const { return lab_; }
    bool finished() const { return lab_.finished() || time_left() <= Cycles{}; }
    Cycles time_left() const { return time_left_; }

    // Runs for at most a few milliseconds of host time, and not past `target`. Call it until the lab is there.
    void advance_towards(Cycle target);

    // How long a front end that has caught up may sleep. Frames wait for it, so a bridge makes it short.
    std::chrono::microseconds longest_nap() const;

    const Network& network() const { return network_; }

    // Why the machines are paused, such as a full disk. Advancing tries again.
    const std::optional<std::string>& trouble() const { return trouble_; }

    // A screen that nobody will see is not drawn. All are watched at first.
    void set_watched(std::size_t machine, bool watched) { lab_.set_watched(machine, watched); }

    // Where notices and hints go from now on.
    void set_notify(media::Notify notify) { options_.notify = std::move(notify); }

    LiveInput& input(std::size_t machine) { return desks_.at(machine).input; }

    // For a person who takes over from a saved state: lifts the keys that it holds down, where no script is playing.
    void lift_saved_keys();

    // Presses one boot button, or all of them one after another. With no keys and no pack, a machine boots from
    // the server if there is one.
    void boot(std::size_t machine, Boot keys = {});
    void boot_all(Boot keys = {});

    const PackSources& pack_sources(std::size_t machine) const { return shelf_.sources(machine); }
    void change_pack(std::size_t machine, const ChangePack& change) { perform(machine, change); }

    void save_state(const Path& path) const;

    // Replaces the whole lab, so the number of machines may change. It ends any recording.
    void load_state(const Path& path);

    // Brings every file up to date. Call it once, at the end.
    void close();

private:
    // What the session keeps beside each seat.
    struct Desk {
        LiveInput input;
        BootWatch watch;
        Script recording;
        Cycle recorded_until;
    };

    void start();
    media::Notify forward_notices();
    Boot keys_for(std::size_t machine, Boot keys) const;
    void perform(std::size_t machine, const Action& action);
    void record(std::size_t machine, const Action& action);
    void write_recordings();
    Cycle deliver_input();
    void give_hints();

    void sector_written(std::size_t machine, const SectorWrite& write) override;
    void frame_sent(const ethernet::Frame& frame) override;
    void frame_imported(const ethernet::Frame& frame) override;
    std::optional<media::Pack> swap_pack(std::size_t machine, Host host, const ChangePack& change) override;

    SessionOptions options_;
    Network network_;  // Before the packs are opened, because working copies go by address.
    PackShelf shelf_;
    Lab lab_;
    std::unique_ptr<Runner> runner_ = make_runner(options_.engine, options_.threads);
    std::vector<Desk> desks_;
    std::vector<ethernet::Capture> captures_;
    Cycles time_left_{};
    std::optional<std::string> trouble_;
    std::string last_hint_;
};

}  // namespace alto::lab
