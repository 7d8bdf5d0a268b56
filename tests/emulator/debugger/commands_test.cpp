#include "emulator/debugger/commands.hpp"

#include <fmt/core.h>

#include <numeric>

#include "roms/built_in.hpp"
#include "tests/emulator/debugger/rig.hpp"

namespace alto::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Answers = std::initializer_list<std::pair<std::string, std::string_view>>;
using Commands = Debugging;
using Views = Debugging;
using Edits = Debugging;

std::string quoted(const Path& path) { return '"' + path.string() + '"'; }

TEST_F(Commands, ReadNumbersAsOctalAndCountsAsDecimalAndSayWhatIsWrong) {
    start({mirror_guest()});
    for (const auto& [command, answer] : Answers{
             {"  RUN\t1000 ", "cycle 1000,"},
             {"back 10us", "cycle 941 (59 ago)"},
             {"print 10 + 10. + 0x10", "000042 (34.)"},
             {"p 1 + 2 * 3 << 1 == 16 && !(1 | 2 ^ 3 & 0) == 0", "(1.)"},
             {"set AC0 -2\np ac0", "177776 (65534. or -2.)"},
             {"p r3 == -2 || 1 / 0", "(1.)"},
             {"poke 2:100 40502 7\nx 2:100 2", "2:000100: 040502 000007"},
             {"set [2:101] [2:100] + 1\np [2:101] - [101]", "040503"},
             {"p 19", "'19' is not a number; write octal"},
             {"p 1 / 0", "division by zero"},
             {"p (1", "expected ')' at the end"},
             {"p " + std::string(99, '('), "may nest 50 deep"},
             {"p " + std::string(1000, '1'), "may have 1000 characters"},
             {"p nonesuch", "'nonesuch' is no register, variable or label"},
             {"p value", "only a breakpoint on memory"},
             {"x 4:0", "banks 0 to 3"},
             {"poke 177777 1 2", "past the end of the bank"},
             {"poke 0 200000", "does not fit in a word"},
             {"break micro ram2:0", "the alto2 model has no ram2"},
             {"break micro 2000", "past 1777"},
             {"break write 7..3", "ends before it starts"},
             {"break task 20", "is not a task"},
             {"step 2 lines", "expected one of cycle, micro, task"},
             {"step line", "there is no debug information"},
             {"run 5 6", "'6' is more than the command takes"},
             {"delete 9", "there is no breakpoint 9"},
             {"reverse", "no breakpoint to stop at"},
             {"expect cycle == 0", "is false at cycle 941"},
             {"goto 1,000\nback 10µs", "cycle 941 "},
             {"goto 1,00", "neither a number of cycles nor a time"},
             {"run 1.5 s", "'1.5' is neither a number of cycles nor a time"},
             {"p 'a' + '''", "(136.)"},
             {"set [100]=7", "[100] = 000007"},
             {"set [r1==r1] = 2", "[r1==r1] = 000002"},
             {"delete", "or 'all'"},
             {"load sums.c", "sums.c is not microcode"},
             {"symbols ~/absent.mu", "/absent.mu: cannot read"},
             {"next", "try 'step next'"},
             {"finish", "try 'step out'"},
             {"walk", "'walk' is not a command"},
         }) {
        EXPECT_THAT(say(command), HasSubstr(answer)) << command;
    }
}

TEST_F(Commands, AllHaveHelpAndAPlaceInTheManual) {
    start({mirror_guest()});
    const std::string list = say("help");
    const std::string manual = read_file(Path(ALTO_SOURCE_DIR) / "docs/debugger-commands.md", mebibyte);
    for (const auto& group : debugger::command_groups()) {
        for (const debugger::Command& command : group.second) {
            EXPECT_THAT(list, HasSubstr(fmt::format("  {} ", command.name)));
            EXPECT_THAT(say(fmt::format("help {}", command.name)), HasSubstr(command.summary));
            EXPECT_TRUE(manual.find(fmt::format("`{}", command.name)) != std::string::npos) << command.name;
        }
    }
}

TEST_F(Commands, AreCompletedAndRemembered) {
    start({mirror_guest()});
    EXPECT_THAT(debugger->completions("dis"), ElementsAre("disable", "disk", "display"));
    EXPECT_THAT(debugger->completions("back 3 sc"), ElementsAre("back 3 scanline"));
    EXPECT_THAT(debugger->completions("break mi"), ElementsAre("break micro"));
    EXPECT_THAT(debugger->completions("b micro fetchi"), ElementsAre("b micro Fetching"));
    EXPECT_THAT(debugger->completions("b task 4 if 1+CursorX"), ElementsAre("b task 4 if 1+CursorX"));
    EXPECT_THAT(debugger->completions("b packet ev"), ElementsAre("b packet everywhere"));
    const std::string folder = "load \"" + scratch.path().string();
    EXPECT_THAT(debugger->completions(folder + "/0.d"), ElementsAre(folder + "/0.dsk\""));
    EXPECT_EQ(say("step\nstep\nback\nhistory"), "step\nback\n");
}

