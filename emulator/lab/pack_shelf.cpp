#include "emulator/lab/pack_shelf.hpp"

#include "emulator/lab/programs.hpp"
#include "emulator/media/durable_io.hpp"
#include "emulator/media/journal.hpp"
#include "emulator/media/pack_image.hpp"
#include "support/first_error.hpp"
#include "support/text.hpp"

namespace alto::lab {
namespace {

media::DriveKind kind_for_new_pack(const std::string& path) {
    return lower_case(path).ends_with(".dsk44") ? media::DriveKind::diablo44 : media::DriveKind::diablo31;
}

}  // namespace

PackShelf::PackShelf(std::size_t machine_count, bool discard_writes, media::Notify notify)
    : machines_(machine_count), discard_writes_(discard_writes), notify_(std::move(notify)) {}

std::optional<media::Pack> PackShelf::change(std::size_t machine, Host host, const ChangePack& change) {
    std::string& source = machines_.at(machine).sources.at(change.unit);
    std::optional<media::PackStore>& store = machines_[machine].stores[change.unit];
    const bool unloading = change.kind == ChangePack::Kind::unload;
    const std::string new_source = unloading || is_built_in(change.path)
                                       ? change.path
                                       : std::filesystem::absolute(change.path).lexically_normal().string();

    // Opening the drive's own file again would find it in use, by this very drive.
    std::error_code absent;
    const bool same_file =
        change.kind == ChangePack::Kind::load && std::filesystem::equivalent(source, new_source, absent);
    if (store && same_file) {
        store->close();
        store.reset();
    }

    std::optional<media::Pack> pack;
    std::optional<media::PackStore> new_store;
    if (!unloading && !keeps_writes_to(new_source)) {
        pack = open_without_store(machine, change, new_source);
        machines_[machine].unkept.insert_or_assign(new_source, *pack);
    } else if (!unloading) {
        new_store = change.kind == ChangePack::Kind::load
                        ? media::PackStore::open(change.path, host, notify_)
                        : media::PackStore::create(change.path, kind_for_new_pack(change.path), host, notify_);
        pack = new_store->opened();
    }
    if (store) store->close();
    store = std::move(new_store);
    source = new_source;
    return pack;
}

bool PackShelf::keeps_writes_to(const std::string& source) const { return !discard_writes_ && !is_program(source); }

media::Pack PackShelf::open_without_store(std::size_t machine, const ChangePack& change, const std::string& source) {
    if (change.kind == ChangePack::Kind::create) return media::Pack(kind_for_new_pack(source));
    if (machines_[machine].unkept.contains(source)) return machines_[machine].unkept.at(source);
    if (!unwritten_.contains(source))
        unwritten_.emplace(source, is_program(source) ? pack_with_program(change.path) : media::read_pack(change.path));
    return unwritten_.at(source);
}

void PackShelf::resume(std::size_t machine, Host host, unsigned unit, const std::string& source,
                       const media::Pack& pack) {
    Drives& drives = machines_.at(machine);
    drives.sources.at(unit) = source;
    if (!keeps_writes_to(source)) {
        drives.unkept.insert_or_assign(source, pack);
    } else if (!drives.stores[unit]) {
        drives.stores[unit] = media::PackStore::resume(source, pack, host, notify_);
    }
}

void PackShelf::go_back(const std::vector<Return>& machines) {
    const auto each_drive = [&](const auto& job) {
        for (std::size_t machine = 0; machine < machines.size(); ++machine) {
            for (unsigned unit = 0; unit < unit_count; ++unit) {
                job(machine, unit, machines[machine], stays_in_drive(machine, unit, machines[machine]));
            }
        }
    };
    each_drive([&](std::size_t machine, unsigned unit, const Return& back, bool stays) {
        if (stays && back.newer[unit] != back.older[unit])
            set_aside(machines_[machine].sources[unit], *back.newer[unit]);
    });

    // A pack that has come in since keeps its writes. It is let go first, as it may have been in another drive.
    each_drive([&](std::size_t machine, unsigned unit, const Return& /*back*/, bool stays) {
        if (!stays) machines_[machine].stores[unit].reset();
    });
    each_drive([&](std::size_t machine, unsigned unit, const Return& back, bool stays) {
        if (stays && back.newer[unit] != back.older[unit]) {
            for (const media::SectorChange& change : media::changes_between(*back.newer[unit], *back.older[unit]))
                machines_[machine].stores[unit]->write(change.index, change.after);
        }
        machines_[machine].sources[unit] = back.older_sources[unit];
        if (!stays && back.older[unit]) resume(machine, back.host, unit, back.older_sources[unit], *back.older[unit]);
    });
    earlier_sources_.reset();
}

// Whether one file takes the drive's writes both then and now.
bool PackShelf::stays_in_drive(std::size_t machine, unsigned unit, const Return& back) const {
    const Drives& drives = machines_.at(machine);
    return drives.stores[unit] && drives.sources[unit] == back.older_sources[unit] && back.newer[unit] &&
           back.older[unit] && back.newer[unit]->kind() == back.older[unit]->kind();
}

// The contents name the file, so none is overwritten by another.
void PackShelf::set_aside(const std::string& source, const media::Pack& pack) const {
    constexpr std::size_t longest_stem = 100;
    const Path folder = data_folder() / "set-aside";
    const Path path = folder / fmt::format("{}.{:016x}.{}", Path(source).stem().string().substr(0, longest_stem),
                                           static_cast<std::uint64_t>(media::content_id(pack)),
                                           pack.kind() == media::DriveKind::diablo31 ? "dsk" : "dsk44");
    media::make_folder(folder);
    write_file(path, media::encode_pack(pack));
    media::sync_folder_of(path);
    notify_(fmt::format("{} goes back with its machine; the newer pack is set aside as {}", source, path.string()));

    // Each may be the only copy of someone's work, so only its owner can tell which may go.
    constexpr std::size_t packs_between_reminders = 10;
    std::size_t count = 0;
    std::uintmax_t bytes = 0;
    std::error_code unknown;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder, unknown)) {
        const std::uintmax_t size = entry.file_size(unknown);
        bytes += unknown ? 0 : size;
        ++count;
    }
    if (count >= packs_between_reminders && count % packs_between_reminders == 0)
        notify_(fmt::format("{} holds {} packs in {} MB, and only you delete them", folder.string(), count,
                            bytes / mebibyte));
}

void PackShelf::forget_discarded_writes() {
    for (Drives& drives : machines_) drives.unkept.clear();
}

void PackShelf::write(std::size_t machine, const SectorWrite& write) {
    Drives& drives = machines_.at(machine);
    if (auto& store = drives.stores.at(write.unit)) store->write(write.index, write.sector);
    const auto unkept = drives.unkept.find(drives.sources[write.unit]);
    if (unkept != drives.unkept.end() && unkept->second.holds(write.index)) {
        unkept->second.write(write.index, write.sector);
    }
}

std::optional<std::string> PackShelf::trouble() {
    for (Drives& drives : machines_) {
        for (auto& store : drives.stores) {
            if (auto message = store ? store->trouble() : std::nullopt) return message;
        }
    }
    return std::nullopt;
}

void PackShelf::revert(std::size_t machine) {
    for (auto& store : machines_.at(machine).stores) {
        if (store) store->revert();
    }
}

void PackShelf::close() {
    FirstError errors;
    for (Drives& drives : machines_) {
        for (auto& store : drives.stores) {
            errors.attempt([&] {
                if (store) store->close();
                store.reset();
            });
        }
    }
    errors.rethrow();
}

}  // namespace alto::lab
