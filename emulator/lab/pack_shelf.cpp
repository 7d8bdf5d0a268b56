#include "emulator/lab/pack_shelf.hpp"

#include "emulator/media/pack_image.hpp"
#include "support/error.hpp"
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
    const std::string new_source = unloading ? "" : std::filesystem::absolute(change.path).lexically_normal().string();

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
    if (!unloading && discard_writes_) {
        pack = open_without_store(change);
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

media::Pack PackShelf::open_without_store(const ChangePack& change) {
    if (const auto known = unwritten_.find(change.path); known != unwritten_.end()) return known->second;
    const bool creating = change.kind == ChangePack::Kind::create;
    return unwritten_
        .emplace(change.path, creating ? media::Pack(kind_for_new_pack(change.path)) : media::read_pack(change.path))
        .first->second;
}

void PackShelf::resume(std::size_t machine, Host host, unsigned unit, const std::string& source,
                       const media::Pack& pack) {
    Drives& drives = machines_.at(machine);
    drives.sources.at(unit) = source;
    if (!discard_writes_) drives.stores[unit] = media::PackStore::resume(source, pack, host, notify_);
}

void PackShelf::write(std::size_t machine, const SectorWrite& write) {
    if (auto& store = machines_.at(machine).stores.at(write.unit)) store->write(write.index, write.sector);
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
    std::exception_ptr failure;
    for (Drives& drives : machines_) {
        for (auto& store : drives.stores) {
            try {
                if (store) store->close();
                store.reset();
            } catch (const Error&) {
                failure = std::current_exception();
            }
        }
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace alto::lab
