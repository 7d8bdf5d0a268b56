#pragma once

#include <functional>
#include <optional>

#include "emulator/media/pack_store.hpp"

// Reading and changing packs from outside a machine.
namespace alto::media {

// An image, or one of its working copies. By default it is what a lone machine would boot: the image if that takes
// writes, and otherwise the working copy of the usual host.
struct PackChoice {
    Path source;
    std::optional<Host> host;  // Asks for this host's working copy.
    bool image_only = false;
};

Pack read_chosen_pack(const PackChoice& choice, const Notify& notify);

// Stores what `edit` returns: all of it, or after an Error or a crash none. Refuses a pack that a machine is using.
void edit_chosen_pack(const PackChoice& choice, const Notify& notify, const std::function<Pack(const Pack&)>& edit);

// Throws Error if the name is taken.
void create_pack(const Path& path, const Pack& pack);

}  // namespace alto::media
