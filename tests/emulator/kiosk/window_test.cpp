#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <atomic>
#include <csignal>
#include <random>
#include <set>
#include <thread>

#include "tests/emulator/kiosk/close_request.hpp"
#include "tests/emulator/kiosk/kiosk_fixture.hpp"
#include "tests/emulator/window/desktop.hpp"
#include "tests/helpers/corpus.hpp"
#include "tests/helpers/soak.hpp"

namespace alto::kiosk {
namespace {

// Listens where systemd would. It must do so all the time, as a full socket would hold the kiosk up.
class Supervisor {
public:
    explicit Supervisor(const Path& place) {
        sockaddr_un address{.sun_family = AF_UNIX};
        place.string().copy(address.sun_path, sizeof address.sun_path - 1);
        EXPECT_EQ(bind(socket_.number(), reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
        setenv("NOTIFY_SOCKET", address.sun_path, 1);
    }
    ~Supervisor() { shutdown(socket_.number(), SHUT_RD); }
    Supervisor(const Supervisor&) = delete;
    Supervisor& operator=(const Supervisor&) = delete;

    int reports() const { return reports_; }

private:
    void listen() {
        std::array<char, 100> message{};
        for (ssize_t size = 0; (size = recv(socket_.number(), message.data(), message.size(), 0)) > 0;)
            reports_ += std::string_view(message.data(), size) == "READY=1\nWATCHDOG=1";
    }

    Descriptor socket_{socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0)};
    std::atomic<int> reports_ = 0;
    std::jthread listener_{[this] { listen(); }};
};

// `alto kiosk` on a desktop of its own.
class KioskOnDesktop : public testing::Test {
protected:
    static constexpr int width = 960;
    static constexpr int height = 540;

    void start(const std::string& toml) {
        setenv("SDL_RENDER_DRIVER", "software", 1);
        setenv("HOME", scratch.path().c_str(), 1);
        std::filesystem::current_path(scratch.path());
        scratch.file("kiosk.toml", "[log]\nfile = 'log'\n" + toml);
        files_at_start = files();
        alto.emplace(test::alto_command({"kiosk", "kiosk.toml"}));
        ASSERT_TRUE(desktop.await_window()) << alto->err_so_far();
        ASSERT_TRUE(reports_twice());  // And so has drawn a frame.
    }

    void TearDown() override { std::filesystem::current_path(folder_before); }

    bool reports_twice() const {
        return test::eventually([&, enough = supervisor.reports() + 2] { return supervisor.reports() >= enough; });
    }

    std::map<Path, std::string> files() const {
        std::map<Path, std::string> all;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch.path())) {
            if (entry.path().stem() == "log") continue;  // Or its bookmark.
            all[entry.path()] = entry.is_regular_file()
                                    ? fmt::format("{} {}", entry.last_write_time().time_since_epoch().count(),
                                                  read_file(entry.path(), 8 * mebibyte))
                                    : "";
        }
        return all;
    }

    // The pad has the only button of its colour on the Alto's screen.
    void hold_for_pin_pad() const {
        constexpr std::uint32_t chosen_button = 0xA84222;
        desktop.xdotool("key Next mousemove 20 20 mousedown 1");
        EXPECT_TRUE(test::eventually([&] {
            desktop.xdotool("key Super_L");
            return std::ranges::count(desktop.pixels({400, 330, 220, 90}), chosen_button) != 0;
        }));
        desktop.xdotool("mouseup 1");
    }

    std::vector<std::uint32_t> screen() const { return desktop.pixels({0, 0, width, height}); }
    bool eventually_marked(const std::string& title) const {
        const BookmarkFile file(scratch / "log", [](const std::string& line) { ADD_FAILURE() << line; });
        return test::eventually([&] { return file.read().title == title; });
    }
    std::string log() const { return read_file(scratch / "log", mebibyte); }

