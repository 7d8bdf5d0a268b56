#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "emulator/media/pack.hpp"
#include "support/files.hpp"

namespace alto::media {

// Receives one line for the user, such as where a working copy is.
using Notify = std::function<void(const std::string&)>;

// Keeps on the host's disk what a guest writes to one pack.
class PackStore {
public:
    // Opens an image for the machine `host`. If the file cannot take writes they go to a working copy.
    static PackStore open(const Path& source, Host host, Notify notify);

    // Goes on from `pack`, the contents that a saved state holds for `source`. Writes go where they went before if
    // that still holds exactly `pack`, and otherwise to a new working copy: nothing newer is overwritten.
    static PackStore resume(const Path& source, const Pack& pack, Host host, Notify notify);

    // Makes a formatted, empty image. Throws Error if the name is taken.
    static PackStore create(const Path& path, DriveKind kind, Host host, Notify notify);

    PackStore(PackStore&& other) noexcept;
    PackStore& operator=(PackStore&& other) noexcept;
    ~PackStore();

    // The pack as it was when opened.
    const Pack& opened() const;

    // The write survives the death of this process at once, and a power cut within a second. If the host's disk
    // refuses it, it is kept in memory and trouble() says why.
    void write(SectorIndex index, const Sector& sector);

    // Tries any refused writes again. While it returns a message, the machine should not run.
    std::optional<std::string> trouble();

    // Puts the pack back as it was when opened.
    void revert();

    // Brings the image itself up to date. Throws Error if writes remain that could not be kept.
    void close();

private:
    struct State;
    explicit PackStore(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace alto::media
