#include "emulator/debugger/history.hpp"

#include <fmt/core.h>

#include <map>
#include <random>
#include <thread>

#include "emulator/lab/sent_frames.hpp"
#include "emulator/media/pack_image.hpp"
#include "tests/emulator/debugger/rig.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::test {
namespace {

using testing::HasSubstr;
using GoingBack = Debugging;
using GoingBackSoak = Debugging;

std::vector<BootSector> busy_guests() { return {writer_guest(), talker_guest(10, 90), talker_guest(20, 80)}; }

Word count_on(const media::Pack& pack) { return pack.sector(written_sector).data[1]; }

TEST_F(GoingBackSoak, GivesTheHashesAndPicturesThatTheMachinesHadThenWithDiskCableAndKeysBusy) {
    start(busy_guests());
    std::mt19937 random(1973);
    std::map<std::int64_t, std::pair<std::vector<std::uint64_t>, Picture>> then;
    say("run 140ms");
    for (int turn = 0; turn < (soaking() ? 60 : 10); ++turn) {
        session->input(turn % 3).press(static_cast<Key>(random() % 32), turn % 2 == 0);
        session->input(0).move_mouse(turn, 3);
        say(fmt::format("run {}", 1 + random() % 400'000));
        if (turn % 4 == 0) say(fmt::format("poke 5000 {:o}", turn));
        then[now()] = {hashes(), debugger->seat().picture()};
    }
    ASSERT_GT(count_on(debugger->machine().disk.drives().pack(0).value()), 2);
    ASSERT_GT(session->lab().cable().counts(ethernet::Station{1}).frames_sent, 100U);

    std::vector<std::int64_t> times;
    times.reserve(then.size());
    for (const auto& entry : then) times.push_back(entry.first);
    std::ranges::shuffle(times, random);
    for (const std::int64_t time : times) {
        say(time < now() ? fmt::format("back {}", now() - time) : fmt::format("run {}", time - now()));
        ASSERT_EQ(now(), time);
        EXPECT_EQ(hashes(), then[time].first) << time;
        EXPECT_TRUE(debugger->seat().picture() == then[time].second) << time;
    }
}

TEST_F(GoingBack, AndLookingAtEverythingLeavesTheOutcomeAsWithNoDebugger) {
    const lab::LabPlan plan = plan_of(busy_guests());
    const lab::SessionOptions options{.discard_writes = true, .duration = std::chrono::milliseconds{200}};
    lab::Session plain(plan, options);
    while (!plain.finished()) plain.advance_towards(never);

    start(plan, options);
    say("break write 2001 log everywhere\nbreak collision log\nbreak micro Cursor if scanline == -1\nrun 150ms");
    for (const std::string_view move : {"step 30 nova", "back 2 task", "run 9000", "back scanline", "machine 43"}) {
        say(move);
        for (const std::string_view look :
             {"tasks", "datapath", "registers", "x 177030", "profile 1ms", "cable", "disk"})
            EXPECT_THAT(say(look), testing::Not(HasSubstr("error")));
    }
    EXPECT_THAT(say("continue"), HasSubstr("the run has ended"));
    EXPECT_EQ(hashes(), hashes_of(plain));
    EXPECT_TRUE(session->lab().cable() == plain.lab().cable());
}

TEST_F(GoingBack, ReplaysWhatTheServerSentAndTellsTheOutsideOfNoFrameTwice) {
    std::filesystem::create_directory(scratch / "boot");
    std::size_t frames = 0;
    start({listener_guest(), talker_guest()}, {.discard_writes = true,
                                               .network = {.serve = scratch / "boot"},
                                               .on_frame = [&](const ethernet::Frame& /*frame*/) { ++frames; }});
    say("run 300ms");
    ASSERT_THAT(say("cable 1000"), HasSubstr("the gateway sent"));
    const auto before = std::pair(hashes(), session->lab().cable());
    const std::size_t frames_before = frames;
    say("run 1\ngoto start\nrun 300ms");
    EXPECT_TRUE(std::pair(hashes(), session->lab().cable()) == before);
    EXPECT_EQ(frames, frames_before);
}

TEST_F(GoingBack, OnABridgedCableReplaysWhatCameInAndSendsNoFrameTwiceEvenOnANewCourse) {
    const lab::NetworkOptions network{.bridges = {.routes = {bridges::parse_route("local")}}};
    lab::LabPlan plan = plan_of({talker_guest(), talker_guest(3000)});
    lab::LabPlan far_plan{{plan.machines.back()}};
    plan.machines.pop_back();
    std::vector<Word> heard;
    lab::Session far(far_plan,
                     {.discard_writes = true, .network = network, .on_frame = [&](const ethernet::Frame& frame) {
                          if ((frame.packet.at(2) & 0377) == 042) heard.push_back(frame.packet[1]);
                      }});
    start(plan, {.discard_writes = true, .duration = std::chrono::hours{1}, .network = network});
    const auto run_both_until = [&](const auto& done) {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{30};
        while (!done() && std::chrono::steady_clock::now() < deadline) {
            say("run 5ms");
            far.advance_towards(far.lab().now() + std::chrono::milliseconds{5});
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
        return done();
    };
    ASSERT_TRUE(
        run_both_until([&] { return heard.size() >= 5 && say("cable 99").find("gateway") != std::string::npos; }));

    const std::int64_t then = now();
    const std::vector<std::uint64_t> before = hashes();
    say(fmt::format("run 1\ngoto start\nrun {}", then));
    EXPECT_EQ(hashes(), before);

    const std::int64_t last_sent = value("[2001]");
    say("goto 1\npoke 5000 1");
    ASSERT_TRUE(run_both_until([&] { return heard.back() > last_sent + 2; }));
    EXPECT_TRUE(std::ranges::adjacent_find(heard, std::greater_equal{}) == heard.end());
}

TEST_F(GoingBack, ChangesNoFileAndKeepsTheNewestPackAtExit) {
    start({writer_guest()}, {});
    say("run 400ms");
    const media::Pack newest = debugger->machine().disk.drives().pack(0).value();
    say("back 200ms\nrun 50ms");
    ASSERT_LT(count_on(debugger->machine().disk.drives().pack(0).value()), count_on(newest));
    session->close();
    EXPECT_TRUE(media::read_pack(scratch / "0.dsk") == newest);
    EXPECT_THAT(notices, testing::IsEmpty());
}

TEST_F(GoingBack, AndTakingAnotherCourseSetsTheNewerPackAsideAndSaysWhere) {
    start({writer_guest()}, {});
    say("run 400ms");
    const media::Pack newest = debugger->machine().disk.drives().pack(0).value();
    say("back 200ms\npoke 5000 1");
    EXPECT_EQ(debugger->latest(), debugger->now());
    ASSERT_EQ(notices.size(), 1U);
    ASSERT_THAT(notices.front(), HasSubstr("set aside as "));
    EXPECT_TRUE(media::read_pack(notices.front().substr(notices.front().rfind(" as ") + 4)) == newest);

    say("run 1ms");
    session->close();
    EXPECT_TRUE(media::read_pack(scratch / "0.dsk") == debugger->machine().disk.drives().pack(0));
}

TEST_F(GoingBack, DeletesNoPackThatWasSetAsideAndSaysWhenTheyMountUp) {
    start({writer_guest()}, {});
    const Path folder = data_folder() / "set-aside";
    std::filesystem::create_directories(folder);
    for (int number = 0; number < 9; ++number) write_file(folder / std::to_string(number), "older");
    say("run 400ms\nback 200ms\npoke 5000 1");
    EXPECT_THAT(notices.back(), HasSubstr("holds 10 packs in 2 MB"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), 10);
}

TEST_F(GoingBack, AnEditSaysOnceThatARecordingWillNotRepeatIt) {
    start({mirror_guest()}, {.discard_writes = true, .recording = scratch / "keys.script"});
    say("run 150ms\npoke 5000 1\nrun 1ms\nset ac0 1");
    EXPECT_THAT(notices, testing::ElementsAre(HasSubstr("will not repeat the run")));
}

TEST_F(GoingBack, KeepsItsCourseIfTheNewerPackCannotBeSetAside) {
    start({writer_guest()}, {});
    say("run 400ms\nback 200ms");
    std::filesystem::create_directories(data_folder());
    write_file(data_folder() / "set-aside", "in the way");
    const std::vector<std::uint64_t> before = hashes();
    EXPECT_THAT(say("poke 5000 1"), HasSubstr("set-aside"));
    EXPECT_EQ(hashes(), before);
    EXPECT_EQ(debugger->latest() - debugger->now(), std::chrono::milliseconds{200});
}

TEST_F(GoingBack, AKeyPressedThereStartsANewCourseAndAMovedMouseDoesNot) {
    start({mirror_guest()});
    session->input(0).press(Key{3}, true);
    say("run 200ms");
    session->input(0).press(Key{3}, false);
    say("run 200ms\nback 250ms");
    session->input(0).move_mouse(5, 5);
    say("run 1ms");
    EXPECT_LT(debugger->now(), debugger->latest());

    session->input(0).press(Key{4}, true);
    say("run 80ms");
    EXPECT_EQ(debugger->now(), debugger->latest());
    EXPECT_FALSE(debugger->machine().switches.down(Key{3}));
    EXPECT_TRUE(debugger->machine().switches.down(Key{4}));
}

TEST_F(GoingBack, PastAChangeOfPacksBringsBackTheOldPackAndItsFile) {
    start({writer_guest()}, {});
    const Path other = scratch.file("other.dsk", media::encode_pack(mirror_guest().pack()));
    say("run 200ms");
    EXPECT_ANY_THROW(session->change_pack(0, {lab::ChangePack::Kind::load, 0, scratch / "absent.dsk"}));
    session->change_pack(0, {lab::ChangePack::Kind::load, 0, other});
    say("run 100ms");
    const std::vector<std::uint64_t> later = hashes();
    say("run 1\ngoto 199ms");
    EXPECT_EQ(session->pack_sources(0).front(), scratch / "0.dsk");
    say("goto 300ms");
    EXPECT_EQ(hashes(), later);
    EXPECT_EQ(session->pack_sources(0).front(), other);

    say("goto 200ms\nback 1\npoke 5000 1\nrun 100ms");
    session->close();
    EXPECT_TRUE(media::read_pack(scratch / "0.dsk") == debugger->machine().disk.drives().pack(0));
}

TEST_F(GoingBack, StartsAfreshFromALoadedState) {
    start({mirror_guest(), mirror_guest()});
    say("run 1000");
    session->save_state(scratch / "early.state");
    say("run 9000\nback 10");
    session->load_state(scratch / "early.state");
    EXPECT_THAT(say("run 5\nback 100"), HasSubstr("the history starts here"));
    EXPECT_EQ(now(), 1000);
}

TEST_F(GoingBack, IsStillExactWhenStillsHaveBeenThinnedAndDroppedToFitTheLimits) {
    lab::Session own(plan_of({writer_guest()}), {.discard_writes = true});
    const debugger::HistoryLimits limits{std::chrono::seconds{1}, 150'000, frame_time, 20 * frame_time};
    debugger::History history(own, limits);
    const auto run_to = [&](Cycle moment) {
        while (history.now() < moment) history.advance_towards(moment, history.runner());
    };
    const Cycle middle{std::chrono::milliseconds{1100}};
    run_to(middle);
    const std::vector<std::uint64_t> then = hashes_of(own);
    run_to(Cycle{std::chrono::seconds{2}});
    EXPECT_LE(history.bytes(), limits.bytes);
    EXPECT_GT(history.earliest(), Cycle{});
    history.go_to(middle);
    EXPECT_EQ(hashes_of(own), then);
}

TEST_F(GoingBack, RemembersWhichPagesWereWrittenWhenStillsHaveBeenThinned) {
    BootSector guest;
    guest.pause(20'000);
    guest.set(030000, {1});
    guest.halt();
    lab::Session own(plan_of({guest}), {.discard_writes = true});
    debugger::History history(own, {std::chrono::minutes{1}, 100'000, frame_time, 1000 * frame_time});
    const Location place = location(030000);
    Cycle written;
    while (history.now() < Cycle{std::chrono::seconds{4}}) {
        if (own.lab().seats().front().machine().peek(place) == 0) written = history.now();
        history.advance_towards(history.now() + frame_time / 2, history.runner());
    }
    ASSERT_GT(written - history.landmark_before(written), 2 * frame_time);
    EXPECT_TRUE(history.may_have_written(0, place, place, written));
    EXPECT_FALSE(history.may_have_written(0, place, place, history.landmark_before(history.now())));
}

TEST_F(GoingBack, ToASessionsSnapshotRestoresMachinesAndPacksAndDropsWaitingInput) {
    lab::Session own(plan_of({writer_guest()}), {.discard_writes = true});
    const lab::Session::Snapshot snapshot = own.snapshot();
    const std::vector<std::uint64_t> then = hashes_of(own);
    while (own.lab().now() < Cycle{2 * booted}) own.advance_towards(never);
    own.input(0).type("left over");
    own.restore(snapshot);
    EXPECT_EQ(hashes_of(own), then);
    EXPECT_TRUE(own.input(0).idle());
}

TEST(SentFrames, OfACourseGivenUpAreHeldBackAsOftenAsTheyLeftAndNoLonger) {
    lab::SentFrames sent;
    const ethernet::Packet old{1};
    const ethernet::Packet again{2};
    const auto at = [](int milliseconds) { return Cycle{std::chrono::milliseconds{milliseconds}}; };
    EXPECT_TRUE(sent.is_new(old, at(1)) && sent.is_new(again, at(3)) && sent.is_new(again, at(4)));
    sent.change_course(at(2), at(5));
    EXPECT_TRUE(sent.is_new(old, at(3)));
    EXPECT_FALSE(sent.is_new(again, at(3)));
    sent.change_course(at(2), at(3));
    EXPECT_FALSE(sent.is_new(again, at(3)) || sent.is_new(again, at(6)));
    EXPECT_TRUE(sent.is_new(again, at(7)));
    EXPECT_TRUE(sent.is_new(old, at(900)));
}

}  // namespace
}  // namespace alto::test
