#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <xxhash.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "emulator/media/journal.hpp"
#include "emulator/media/pack_edit.hpp"
#include "tests/emulator/media/store_fixture.hpp"
#include "tests/helpers/errors.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::media {
namespace {

using std::chrono::microseconds;
using test::error_from;
using testing::HasSubstr;
using testing::Optional;

// An endless series of writes, in which every prefix gives different contents.
SectorIndex place_of_write(unsigned number) { return SectorIndex{word(number * 7 % 97 * 50)}; }
Sector sector_of_write(unsigned number) { return marked_sector(place_of_write(number), word(number + 1)); }

// Makes the host's disk refuse all that lies past `bytes` in any file.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes) {
        std::signal(SIGXFSZ, SIG_IGN);
        getrlimit(RLIMIT_FSIZE, &old_);
        const rlimit limit{bytes, old_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FileSizeLimit() { setrlimit(RLIMIT_FSIZE, &old_); }

private:
    rlimit old_{};
};

// A forked process that is killed with this object.
class Victim {
public:
    explicit Victim(const std::function<void()>& work) : id_(fork()) {
        if (id_ != 0) return;
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        error_from(work);
        _exit(1);
    }
    ~Victim() {
        kill(id_, SIGKILL);
        int status = 0;
        waitpid(id_, &status, 0);
        EXPECT_TRUE(WIFSIGNALED(status)) << "the writer failed by itself";
    }

private:
    pid_t id_;
};

struct Crash : StoreFixture {
    using Counter = std::atomic<unsigned>;
    Counter* acknowledged =
        new (mmap(nullptr, sizeof(Counter), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)) Counter(0);
    bool soak = test::soaking();
    Pack model = pristine;
    unsigned modelled = 0;

    ~Crash() override { munmap(acknowledged, sizeof(Counter)); }

    [[noreturn]] void write_for_ever(unsigned writes_a_run) const {
        while (true) {
            PackStore store = open();
            for (unsigned count = 0; count < writes_a_run; ++count) {
                store.write(place_of_write(*acknowledged), sector_of_write(*acknowledged));
                ++*acknowledged;
                std::this_thread::sleep_for(microseconds(100));
            }
        }
    }