    test::Scratch scratch;
    Path folder_before = std::filesystem::current_path();
    test::Desktop desktop{width, height};
    Supervisor supervisor{scratch / "notify"};
    std::map<Path, std::string> files_at_start;
    std::optional<test::Process> alto;
};

// Every key of a PC's keyboard, alone and in chords; every mouse button, and the wheel. All are let go at the end.
std::string random_events(std::minstd_rand& random, int count, int width, int height) {
    std::set<std::string> held;
    std::string words = "sleep 0";
    for (int event = 0; event < count; ++event) {
        const auto kind = random() % 10;
        if (held.size() > 5 || (kind < 3 && !held.empty())) {
            words += held.extract(std::next(held.begin(), static_cast<int>(random() % held.size()))).value();
        } else if (kind < 6) {
            constexpr std::array modifiers{37U, 50U, 64U, 108U, 133U};
            const auto key = random() % 5 == 0 ? modifiers.at(random() % modifiers.size()) : 9 + random() % 127;
            words += fmt::format(" keydown --delay 0 {:#03}", key);
            held.insert(fmt::format(" keyup --delay 0 {:#03}", key));
        } else if (kind < 8) {
            words += fmt::format(" mousemove {} {}", random() % width, random() % height);
        } else {
            const auto button = 1 + random() % 7;
            words += fmt::format(" mousedown {}", button);
            held.insert(fmt::format(" mouseup {}", button));
        }
        if (event % 10 == 0) words += " sleep 0.015";
    }
    for (const std::string& release : held) words += release;
    return words;
}

TEST_F(KioskOnDesktop, SoakOfRandomEventsNeverLeavesAndEndsAtTheFirstScreen) {
    write_pin(usual_pin_file(), "314159");
    build_guest(scratch, beating);
    std::string toml = "[timers]\nidle = 1\ncountdown = 1\nstill = 86400\n" + all_games("");
    if (test::soaking() && !test::corpus().empty()) {
        scratch.file("games.dsk", read_file(test::corpus() / "packs/games.dsk", 8 * mebibyte));
        toml += "[[exhibit]]\nimage = 'games.dsk'\ntitle = 'Executive'\n";
    }
    ASSERT_NO_FATAL_FAILURE(start(toml + guest_exhibit));
    const std::vector<std::uint32_t> first = screen();

    std::minstd_rand random;
    constexpr int batch = 500;
    for (int sent = 0; sent < (test::soaking() ? 100'000 : 2 * batch); sent += batch) {
        if (test::soaking() && sent % 5000 == 0) hold_for_pin_pad();
        desktop.xdotool(random_events(random, batch, width, height));
    }
    desktop.xdotool("key alt+m alt+p alt+t alt+o alt+s alt+g alt+d F10 F11 F12 alt+q");  // The window's shortcuts.
    desktop.drop(scratch / "guest.dsk");
    test::ask_focused_window_to_close();

    EXPECT_TRUE(test::eventually([&] { return log().ends_with("idle\n") && screen() == first; }));
    EXPECT_TRUE(reports_twice());
    EXPECT_THAT(log(), testing::Not(testing::ContainsRegex("staff in|stop")));
    alto->signal(SIGTERM);
    const test::Outcome outcome = alto->wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(log(), testing::EndsWith("stop signal\n"));
    EXPECT_TRUE(files() == files_at_start);
    if (test::soaking()) fmt::print("{}", log());
}

TEST_F(KioskOnDesktop, OnceKilledItComesBackAtTheSameExhibit) {
    build_guest(scratch, beating);
    const std::string toml =
        "[timers]\nidle = 9999\nstill = 9999\n" + guest_exhibit + "[[exhibit]]\nimage = 'guest.dsk'\ntitle = 'Other'";
    const auto title = [&] { return desktop.pixels({0, 40, 300, 70}); };
    ASSERT_NO_FATAL_FAILURE(start(toml));
    const std::vector<std::uint32_t> first = title();
    desktop.xdotool("key Next");
    ASSERT_TRUE(eventually_marked("Other"));
    ASSERT_TRUE(reports_twice());
    const std::vector<std::uint32_t> second = title();
    ASSERT_TRUE(second != first);

    alto->signal(SIGKILL);
    alto->wait();
    ASSERT_NO_FATAL_FAILURE(start(toml));
    EXPECT_TRUE(title() == second);
}

TEST_F(KioskOnDesktop, StaffSetAPinAndQuitWithIt) {
    const test::Outcome set =
        test::Process({"sh", "-c", R"(printf '314159\r\n' | "$0" kiosk --set-pin)", test::alto_binary()}).wait();
    ASSERT_EQ(set.status, 0) << set.err;
    EXPECT_EQ(std::filesystem::status(usual_pin_file()).permissions(), std::filesystem::perms{0600});
    build_guest(scratch, beating);
    ASSERT_NO_FATAL_FAILURE(
        start("[timers]\nidle = 9999\n" + guest_exhibit + "[[exhibit]]\ngame = 'ball'\nmachines = 1"));

    hold_for_pin_pad();
    desktop.xdotool("key 3 1 4 1 5 9 Return Up Return");
    EXPECT_EQ(alto->wait().status, 0);
    EXPECT_THAT(log(), testing::AllOf(testing::HasSubstr("staff in\n"), testing::EndsWith("stop staff\n")));
    EXPECT_TRUE(eventually_marked("Guest"));
}

}  // namespace
}  // namespace alto::kiosk
