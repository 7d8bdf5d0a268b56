#pragma once

#include <optional>
#include <string>
#include <vector>

#include "emulator/lab/boot_watch.hpp"
#include "emulator/lab/chronicle.hpp"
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
    std::function<void(const ethernet::Frame&)> on_frame;  // Every frame on the cable, sent or imported.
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
    Cycles time_left() const { return end_ - lab_.now(); }

    // Runs for at most a few milliseconds of host time, and not past `target`. Call it until the lab is there.
    void advance_towards(Cycle target) { advance_towards(target, *runner_); }
    void advance_towards(Cycle target, Runner& runner);
    Runner& runner() { return *runner_; }

    // How long a front end that has caught up may sleep. Frames wait for it, so a bridge makes it short.
    std::chrono::microseconds longest_nap() const;

    const Network& network() const { return network_; }

    // Why the machines are paused, such as a full disk. Advancing tries again.
    const std::optional<std::string>& trouble() const { return trouble_; }

    // A screen that nobody will see is not drawn. All are watched at first.
    void set_watched(std::size_t machine, bool watched) { lab_.set_watched(machine, watched); }

    LiveInput& input(std::size_t machine) { return desks_.at(machine).input; }

    // For a person who takes over from a saved state: lifts the keys that it holds down, where no script is playing.
    void lift_saved_keys();

    // Presses one boot button, or all of them one after another. With no keys and no pack, a machine boots from
    // the server if there is one.
    void boot(std::size_t machine, Boot keys = {});
    void boot_all(Boot keys = {});

    const PackSources& pack_sources(std::size_t machine) const { return shelf_.sources(machine); }
    void change_pack(std::size_t machine, const ChangePack& change) { perform(machine, change); }

    // These act at once.
    void perform(std::size_t machine, const Action& action);
    void edit(std::size_t machine, std::function<void(Machine&)> change);

    struct Snapshot {
        Lab lab;
        LabSources sources;
    };
    Snapshot snapshot() const { return {lab_, all_sources()}; }
    LabSources all_sources() const;

    // Puts back one of this session's snapshots, packs and pictures too, and drops the input that is waiting. Bridges
    // stay open. No file is touched unless it takes a pack's writes, and then its newer pack is set aside.
    void restore(const Snapshot& snapshot);

    // Tells the chronicle all that happens from now on, and returns the lab for it to take back in time. With null it
    // tells nobody; if the lab is in the past then, the session may only be closed.
    Lab& set_chronicle(Chronicle* chronicle);

    // For the chronicle: where the packs came from at the time that it has gone back to, or null at the present.
    void show_earlier(std::shared_ptr<const LabSources> sources) { shelf_.show_earlier(std::move(sources)); }
    void forget_before(Cycle moment) { network_.forget_before(moment); }

    // For the chronicle: the lab, which has gone back from `latest` and those packs, is the present from now on.
    void change_course(Cycle latest, const std::vector<DrivePacks>& newer);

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
        bool discards_writes = false;  // Its script has quit so, even if the lab has gone back since.
    };

    void start();
    Boot keys_for(std::size_t machine, Boot keys) const;
    void make_present();
    void take_packs_back(const std::vector<DrivePacks>& newer, const Lab& older, const LabSources& sources);
    void replace_lab(Lab lab);
    void act(std::size_t machine, const Action& action);
    void note_quits();
    void note_frame(const ethernet::Frame& frame);
    void record(std::size_t machine, const Action& action);
    void write_recordings();
    Cycle deliver_input();
    void give_hints();

    void sector_written(std::size_t machine, const SectorWrite& write) override;
    void frame_sent(const ethernet::Frame& frame) override;
    void frame_imported(const ethernet::Frame& frame) override;
    void cable_used(const CableEvent& event) override;
    std::optional<media::Pack> swap_pack(std::size_t machine, Host host, const ChangePack& change) override;

    SessionOptions options_;
    Network network_;  // Before the packs are opened, because working copies go by address.
    PackShelf shelf_;
    Lab lab_;
    std::unique_ptr<Runner> runner_ = make_runner(options_.engine, options_.threads);
    std::vector<Desk> desks_;
    std::vector<ethernet::Capture> captures_;
    Cycle end_;
    Chronicle* chronicle_ = nullptr;
    std::optional<std::string> trouble_;
    std::string last_hint_;
};

}  // namespace alto::lab
