#include "emulator/media/pack_edit.hpp"

#include <algorithm>

#include "emulator/media/image_writer.hpp"
#include "emulator/media/pack_history.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::media {
namespace {

using Reach = PackChoice::Reach;

CopyKey key_for(const PackChoice& choice, const ImageFile& source) {
    return {choice.source, lineage_of(source), choice.host};
}

// `source` has been read and not claimed, so any obstacle is a lasting one.
std::optional<Path> chosen_copy(const PackChoice& choice, const ImageFile& source, const Notify& notify) {
    const bool writable = source.obstacle == Obstacle::none;
    if (choice.reach == Reach::image || (writable && choice.reach == Reach::as_a_machine)) return std::nullopt;
    const CopyKey key = key_for(choice, source);
    const std::vector<Path> copies = working_copies(key);
    const auto host = static_cast<unsigned>(key.host);
    if (copies.empty()) {
        if (!writable) return std::nullopt;
        throw Error("{}: host {:o} has no working copy of it; leave out --host to reach the image",
                    choice.source.string(), host);
    }
    notify(fmt::format("{}: using the working copy of host {:o}, {}", choice.source.string(), host,
                       copies.front().string()));
    return copies.front();
}

void edit_in_place(const Path& path, ImageWriter::Role role, const Notify& notify,
                   const std::function<Pack(const Pack&)>& edit) {
    ImageFile image = ImageFile::claim(path);
    if (image.obstacle == Obstacle::in_use)
        throw Error("{}: is in use by a running machine; stop that first", path.string());
    if (!image.claimed) {
        throw Error("{}: {}; `alto pack new NEW.dsk --from PACK` makes a copy that can be changed", path.string(),
                    describe(image.obstacle));
    }
    const Pack edited = edit(image.pack);
    const std::vector<SectorChange> changes = changes_between(image.pack, edited);
    if (changes.empty()) return;

    bool leaves_copies = false;
    if (role == ImageWriter::Role::users_image) {
        if (!image.journal) keep_original(image.path, image.pack, image.format);
        leaves_copies = has_working_copies(lineage_of(image));
        record_fresh_start(content_id(edited));
    }
    ImageWriter writer(std::move(image), role);
    writer.commit(changes);
    if (const auto behind = writer.finish()) notify(*behind);
    if (writer.displaced()) throw Error("{}: another program replaced it meanwhile; try again", path.string());
    if (leaves_copies) notify(path.string() + ": its working copies lack this change, so machines will start new ones");
}

}  // namespace

Pack read_chosen_pack(const PackChoice& choice, const Notify& notify) {
    const ImageFile source = ImageFile::read(choice.source);
    const std::optional<Path> copy = chosen_copy(choice, source, notify);
    return copy ? ImageFile::read(*copy).pack : source.pack;
}

void edit_chosen_pack(const PackChoice& choice, const Notify& notify, const std::function<Pack(const Pack&)>& edit) {
    const ImageFile source = ImageFile::read(choice.source);
    if (const std::optional<Path> copy = chosen_copy(choice, source, notify)) {
        edit_in_place(*copy, ImageWriter::Role::working_copy, notify, edit);
    } else if (source.obstacle == Obstacle::none || choice.reach == Reach::image) {
        edit_in_place(choice.source, ImageWriter::Role::users_image, notify, edit);
    } else {
        const CopyKey key = key_for(choice, source);
        const Path made = make_working_copy(key, edit(source.pack)).path;
        notify(fmt::format("{} {}: the change is in the working copy of host {:o}, {}", choice.source.string(),
                           describe(source.obstacle), static_cast<unsigned>(key.host), made.string()));
    }
}

void create_pack(const Path& path, const Pack& pack) {
    constexpr std::array unwritten{".bfs", ".gz", ".z", ".zip"};
    if (std::ranges::count(unwritten, lower_case(path.extension().string())) != 0)
        throw Error("{}: a new pack is a plain image, so end its name in .dsk or .dsk44", path.string());
    if (!create_image(path, pack)) throw Error("{}: already exists; choose another name", path.string());
}

}  // namespace alto::media
