#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "emulator/lab/action.hpp"
#include "emulator/machine/machine.hpp"
#include "emulator/media/pack_store.hpp"

namespace alto::lab {

// For each of a machine's drives, the file that its pack came from; empty if it has none.
using PackSources = std::array<std::string, unit_count>;
using LabSources = std::vector<PackSources>;

// What a machine's drives hold.
using DrivePacks = std::array<std::optional<media::Pack>, unit_count>;

inline DrivePacks packs_of(const MachineCore& machine) {
    return {machine.disk.drives().pack(0), machine.disk.drives().pack(1)};
}

// The host's side of every drive in a lab: where each pack came from and where its writes go.
class PackShelf {
public:
    PackShelf(std::size_t machine_count, bool discard_writes, media::Notify notify);

    const PackSources& sources(std::size_t machine) const {
        return earlier_sources_ ? earlier_sources_->at(machine) : machines_.at(machine).sources;
    }

    // While a lab has gone back, sources() gives these. Null brings back the present ones.
    void show_earlier(std::shared_ptr<const LabSources> sources) { earlier_sources_ = std::move(sources); }

    // One machine's part in go_back.
    struct Return {
        Host host{};
        DrivePacks newer;
        DrivePacks older;
        PackSources older_sources;
    };

    // Has every drive's file follow its pack back in time. What a file would lose is first kept in another, and if that
    // throws Error nothing has changed.
    void go_back(const std::vector<Return>& machines);

    void forget_discarded_writes();

    // Returns what the drive holds afterwards. If it throws Error, the drive's pack is as before.
    std::optional<media::Pack> change(std::size_t machine, Host host, const ChangePack& change);

    // Takes over a pack that a saved state holds.
    void resume(std::size_t machine, Host host, unsigned unit, const std::string& source, const media::Pack& pack);

    void write(std::size_t machine, const SectorWrite& write);

    // Why writes cannot be kept just now, if so.
    std::optional<std::string> trouble();

    void revert(std::size_t machine);

    // Closes every pack, even if one fails.
    void close();

private:
    struct Drives {
        PackSources sources;
        std::array<std::optional<media::PackStore>, unit_count> stores;

        // With writes discarded, a pack that is taken out must still hold them when it is put back.
        std::map<std::string, media::Pack> unkept;
    };

    bool stays_in_drive(std::size_t machine, unsigned unit, const Return& back) const;
    void set_aside(const std::string& source, const media::Pack& pack) const;
    bool keeps_writes_to(const std::string& source) const;
    media::Pack open_without_store(std::size_t machine, const ChangePack& change, const std::string& source);

    std::vector<Drives> machines_;
    std::shared_ptr<const LabSources> earlier_sources_;
    bool discard_writes_;
    media::Notify notify_;
    std::map<std::string, media::Pack> unwritten_;  // With writes discarded, machines share each image.
};

}  // namespace alto::lab
