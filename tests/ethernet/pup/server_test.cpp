#include "ethernet/pup/server.hpp"

#include <sys/stat.h>

#include "ethernet/gateway.hpp"
#include "tests/helpers/errors.hpp"
#include "tests/helpers/property.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::pup {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;
using std::chrono::sys_days;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// A request for gateway information, as NetExec sent it.
const ethernet::Packet real_pup{0x0022, 0x0200, 0x0016, 0x0080, 0, 0, 0, 0, 2, 0x0022, 0, 2, 0x5935};

TEST(Pup, MatchesOneThatXeroxsSoftwareSent) {
    const Pup pup{0200, 0, {0, Host{}, 2}, {0, Host{042}, 2}};
    EXPECT_EQ(encode(pup), real_pup);
    for (const auto& [checksum, damaged] : {std::pair{0x5935, false}, {0xFFFF, false}, {0x5934, true}}) {
        ethernet::Packet packet = real_pup;
        packet.back() = word(checksum);
        const Received received = decode(packet).value_or(Received{});
        EXPECT_EQ(received.pup, pup);
        EXPECT_EQ(received.damaged, damaged);
    }
    EXPECT_FALSE(decode({real_pup.begin(), real_pup.end() - 1}));
}

TEST(Time, IsInAYearThatTheExecutiveShowsOnTheRightDay) {
    int wrong_weekdays = 0;
    for (sys_days day = 2024y / 1 / 1; day < sys_days{2052y / 1 / 1}; ++day) {
        const std::chrono::minutes east = 13h;
        const auto shown = sys_days{1901y / 1 / 1} + std::chrono::seconds{alto_seconds({day + 1h - east, east})} + east;
        const sys_days shown_day = std::chrono::floor<std::chrono::days>(shown);
        const std::chrono::year_month_day date(shown_day);
        ASSERT_EQ(shown - shown_day, 1h);
        ASSERT_TRUE(date.year() >= 1983y && date.year() <= 1990y);
        ASSERT_TRUE(std::chrono::year_month_day(day).year() / date.month() / date.day() == day);
        wrong_weekdays += std::chrono::weekday(shown_day) == std::chrono::weekday(day) ? 0 : 1;
    }
    // From March on in four of the 28 years, and five of their seven leap days.
    EXPECT_EQ(wrong_weekdays, 4 * 306 + 5);
}

TEST(Time, CarriesTheZone) {
    const auto noon = sys_days{1985y / 9 / 11} + 12h;
    EXPECT_EQ(time_as_words({noon, -8h}), "\x9f\x4e\xc9\xc0\x08\0\1\x6e\1\x6e"s);
    EXPECT_EQ(time_as_words({noon, 5h + 30min}).substr(4, 2), "\x85\x1e");
    EXPECT_EQ(time_as_text({noon + 25s, 3h + 44min}), "11-SEP-85 15:44:25");
}

TEST(Time, KeepsADateThatWasAskedFor) {
    const WallTime now{sys_days{2027y / 1 / 2} + 23h, 2h};
    EXPECT_EQ(time_as_text(days_later(now, days_until(now, parse_date("1979-3-28").value()))), "28-MAR-79 01:00:00");
    for (const char* wrong : {"1979-02-30", "79-03-28", "2037-01-01", "1979-03-28x", "28/3/1979", ""})
        EXPECT_EQ(parse_date(wrong), std::nullopt) << wrong;
}

struct Serving : testing::Test {
    static constexpr Port client{1, Host{042}, 020};

    std::vector<std::string> notices;
    Server server{files(), [this](const std::string& line) { notices.push_back(line); }};
    Cycle now;

    static BootFiles files() {
        BootFiles all{{7, {"Seven.boot", sys_days{1985y / 9 / 11} + 12h, std::string(512, 'a') + "bb"}}};
        for (Word number = 0100; number < 0130; ++number) all[number].name = std::string(30, 'n');
        return all;
    }

    // What it sends to the client within `span`.
    std::vector<Pup> wait(Cycles span = 20ms) {
        std::vector<Pup> sent;
        const Cycle end = now + span;
        while (server.due() <= end) {
            now = std::max(now, server.due());
            const std::optional<Received> received = decode(server.send(now));
            if (received && received->pup.destination == client) sent.push_back(received->pup);
        }
        now = end;
        return sent;
    }

    std::vector<Pup> ask(std::uint32_t socket, std::uint8_t type, const std::string& data = "", std::uint32_t id = 77) {
        server.hear(encode({type, id, {0, Host{}, socket}, {0, client.host, client.socket}, data, 'f'}), now);
        return wait();
    }

    static auto is_reply(std::uint8_t type, const std::string& data, std::uint32_t id = 77) {
        return ElementsAre(testing::AllOf(testing::Field(&Pup::type, type), testing::Field(&Pup::id, id),
                                          testing::Field(&Pup::data, data)));
    }
};

TEST_F(Serving, AnswersWithItsNetworkNumberAfterTheTurnaround) {
    wait();
    server.hear(real_pup, now);
    EXPECT_EQ(server.due(), now + ethernet::turnaround);
    EXPECT_EQ(server.send(server.due()), encode({0201, 0, {1, Host{042}, 2}, {1, Host{1}, 2}, "\1\1\1\0"s}));
}