TEST_F(Commands, InAFileWaitForEachOtherAndEndAtTheFirstMistake) {
    start({mirror_guest()});
    const Path file =
        scratch.file("commands", "\xEF\xBB\xBF# A comment\r\nrun 100ms\r\n\r\n  back 7\r\nfly\r\nrun 1\r\n");
    EXPECT_THAT(say("source " + quoted(file)), HasSubstr("commands:5: 'fly' is not a command"));
    EXPECT_EQ(now(), 588'000 - 7);
    const std::string again = "source " + quoted(scratch / "again") + "\n";
    scratch.file("again", again + again);
    EXPECT_THAT(say(again.substr(0, again.size() - 1)), HasSubstr("may nest 8 deep"));
}

TEST_F(Views, OfACycleForetellWhatItDoes) {
    start({writer_guest()});
    say("run 150ms");
    for (int step = 0; step < 400; ++step) {
        const debugger::CycleRecord record = debugger->cycle();
        Processor expected = debugger->machine().cpu;
        for (const debugger::CycleRecord::Load& load : record.loads)
            debugger::write_register(expected, load.target, load.after);
        say(fmt::format("step {}", record.stall.count() + 1));
        const Machine& machine = debugger->machine();
        for (unsigned number = 0; number < debugger::register_limit; ++number) {
            const auto which = static_cast<debugger::Register>(number);
            ASSERT_EQ(debugger::read_register(machine.cpu, which), debugger::read_register(expected, which));
        }
        EXPECT_EQ(machine.cpu.task, record.next_task);
        EXPECT_TRUE(!record.instruction.loads_l() || machine.cpu.l == record.alu);
        EXPECT_TRUE(record.memory.use != MemoryUse::store || machine.peek(record.memory.place) == record.bus);
    }
    EXPECT_THAT(say("break micro Load+1\ncontinue\nback\ndatapath"),
                testing::ContainsRegex("stall +1 more cycle\n.*from .*MD.*read from 0.*into L"));
}

TEST_F(Views, OfTheLastFieldAccountForEveryCycleAndAgreeOnWhoseCodeRan) {
    start({writer_guest(), talker_guest()});
    say("run 150ms");
    const debugger::FieldRecord& field = debugger->last_field();
    const auto total = [](const auto& counts) {
        return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
    };
    EXPECT_EQ(total(field.profile.task_cycles), 438U * 224);
    EXPECT_GE(std::ranges::count(field.owners, true, &debugger::FieldRecord::Owner::known), 437 * 224);

    std::array<std::uint64_t, task_count> by_code{};
    for (std::size_t address = 0; address < bank_words; ++address)
        by_code[number_of(debugger->symbols().microcode(Bank::rom0).tasks[address])] +=
            field.profile.executions[0][address];
    for (unsigned task = 0; task < task_count; ++task) {
        const auto ran = std::ranges::count_if(
            field.owners, [&](auto owner) { return owner.known && number_of(owner.task) == task && !owner.stalled; });
        EXPECT_LE(std::abs(static_cast<std::int64_t>(by_code[task]) - ran), 224) << task;
    }
}

TEST_F(Views, OfAProfileAreTakenInSlicesAndLeaveTheMachinesWhereTheyWere) {
    start(colliding_guests());
    say("run 300ms\nback 5");
    const auto before = std::pair(now(), hashes());
    const auto start_profile = [&] {
        debugger->execute_file(debugger::CommandFile(scratch.file("commands", "profile 40ms")));
        debugger->advance_towards(never);
        debugger->advance_towards(never);
        EXPECT_EQ(debugger->state(), debugger::Debugger::State::busy);
    };
    start_profile();
    say("stop");
    EXPECT_EQ(std::pair(now(), hashes()), before);

    start_profile();
    EXPECT_THAT(say(""), HasSubstr("by task"));
    EXPECT_EQ(std::pair(now(), hashes()), before);
    const std::array<std::uint64_t, task_count>& cycles = debugger->profile().task_cycles;
    EXPECT_EQ(std::accumulate(cycles.begin(), cycles.end(), std::uint64_t{0}), 235'200U);

    debugger->execute("run 100ms");
    EXPECT_THAT(say("profile 1ms"), HasSubstr("by task"));
    EXPECT_EQ(now(), before.first + 588'000);  // The run waited, and went on.
}

TEST_F(Views, OfTheCableShowFramesCollisionsAndDeferrals) {
    start(colliding_guests());
    say("run 200ms");
    const debugger::CableEvents events = debugger->cable_events({}, never);
    for (std::size_t machine = 0; machine < 3; ++machine) {
        const auto count = [&](lab::CableEvent::Kind kind) {
            return static_cast<std::uint64_t>(std::ranges::count_if(
                events, [&](const lab::CableEvent& event) { return event.kind == kind && event.machine == machine; }));
        };
        const ethernet::StationCounts& counts = session->lab().cable().counts(static_cast<ethernet::Station>(machine));
        EXPECT_EQ(count(lab::CableEvent::Kind::frame), counts.frames_sent);
        EXPECT_EQ(count(lab::CableEvent::Kind::collision), counts.collisions);
        EXPECT_GT(counts.collisions, 0U);
    }
    EXPECT_THAT(say("cable 30"), testing::ContainsRegex("machine 4. deferred for [0-9]+ cycles"));
    EXPECT_THAT(say("packet"), HasSubstr("at cycle"));
}

TEST_F(Views, OfTheCableShowTheGatewayDeferringAndColliding) {
    lab::Session own(plan_of({talker_guest(10, 90), talker_guest(20, 80)}), {.threads = 1, .discard_writes = true});
    debugger::History history(own);
    for (int number = 0; number < 40; ++number)
        history.lab().import({Cycle{booted + number * std::chrono::milliseconds{1}}, {}, {1, 2, 3}});
    while (history.now() < Cycle{2 * booted}) history.advance_towards(never, history.runner());

    // Each deferral ends where an attempt starts.
    std::array<int, 3> counts{};
    std::optional<Cycle> waited_until;
    for (const lab::CableEvent& event : history.cable().between({}, never)) {
        if (event.machine) continue;
        ++counts.at(static_cast<std::size_t>(event.kind));
        EXPECT_EQ(std::exchange(waited_until, std::nullopt).value_or(event.from), event.from);
        if (event.kind == lab::CableEvent::Kind::deferral) waited_until = event.until;
    }
    EXPECT_THAT(counts, testing::Each(testing::Gt(0)));
}

TEST_F(Edits, OfMicrocodeTakeEffectAtOnceAndAreReplayed) {
    start({talker_guest(10)});
    say("run 150ms");
    EXPECT_THAT(say("patch CountUp L_ Nonesuch"), HasSubstr("Nonesuch"));
    EXPECT_THAT(say("patch CountUp Work_ L, T_ 0"), HasSubstr(":CountInMemory"));  // ISZ adds nothing now.
    say("run 1ms");
    const std::int64_t count = value("[2001]");
    say("run 10ms");
    EXPECT_EQ(value("[2001]"), count);
    const std::vector<std::uint64_t> then = hashes();
    say("run 1\nback 20ms\nrun 117599");
    EXPECT_EQ(hashes(), then);
}

TEST_F(Edits, ThatReassembleTheRomMoveTasksAndBreakpointsWithTheirLabels) {
    start({talker_guest(10)});
    for (mu::SourceFile file : roms::built_in_assembly().map.files) {
        if (file.name == "rom.mu") file.text.insert(file.text.find("#parity.mu;"), ";");
        if (file.name == "nova.mu") file.text.insert(0, "#parity.mu;\n");
        scratch.file(file.name, file.text);
    }
    say("run 150ms\nbreak micro CountDown\ncontinue");
    const std::int64_t address = value("mpc");
    EXPECT_THAT(say(fmt::format("load {} rom0", quoted(scratch / "rom.mu"))), HasSubstr("of rom0 now come from"));
    EXPECT_NE(value("mpc"), address);
    EXPECT_THAT(say("continue"), HasSubstr(" CountDown "));
    const std::int64_t count = value("[2001]");
    say("delete 1\nrun 20ms");
    EXPECT_GT(value("[2001]"), count + 10);

    const std::vector<std::uint64_t> before = hashes();
    scratch.file("nova.mu", "Oops;\n");
    EXPECT_THAT(say("load"), testing::AllOf(HasSubstr("nova.mu:1"), HasSubstr("nothing was changed")));
    EXPECT_EQ(hashes(), before);
}

TEST_F(Edits, OfThePcOrOfTheWordBeingFetchedChangeWhatRunsNext) {
    start({mirror_guest()});
    say("run 150ms\nstep nova\npoke 5000 102400\nset pc 5000\npoke 5000 102000\nstep nova");  // SUB 0,0 and ADC 0,0
    EXPECT_EQ(std::pair(value("pc"), value("ac0")), std::pair(05001L, 0177777L));
    EXPECT_THAT(say("step\nset pc 0"), HasSubstr("between Nova instructions"));
}

}  // namespace
}  // namespace alto::test
