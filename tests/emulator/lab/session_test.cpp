#include "emulator/lab/session.hpp"

#include "emulator/media/pack_image.hpp"
#include "tests/emulator/lab/guests.hpp"
#include "tests/helpers/errors.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::lab {
namespace {

TEST(Sessions, GoOnKeepingTheirWritesAfterAStateFailsToLoad) {
    const test::Scratch scratch;
    const std::string image = media::encode_pack(test::writer_guest().pack());
    const Path gone = scratch.file("gone.dsk", image);
    Session(plan_alike({.images = {gone}}, 2), {.discard_writes = true}).save_state(scratch / "two.state");
    std::filesystem::remove(gone);
    scratch.file(data_folder() / "working-copies/gone.0000000000000000-host43-1.dsk", "damaged");

    const Path own = scratch.file("own.dsk", image);
    Session session(plan_alike({.images = {own}}, 1), {.duration = std::chrono::seconds{1}});
    EXPECT_THAT(test::error_from([&] { session.load_state(scratch / "two.state"); }), testing::HasSubstr("host43"));
    while (!session.finished()) session.advance_towards(never);
    session.close();

    const media::Pack kept = media::read_pack(own);
    EXPECT_GT(kept.sector(test::written_sector).data[1], 0);
    EXPECT_TRUE(kept == session.lab().seats().front().machine().disk.drives().pack(0));
}

}  // namespace
}  // namespace alto::lab