TEST_F(Serving, KnowsNamesBothWays) {
    EXPECT_THAT(ask(4, 0220, "ALTO43"), is_reply(0221, "\1\x23\0\0\0\0"s));
    EXPECT_THAT(ask(4, 0220, "server"), is_reply(0221, "\1\1\0\0\0\0"s));
    EXPECT_THAT(ask(4, 0223, "\1\x23\0\0\0\0"s), is_reply(0224, "Alto43"));
    for (const char* name : {"", "Alt", "Alto", "Alto9", "Alto400", "Ivy"})
        EXPECT_EQ(ask(4, 0220, name).at(0).type, 0222);
    EXPECT_EQ(ask(4, 0223, "\1").at(0).type, 0222);
}

TEST_F(Serving, EchoesTheFillerAndSaysWhenARequestWasDamaged) {
    EXPECT_EQ(ask(5, 1, "odd").at(0), (Pup{2, 77, client, {1, Host{1}, 5}, "odd", 'f'}));
    ethernet::Packet damaged = encode({1, 77, {0, Host{1}, 5}, client, "ab"});
    ++damaged.back();
    server.hear(damaged, now);
    EXPECT_THAT(wait(), is_reply(3, "ab"));
}

TEST_F(Serving, IgnoresWhatIsForAnotherHost) {
    server.hear(encode({1, 77, {0, Host{2}, 5}, client}), now);
    EXPECT_THAT(wait(), IsEmpty());
}

TEST_F(Serving, ListsItsFilesInAsManyPupsAsItTakes) {
    const std::vector<Pup> replies = ask(4, 0257);
    ASSERT_EQ(replies.size(), 2);
    EXPECT_THAT(replies[0].data, testing::StartsWith("\0\7\x9f\x4e\xc9\xc0\x0aSeven.boot\0\0\x40"s));
    EXPECT_EQ(replies[0].data.size() + replies[1].data.size(), 18 + 030 * 38);
}

TEST_F(Serving, SendsEachBlockUntilItIsAcknowledgedAndThenEndsTwice) {
    const std::uint32_t socket = ask(4, 0244, "", 7).at(0).source.socket;
    EXPECT_THAT(wait(100ms), is_reply(030, std::string(512, 'a'), 0));
    EXPECT_THAT(ask(socket, 031, "", 0), is_reply(030, "bb", 1));
    EXPECT_THAT(ask(socket, 031, "", 0), IsEmpty());
    EXPECT_THAT(ask(socket, 031, "", 1), is_reply(032, "", 2));
    EXPECT_THAT(ask(socket, 031, "", 2), is_reply(032, "", 3));
    EXPECT_THAT(wait(1s), IsEmpty());
}

TEST_F(Serving, GivesUpOnAClientThatAbortsOrHasGone) {
    ask(ask(4, 0244, "", 7).at(0).source.socket, 033);
    EXPECT_THAT(wait(1s), IsEmpty());
    ask(4, 0244, "", 7);
    EXPECT_THAT(wait(5s), testing::SizeIs(49));
    EXPECT_THAT(wait(60s), IsEmpty());
}

RC_GTEST_FIXTURE_PROP(Serving, AnswersAnyPacketWithOnlySoundPups,
                      (std::uint8_t type, std::uint8_t id, const std::string& data)) {
    const std::uint32_t socket = *rc::gen::element(2U, 4U, 5U, 01000U);
    ethernet::Packet packet = encode({*rc::gen::elementOf(std::vector<std::uint8_t>{type, 1, 031, 0220, 0223, 0244}),
                                      id,
                                      {0, Host{}, socket},
                                      client,
                                      data});
    packet.back() = all_ones;
    packet[*rc::gen::inRange<std::size_t>(0, packet.size())] = *rc::gen::arbitrary<Word>();
    server.hear(packet, now);
    for (const Pup& reply : wait()) RC_ASSERT(reply.data.size() <= most_pup_data && reply.source.host == Host{1});
}

TEST(BootFolder, NumbersItsFilesAndServesNothingFromOutside) {
    const test::Scratch scratch;
    const std::string program(1024, '\0');
    for (const char* name : {"b.boot", "A.BOOT", "NetExec.Boot", "0-Mine.boot", "00-Twin.boot", "DMT.boot",
                             "9-Lives.boot", "c.txt", "sub/d.boot"}) {
        scratch.file("boot"s + "/" + name, program);
    }
    scratch.file("boot/Short.boot", "abc");
    scratch.file("boot/Long.boot", std::string(largest_boot_file + 1, '\0'));
    scratch.file("boot/Sys.boot", std::string(1024, 'x'));
    std::filesystem::create_symlink(scratch.file("outside.boot", program), scratch / "boot/Link.boot");
    mkfifo((scratch / "boot/Pipe.boot").c_str(), S_IRWXU);

    std::vector<std::string> notices;
    const BootFiles files =
        read_boot_files(scratch / "boot", [&](const std::string& line) { notices.push_back(line); });
    EXPECT_EQ(list_boot_files(files),
              "0 Mine.boot, 10 NetExec.Boot, 100 9-Lives.boot, 101 A.BOOT, 102 b.boot, 103 DMT.boot");
    EXPECT_EQ(default_boot_number(files), 010);
    EXPECT_THAT(notices, ElementsAre(HasSubstr("Mine.boot has the same number"), HasSubstr("is a link"),
                                     HasSubstr("longer than"), HasSubstr("not a plain file"), HasSubstr("too short"),
                                     HasSubstr("saved machine")));
    EXPECT_THAT(test::error_from([&] { read_boot_files(scratch / "none", {}); }),
                HasSubstr("none: cannot serve this folder"));
}

}  // namespace
}  // namespace alto::pup
