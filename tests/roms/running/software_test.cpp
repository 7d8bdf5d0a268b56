#include "emulator/lab/session.hpp"
#include "emulator/media/file_system.hpp"
#include "emulator/media/pack_image.hpp"
#include "support/big_endian.hpp"
#include "tests/helpers/scratch.hpp"
#include "tests/roms/running/devices.hpp"

// Xerox's programs that use the Ethernet, which no acceptance case does.
namespace alto::test {
namespace {

void run_for(lab::Session& session, Cycles span) {
    for (const Cycle end = session.lab().now() + span; session.lab().now() < end;) session.advance_towards(end);
}

// Trek shows the last message that it received, in white, under its status line.
int message_pixels(const lab::Seat& seat) {
    int white = 0;
    for (int y = 275; y < 287; ++y) {
        for (int x = 45; x < 530; ++x) white += seat.picture().black(x, y) ? 0 : 1;
    }
    return white;
}

TEST(XeroxSoftware, TwoMachinesPlayTrek) {
    SKIP_WITHOUT_CORPUS();
    using std::chrono::seconds;
    const Scratch scratch;
    lab::Session session(lab::plan_alike({.images = {corpus() / "packs/games.dsk"}}, 2), {.discard_writes = true});
    const std::vector<lab::Seat>& seats = session.lab().seats();
    run_for(session, seconds{16});
    session.input(0).type("trek\n");
    run_for(session, seconds{1});  // Or both ships would draw the same place, and collide.
    session.input(1).type("trek\n");
    run_for(session, seconds{7});

    for (const std::size_t player : {0, 1}) {
        const lab::Seat& other = seats[1 - player];
        const int before = message_pixels(other);
        session.input(player).type(player == 0 ? "hi\n" : "surrender your ship\n");
        run_for(session, seconds{player == 0 ? 7 : 6});
        EXPECT_GT(message_pixels(other), before + 100) << player;
        EXPECT_GT(other.frames_received(), 30);
    }
}

TEST(XeroxSoftware, TheRealBreathOfLifeAsksForItsBootFile) {
    SKIP_WITHOUT_CORPUS();
    const Path pack = corpus() / "packs/games.dsk";
    const std::string executive = media::FileSystem(media::read_pack(pack), pack.string()).read("Executive.Run");
    constexpr std::size_t loader_offset = 25656;
    constexpr std::size_t loader_bytes = 504;
    ethernet::Packet breath = words_of(executive.substr(loader_offset, loader_bytes));
    breath.insert(breath.begin(), {0177401, 0602});
    breath.resize(256);

    Rig rig(Rom::ours);
    for (const Key key : {Key::bs, Key::quote}) rig.machine.switches.set(key, true);
    rig.machine.reset();
    rig.run(10 * line_time);
    put_on_cable(rig, breath);
    rig.run(30 * frame_time);

    const std::vector<ethernet::Packet> sent = take_sent_packets(rig);
    ASSERT_FALSE(sent.empty());
    constexpr Word pup = 01000;
    constexpr Word boot_file_request = 0244;
    constexpr Word net_exec = 010;
    EXPECT_EQ(sent[0].at(0), static_cast<Word>(rig_host));
    EXPECT_EQ(sent[0].at(1), pup);
    EXPECT_EQ(sent[0].at(3) & 0377, boot_file_request);
    EXPECT_EQ(sent[0].at(5), net_exec);
}

}  // namespace
}  // namespace alto::test