    void wait_for_a_write(unsigned after) const {
        for (int wait = 0; wait < 100'000 && *acknowledged == after; ++wait)
            std::this_thread::sleep_for(microseconds(200));
    }

    // Whether the pack is the result of the first `least` to `most` writes.
    bool is_a_prefix(const Pack& pack, unsigned least, unsigned most) {
        for (; modelled < least; ++modelled) model.write(place_of_write(modelled), sector_of_write(modelled));
        Pack candidate = model;
        for (unsigned next = least; next < most && candidate != pack; ++next) {
            candidate.write(place_of_write(next), sector_of_write(next));
        }
        return candidate == pack;
    }

    // Short runs are killed while opening, recovering or closing, and long ones while the thread updates the image.
    void kill_writers(const std::function<Pack()>& reopen) {
        std::mt19937 random(1973);
        for (int round = 0; round < (soak ? 600 : 16); ++round) {
            const bool long_run = round % 8 == 7;
            {
                const unsigned before = *acknowledged;
                const Victim writer([&] { write_for_ever(long_run ? 1'000'000 : 20); });
                if (round % 4 != 1) wait_for_a_write(before);
                std::this_thread::sleep_for(
                    microseconds(random() % (round % 2 == 0 ? 60'000 : 20'000) + (long_run ? 298'000 : 0)));
            }
            ASSERT_TRUE(is_a_prefix(reopen(), *acknowledged, *acknowledged + 1)) << "round " << round;
        }
    }

    // Three writes, of which two are to one sector.
    Journal sample_journal() const {
        const auto change = [](Word before, Word after) {
            return SectorChange{SectorIndex{500}, 1, marked_sector(SectorIndex{500}, before),
                                marked_sector(SectorIndex{500}, after)};
        };
        const SectorChange other{place, 1, pristine.sector(place), marked_sector(place, 9)};
        return {content_id(pristine), content_id(pristine), {change(1, 2), other, change(2, 3)}};
    }

    Pack after(const Journal& journal, std::size_t count) const {
        Pack pack = pristine;
        for (const SectorChange& change : std::span(journal.changes).first(count))
            pack.write(change.index, change.after);
        return pack;
    }

    void leave_journal(std::string_view bytes) const { scratch.file(journal_path(image), bytes); }
};

TEST_F(Crash, SoakKillingAWriterLosesNoAcknowledgedWrite) {
    kill_writers([&] { return read_pack(image); });
    const Pack last = read_pack(image);
    open().close();
    EXPECT_EQ(bare_image(), last);
    EXPECT_THAT(files_in("packs"), testing::ElementsAre(image));
    std::vector<Path> kept = originals();
    std::erase_if(kept, [](const Path& path) { return path.extension() != ".dsk"; });
    ASSERT_EQ(kept.size(), 1);
    EXPECT_EQ(read_pack(kept[0]), pristine);
}

TEST_F(Crash, SoakKillingAWriterLosesNothingFromItsWorkingCopy) {
    make_read_only();
    kill_writers([&] { return read_chosen_pack({image, Host{042}}, notify); });
}

TEST_F(Crash, SoakAReaderBesideAWriterAlwaysSeesAWholePack) {
    for (const unsigned writes_a_run : {30U, 1'000'000U}) {
        const Victim writer([&] { write_for_ever(writes_a_run); });
        for (const unsigned goal = *acknowledged + std::min(writes_a_run * 10, 2500U) * (soak ? 10 : 1);
             *acknowledged < goal;) {
            const unsigned before = *acknowledged;
            const Pack pack = read_pack(image);
            ASSERT_TRUE(is_a_prefix(pack, before, *acknowledged + 1));
            wait_for_a_write(before);
            ASSERT_GT(*acknowledged, before);
            std::this_thread::sleep_for(microseconds(5000));
        }
    }
}

TEST_F(Crash, AWorkingCopyIsFoundAfterTheSourcesWriterWasKilled) {
    {
        const Victim writer([&] { write_for_ever(1'000'000); });
        wait_for_a_write(0);
        PackStore second = open(043);
        mark(second, 5);
    }
    for (int run = 0; run < 2; ++run) {
        const PackStore first = open();
        EXPECT_EQ(mark_on(open(043).opened()), 5);
    }
}

TEST_F(Crash, ATornJournalGivesTheWholeWritesBeforeTheTear) {
    const Journal journal = sample_journal();
    const std::string bytes = journal.encode(0);
    for (std::size_t tear = 0; tear < bytes.size(); tear += 277) {
        std::size_t whole = 0;
        while (Journal::length(whole + 1) <= tear) ++whole;
        std::string flipped = bytes;
        flipped[tear] ^= 1;
        for (const std::string& torn : {bytes.substr(0, tear), flipped}) {
            leave_journal(torn);
            EXPECT_EQ(read_pack(image), after(journal, whole)) << tear;
        }
    }
}

TEST_F(Crash, AGroupOfChangesCountsWholeOrNotAtAll) {
    const std::string bytes = Journal{content_id(pristine), {}, changes_between(pristine, sample_pack(2))}.encode(0);
    leave_journal(bytes.substr(0, bytes.size() - 1));
    EXPECT_EQ(read_pack(image), pristine);
    leave_journal(bytes);
    EXPECT_EQ(read_pack(image), sample_pack(2));
}

TEST_F(Crash, AnImageTornInsideASectorIsMendedWhenOpened) {
    const Journal journal = sample_journal();
    const std::size_t tear = 500 * 534 + 300;
    write_file(image, encode_pack(after(journal, 1)).substr(0, tear) + encode_pack(after(journal, 3)).substr(tear));
    leave_journal(journal.encode(0));
    const PackStore store = open();
    EXPECT_EQ(bare_image(), after(journal, 3));
    EXPECT_EQ(read_pack(originals().at(0)), pristine);
}

TEST_F(Crash, AJournalFromOtherContentsIsNotApplied) {
    for (const SectorIndex differing : {SectorIndex{3}, place}) {
        Pack replacement = pristine;
        replacement.write(differing, marked_sector(differing, 77));
        write_file(image, encode_pack(replacement));
        leave_journal(sample_journal().encode(0));
        EXPECT_EQ(read_pack(image), replacement);
        EXPECT_EQ(open().opened(), replacement);
        EXPECT_THAT(lines.back(), HasSubstr("games.dsk.journal: ignored"));
    }
}

TEST_F(Crash, StoredFormatsDoNotChangeAndALaterJournalIsRefused) {
    EXPECT_EQ(content_id(pristine), ContentId{0x4344E6AEA2B1522F});
    std::string bytes = sample_journal().encode(0);
    EXPECT_EQ(bytes.size(), 40 + 3 * 1080);
    EXPECT_EQ(XXH3_64bits(bytes.data(), bytes.size()), 5'983'093'968'608'569'706);
    bytes[12] = 2;
    const XXH64_hash_t checksum = XXH3_64bits(bytes.data(), 32);
    leave_journal(bytes.replace(32, 8, reinterpret_cast<const char*>(&checksum), 8));
    EXPECT_THAT(error_from([&] { read_pack(image); }), HasSubstr("journal of version 2"));
}

TEST_F(Crash, AFullDiskIsReportedAndNothingIsLostOnceThereIsRoom) {
    PackStore first = open();
    PackStore second = open(043);
    for (PackStore* store : {&first, &second}) {
        {
            const FileSizeLimit full(1500);
            for (Word value = 1; value <= 3; ++value) mark(*store, value);
            EXPECT_THAT(store->trouble(), Optional(HasSubstr("File too large")));
            EXPECT_THAT(error_from([&] { store->close(); }), HasSubstr("could not be kept"));
        }
        EXPECT_EQ(store->trouble(), std::nullopt);
        store->close();
    }
    EXPECT_EQ(mark_on(bare_image()), 3);
    ASSERT_EQ(copies().size(), 1);
    EXPECT_EQ(mark_on(read_pack(copies()[0])), 3);
}

TEST_F(Crash, WithNoRoomForTheOriginalTheImageIsUntouchedAndTheJournalKeepsTheWrite) {
    {
        const FileSizeLimit full(mebibyte);
        PackStore store = open();
        mark(store, 5);
        for (int wait = 0; wait < 3000 && !store.trouble(); ++wait) std::this_thread::sleep_for(microseconds(10'000));
        EXPECT_THAT(store.trouble(), Optional(HasSubstr("originals")));
        store.close();
    }
    EXPECT_THAT(lines, testing::ElementsAre(HasSubstr("nothing is lost")));
    EXPECT_EQ(bare_image(), pristine);
    open().close();
    EXPECT_EQ(mark_on(bare_image()), 5);
}

TEST_F(Crash, AnEditThatTheDiskRefusesChangesNothing) {
    edit_chosen_pack({image}, notify, [](const Pack&) { return sample_pack(2); });
    {
        const FileSizeLimit full(3000);
        const auto edit = [&] { edit_chosen_pack({image}, notify, [](const Pack&) { return sample_pack(3); }); };
        EXPECT_THAT(error_from(edit), HasSubstr("the pack is unchanged"));
    }
    EXPECT_EQ(read_pack(image), sample_pack(2));
    EXPECT_THAT(files_in("packs"), testing::ElementsAre(image));
}

}  // namespace
}  // namespace alto::media
