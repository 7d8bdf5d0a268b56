#include "emulator/media/pack_store.hpp"

#include "emulator/media/file_system_check.hpp"
#include "emulator/media/image_writer.hpp"
#include "emulator/media/pack_edit.hpp"
#include "emulator/media/pack_history.hpp"
#include "support/error.hpp"

namespace alto::media {

struct PackStore::State {
    State(CopyKey copy_key, const Pack& pack, Notify to_user)
        : key(std::move(copy_key)), notify(std::move(to_user)), opened(pack), current(pack) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    ~State() {
        try {
            close();
        } catch (const Error& error) {
            if (!failure_thrown) say("{}", error.what());
        }
    }

    template <typename... Arguments>
    void say(fmt::format_string<Arguments...> format, Arguments&&... arguments) const {
        if (notify) notify(fmt::format(format, std::forward<Arguments>(arguments)...));
    }

    void announce_copy(std::string_view verb) const {
        say("{} {}: host {:o} {} its working copy, {}", key.source.string(), reason, static_cast<unsigned>(key.host),
            verb, writer->path().string());
    }

    void write_through(ImageFile image) {
        if (!image.journal && access(journal_path(image.path).c_str(), F_OK) == 0) {
            say("{}: ignored, since it was not written for what the pack now holds", journal_path(image.path).string());
        }
        writer.emplace(std::move(image), ImageWriter::Role::users_image);
    }

    // Takes the first copy that is free and, if asked, holds exactly `opened`.
    bool pick_up(const std::vector<Path>& copies, bool exact) {
        for (const Path& path : copies) {
            ImageFile copy = ImageFile::claim(path);
            if (!copy.claimed || (exact && copy.pack != opened)) continue;
            if (copy.pack.kind() != opened.kind()) opened = copy.pack;
            // Written over the source's pack, the copy shares all the cylinders that are the same.
            for (const SectorIndex index : opened.indexes()) opened.write(index, copy.pack.sector(index));
            if (!copy.journal) copy.base = opened;
            current = copy.pack = opened;
            writer.emplace(std::move(copy), ImageWriter::Role::working_copy);
            announce_copy("goes on with");
            return true;
        }
        return false;
    }

    // Starts a working copy if `current` has changes that no file takes.
    void make_copy_if_needed() {
        if (writer && writer->displaced()) {
            made_copy = false;
            reason = "was changed or moved by another program";
            writer.reset();
            needs_copy = true;
        }
        if (!needs_copy) return;
        try {
            writer.emplace(make_working_copy(key, current), ImageWriter::Role::working_copy);
        } catch (const Error& error) {
            copy_trouble = error.what();
            return;
        }
        needs_copy = false;
        made_copy = true;
        copy_trouble.reset();
        announce_copy("writes to");
    }

    void change(std::span<const SectorChange> changes) {
        for (const SectorChange& change : changes) current.write(change.index, change.after);
        if (writer) {
            writer->append(changes);
        } else {
            needs_copy = !changes.empty() || needs_copy;
        }
        if (!copy_trouble) make_copy_if_needed();
    }

    void close() {
        const std::optional<std::string> behind = writer ? writer->finish() : std::nullopt;
        make_copy_if_needed();
        if (copy_trouble) throw Error("{}", *copy_trouble);
        if (behind) say("{}", *behind);
        if (made_copy && reverted && !behind) unlink(writer->path().c_str());
        made_copy = false;
        writer.reset();
    }

    CopyKey key;
    Notify notify;
    Pack opened;
    Pack current;
    std::optional<ImageWriter> writer;
    std::string reason;  // Why the source takes no writes, to follow its name.
    bool needs_copy = false;
    bool made_copy = false;
    bool reverted = false;
    bool failure_thrown = false;
    std::optional<std::string> copy_trouble;
};

PackStore::PackStore(std::unique_ptr<State> state) : state_(std::move(state)) {}
PackStore::PackStore(PackStore&& other) noexcept = default;
PackStore& PackStore::operator=(PackStore&& other) noexcept = default;
PackStore::~PackStore() = default;

PackStore PackStore::open(const Path& source, Host host, Notify notify) {
    ImageFile image = ImageFile::claim(source);
    auto state = std::make_unique<State>(CopyKey{source, lineage_of(image), host}, image.pack, std::move(notify));
    const std::vector<Path> copies = working_copies(state->key);
    if (!image.claimed) {
        state->reason = describe(image.obstacle);
        state->pick_up(copies, false);
        return PackStore(std::move(state));
    }
    if (const auto headers = check_headers(image.pack)) state->say("{}: {}", source.string(), *headers);
    if (!copies.empty()) {
        state->say("{} takes writes: host {:o} uses it, and not its working copy, {}", source.string(),
                   static_cast<unsigned>(host), copies.front().string());
    }
    state->write_through(std::move(image));
    return PackStore(std::move(state));
}

PackStore PackStore::resume(const Path& source, const Pack& pack, Host host, Notify notify) {
    auto state = std::make_unique<State>(CopyKey{source, {ContentId{}}, host}, pack, std::move(notify));
    std::optional<ImageFile> image;
    try {
        image = ImageFile::claim(source);
    } catch (const Error&) {
        state->reason = "cannot be opened";  // No matter: the saved state holds the whole pack.
    }
    const bool unchanged = image && image->pack == pack;
    if (image) {
        state->key.lineage = lineage_of(*image);
        state->reason = image->claimed ? "differs from the saved state" : describe(image->obstacle);
    }
    if (unchanged && image->claimed) {
        state->write_through(std::move(*image));
        return PackStore(std::move(state));
    }
    const std::vector<Path> copies = working_copies(state->key);
    if (!state->pick_up(copies, true) && !(unchanged && copies.empty())) {
        state->key.purpose = CopyPurpose::state;
        state->pick_up(working_copies(state->key), true);
    }
    return PackStore(std::move(state));
}

PackStore PackStore::create(const Path& path, DriveKind kind, Host host, Notify notify) {
    create_pack(path, Pack(kind));
    return open(path, host, std::move(notify));
}

const Pack& PackStore::opened() const { return state_->opened; }

void PackStore::write(SectorIndex index, const Sector& sector) {
    const SectorChange change{.index = index, .before = state_->current.sector(index), .after = sector};
    if (change.before == change.after) return;
    state_->reverted = false;
    state_->change({&change, 1});
}

std::optional<std::string> PackStore::trouble() {
    state_->make_copy_if_needed();
    const std::optional<std::string> cause = state_->writer ? state_->writer->retry() : state_->copy_trouble;
    if (!cause) return std::nullopt;
    return *cause + "; the machine goes on once its writes can be kept";
}

void PackStore::revert() {
    if (state_->needs_copy) {
        state_->needs_copy = false;
        state_->copy_trouble.reset();
        state_->current = state_->opened;
    }
    state_->change(changes_between(state_->current, state_->opened));
    state_->reverted = true;
}

void PackStore::close() {
    try {
        state_->close();
    } catch (const Error& error) {
        state_->failure_thrown = true;
        throw Error("{}: the machine's last writes could not be kept: {}", state_->key.source.string(), error.what());
    }
}

}  // namespace alto::media
