#include <fstream>
#include <thread>

#include "emulator/media/pack_edit.hpp"
#include "tests/emulator/media/store_fixture.hpp"
#include "tests/helpers/errors.hpp"

namespace alto::media {
namespace {

using test::error_from;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Store : StoreFixture {
    // Runs hosts 42 and 43 together. Each finds the mark that it left last time, and leaves the next.
    void expect_two_machines_to_find(Word first_mark, Word second_mark) {
        PackStore first = open(042);
        EXPECT_EQ(mark_on(first.opened()), first_mark);
        mark(first, first_mark + 1);
        PackStore second = open(043);
        EXPECT_EQ(mark_on(second.opened()), second_mark);
        mark(second, second_mark + 100);
    }

    PackChoice copy_of(std::uint8_t host) const { return {image, Host{host}, PackChoice::Reach::working_copy}; }

    void put_mark(const PackChoice& choice, Word value) {
        edit_chosen_pack(choice, notify, [&](Pack pack) {
            pack.write(place, marked_sector(place, value));
            return pack;
        });
    }
};

TEST_F(Store, OpeningAndNeverChangingAnythingLeavesNoFile) {
    PackStore first = open();
    PackStore second = open(043);
    for (PackStore* store : {&first, &second}) {
        store->write(place, pristine.sector(place));
        store->revert();
        EXPECT_EQ(store->trouble(), std::nullopt);
        store->close();
    }
    EXPECT_THAT(files_in("."), testing::SizeIs(1));
    EXPECT_THAT(files_in("packs"), ElementsAre(image));
    EXPECT_THAT(lines, IsEmpty());
}

TEST_F(Store, ReadersSeeAWriteAtOnceAndTheImageFollowsWithNoFurtherCall) {
    PackStore store = open();
    for (const Word value : {Word{5}, Word{6}}) {
        mark(store, value);
        EXPECT_EQ(mark_on(read_pack(image)), value);
        for (int wait = 0; wait < 300 && mark_on(bare_image()) != value; ++wait) {
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
        }
        EXPECT_EQ(mark_on(bare_image()), value);
    }
    store.close();
    EXPECT_THAT(files_in("packs"), ElementsAre(image));
}

TEST_F(Store, TheOriginalIsKeptOnceAndAByteSwappedImageStaysSo) {
    const std::string swapped = byte_swapped(encode_pack(pristine));
    write_file(image, swapped);
    Pack expected = pristine;
    for (Word run = 1; run <= 3; ++run) {
        PackStore store = open();
        mark(store, run);
        expected.write(place, marked_sector(place, run));
    }
    EXPECT_TRUE(read_file(image, 8 * mebibyte) == byte_swapped(encode_pack(expected)));
    put_mark({image}, 9);
    put_mark({image}, 10);
    ASSERT_EQ(originals().size(), 1);
    EXPECT_TRUE(read_file(originals()[0], 8 * mebibyte) == swapped);
}

TEST_F(Store, AFileThatCannotTakeWritesGetsAWorkingCopyThatIsFoundAgain) {
    const std::string plain = encode_pack(pristine);
    unsigned host = 1;
    for (const auto& [reason, bytes] : Members{{"is compressed", gzipped(plain)},
                                               {"is a CopyDisk image", copydisk_stream(pristine)},
                                               {"is read-only", plain}}) {
        write_file(image, bytes);
        if (bytes == plain) make_read_only();
        lines.clear();
        PackStore store = open(++host);
        mark(store, 4);
        mark(store, 5);
        store.close();
        EXPECT_THAT(lines, ElementsAre(AllOf(HasSubstr(reason), HasSubstr("working-copies/games."))));
        EXPECT_EQ(mark_on(open(host).opened()), 5);
        EXPECT_EQ(mark_on(open(0100).opened()), 0);
        EXPECT_THAT(lines, ElementsAre(testing::_, HasSubstr("goes on with its working copy")));
        EXPECT_TRUE(read_file(image, 8 * mebibyte) == bytes);
    }
    EXPECT_THAT(originals(), IsEmpty());
}

TEST_F(Store, TheSecondMachineFindsItsCopyThoughTheFirstChangedTheSource) {
    expect_two_machines_to_find(0, 1);
    expect_two_machines_to_find(1, 101);
    std::filesystem::rename(image, scratch / "packs/renamed.dsk");
    image = scratch / "packs/renamed.dsk";
    expect_two_machines_to_find(2, 201);
    EXPECT_EQ(copies().size(), 1);
}

TEST_F(Store, ARebuiltOrEditedImageNeverBootsAStaleCopy) {
    expect_two_machines_to_find(0, 1);
    write_file(image, encode_pack(sample_pack(2)));
    expect_two_machines_to_find(0, 1);
    put_mark({image}, 50);
    EXPECT_THAT(lines.back(), HasSubstr("machines will start new ones"));
    expect_two_machines_to_find(50, 51);
    EXPECT_EQ(copies().size(), 3);
}

TEST_F(Store, EachDriveOfOneMachineKeepsItsOwnCopy) {
    make_read_only();
    for (Word run = 0; run < 3; ++run) {
        PackStore first = open();
        PackStore second = open();
        EXPECT_EQ(mark_on(first.opened()), run);
        EXPECT_EQ(mark_on(second.opened()), 10 * run);
        mark(first, run + 1);
        mark(second, word(10 * run + 10));
    }
}

TEST_F(Store, RevertingRestoresTheImageAndDropsANewCopy) {
    PackStore first = open();
    PackStore second = open(043);
    for (PackStore* store : {&first, &second}) {
        mark(*store, 5);
        store->revert();
        store->close();
    }
    EXPECT_EQ(bare_image(), pristine);
    EXPECT_THAT(copies(), IsEmpty());
}

TEST_F(Store, ASavedStateGoesOnInPlaceOnlyIfNothingNewerIsThere) {
    const auto resume_and_mark = [&](const Pack& saved, Word value) {
        PackStore store = PackStore::resume(image, saved, Host{042}, notify);
        EXPECT_EQ(store.opened(), saved);
        mark(store, value);
    };
    resume_and_mark(pristine, 1);
    EXPECT_THAT(copies(), IsEmpty());
    resume_and_mark(pristine, 2);
    ASSERT_EQ(copies().size(), 1);
    resume_and_mark(read_pack(copies()[0]), 3);
    ASSERT_EQ(copies().size(), 1);
    EXPECT_EQ(mark_on(read_pack(copies()[0])), 3);

    make_read_only();
    EXPECT_EQ(mark_on(open().opened()), 1);
    std::filesystem::remove(image);
    resume_and_mark(pristine, 4);
    EXPECT_EQ(copies().size(), 2);
}

TEST_F(Store, ANewDiskNeverOverwrites) {
    EXPECT_THAT(error_from([&] { PackStore::create(image, DriveKind::diablo31, Host{1}, notify); }),
                HasSubstr("already exists"));
    EXPECT_EQ(bare_image(), pristine);
    image = scratch / "new.dsk44";
    PackStore store = PackStore::create(image, DriveKind::diablo44, Host{1}, notify);
    mark(store, 5);
    store.close();
    EXPECT_EQ(bare_image().kind(), DriveKind::diablo44);
    EXPECT_EQ(mark_on(bare_image()), 5);
    EXPECT_THAT(originals(), IsEmpty());
}

TEST_F(Store, AnImageReplacedUnderARunningMachineIsLeftAloneAndNoWriteIsLost) {
    for (const Word version : {Word{2}, Word{3}}) {
        PackStore store = open();
        const auto before = last_write_time(image);
        if (version == 2) {
            write_file(image, encode_pack(sample_pack(version)));
        } else {
            std::ofstream(image, std::ios::binary) << encode_pack(sample_pack(version));
            last_write_time(image, before + std::chrono::seconds(1));
        }
        mark(store, version);
        store.close();
        EXPECT_EQ(read_pack(image), sample_pack(version));
        ASSERT_THAT(lines.back(), HasSubstr("changed or moved by another program"));
        EXPECT_EQ(mark_on(read_pack(lines.back().substr(lines.back().rfind(", ") + 2))), version);
    }
}

TEST_F(Store, TouchingTheImageDoesNotDivertWrites) {
    PackStore store = open();
    mark(store, 5);
    last_write_time(image, last_write_time(image) + std::chrono::seconds(1));
    store.close();
    EXPECT_EQ(mark_on(bare_image()), 5);
}

TEST_F(Store, EditsRespectARunningMachineAndReachCopiesByHost) {
    PackStore first = open();
    PackStore second = open(043);
    mark(second, 5);
    EXPECT_THAT(error_from([&] { put_mark({image}, 6); }), HasSubstr("in use by a running machine"));
    EXPECT_THAT(error_from([&] { put_mark(copy_of(043), 6); }), HasSubstr("in use by a running machine"));
    EXPECT_THAT(error_from([&] { put_mark(copy_of(044), 6); }), HasSubstr("host 44 has no working copy"));
    EXPECT_EQ(mark_on(read_chosen_pack(copy_of(043), notify)), 5);
    second.close();
    put_mark(copy_of(043), 6);
    EXPECT_EQ(mark_on(open(043).opened()), 6);
    EXPECT_EQ(bare_image(), pristine);
}

}  // namespace
}  // namespace alto::media
