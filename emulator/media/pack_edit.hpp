#pragma once

#include <functional>

#include "emulator/media/pack_store.hpp"

// Reading and changing packs from outside a machine.
namespace alto::media {

// An image, or one of its working copies.
struct PackChoice {
    // By default, what a lone machine would boot: the image if that takes writes, and otherwise the host's copy.
    enum class Reach : std::uint8_t { as_a_machine, working_copy, image };

    Path source;
    Host host{};
    Reach reach = Reach::as_a_machine;
};

Pack read_chosen_pack(const PackChoice& choice, const Notify& notify);

// Stores what `edit` returns: all of it, or after an Error or a crash none. Refuses a pack that a machine is using.
void edit_chosen_pack(const PackChoice& choice, const Notify& notify, const std::function<Pack(const Pack&)>& edit);

// Throws Error if the name is taken.
void create_pack(const Path& path, const Pack& pack);

}  // namespace alto::media
