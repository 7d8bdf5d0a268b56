#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "emulator/lab/action.hpp"
#include "emulator/media/pack_store.hpp"

namespace alto::lab {

// For each of a machine's drives, the file that its pack came from; empty if it has none.
using PackSources = std::array<std::string, unit_count>;

// The host's side of every drive in a lab: where each pack came from and where its writes go.
class PackShelf {
public:
    PackShelf(std::size_t machine_count, bool discard_writes, media::Notify notify);

    const PackSources& sources(std::size_t machine) const { return machines_.at(machine).sources; }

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

    bool keeps_writes_to(const std::string& source) const;
    media::Pack open_without_store(std::size_t machine, const ChangePack& change, const std::string& source);

    std::vector<Drives> machines_;
    bool discard_writes_;
    media::Notify notify_;
    std::map<std::string, media::Pack> unwritten_;  // With writes discarded, machines share each image.
};

}  // namespace alto::lab
