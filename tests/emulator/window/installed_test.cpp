#include <fmt/ranges.h>

#include "support/text.hpp"
#include "tests/emulator/window/window_fixture.hpp"

namespace alto::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Installed : public RealWindow {
protected:
    void SetUp() override {
        const Outcome outcome = Process({"cmake", "--install", alto_binary().parent_path(), "--prefix", prefix}).wait();
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }

    std::string installed(const Path& file) const { return read_file(prefix / file, mebibyte); }

    Path prefix = scratch / "opt";
    Path program = prefix / "bin/alto";
};

// Permissions do not bind root, so the trace must show that nothing was even tried.
TEST_F(Installed, PlaysTrekThroughASymlinkFromAnyFolderAndWritesNothingAndNeedsNoCheckout) {
    std::filesystem::create_symlink(program, scratch / "link");
    setenv("SDL_RENDER_DRIVER", "software", 1);
    desktop.emplace(1024, 900);
    Process traced({"env", "-C", "/", "strace", "-f", "-e", "trace=%file", "-o", scratch / "trace", scratch / "link"});
    ASSERT_TRUE(desktop->await_window()) << traced.err_so_far();
    EXPECT_TRUE(title_has("trek"));
    EXPECT_TRUE(eventually([&] {
        const auto black = std::ranges::count(desktop->pixels({0, menu_bar, 600, 800}), 0);
        return black > 400'000 && black < 475'000;
    }));
    xdotool("key alt+q");
    EXPECT_EQ(traced.wait().status, 0);

    const std::string trace = read_file(scratch / "trace", 16 * mebibyte);
    EXPECT_THAT(trace, HasSubstr("/config/altissimo/settings.toml"));
    for (const char* sign : {ALTO_SOURCE_DIR, "O_CREAT", "O_WRONLY", "mkdir"})
        EXPECT_EQ(trace.find(sign), std::string::npos) << sign;
}

TEST_F(Installed, CompilesItsOwnExampleAndWithNoDisplaySaysToRunHeadless) {
    const Path pack = scratch / "hello.dsk";
    EXPECT_EQ(Process({program, "cc", prefix / "share/doc/altissimo/examples/hello.c", "-o", pack}).wait().status, 0);
    const Outcome outcome = Process({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", program, "run", pack}).wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("--headless"));
}

TEST_F(Installed, HasItsEntryIconLicencesAndAUnitThatIsNotEnabled) {
    EXPECT_THAT(installed("share/applications/alto.desktop"), HasSubstr("Icon=altissimo\n"));
    EXPECT_THAT(installed("share/icons/hicolor/scalable/apps/altissimo.svg"), HasSubstr("<svg"));
    EXPECT_THAT(installed("share/doc/altissimo/copyright"), HasSubstr("Open Font License"));
    EXPECT_THAT(installed("lib/systemd/system/alto-kiosk.service"), HasSubstr(program.string() + "\" kiosk"));
    EXPECT_FALSE(std::filesystem::exists(prefix / "lib/systemd/system/multi-user.target.wants"));
}

TEST_F(Installed, HasAManualPageWithEveryOptionThatHelpLists) {
    std::string manual = Process({"gzip", "-dc", prefix / "share/man/man1/alto.1.gz"}).wait().out;
    std::erase(manual, '\\');
    for (const Arguments& asking : {Arguments{"run", "--help"}, {"kiosk", "--help"}, {"pack", "put", "--help"}}) {
        EXPECT_THAT(manual, HasSubstr(fmt::format(".SS alto {}", fmt::join(asking.begin(), asking.end() - 1, " "))));
        const std::string help = run_alto(asking).out;
        for (const std::string_view line : split(help, '\n')) {
            if (!line.starts_with("  --")) continue;
            EXPECT_THAT(manual, HasSubstr(std::string(split(trim(line), ' ').front())));
        }
    }
    EXPECT_THAT(manual, Not(HasSubstr(".SS alto complete")));
}

TEST_F(Installed, CompletesCommandsOptionsValuesGamesAndFilesInBash) {
    scratch.file("tracks.dsk", "");
    const std::vector<std::pair<std::string, std::string>> cases{
        {"alto p", "play pack"},
        {"alto --laun", "--launcher"},
        {"alto pack  ch", "check"},
        {"alto pack put a --t", "--text"},
        {"alto run --model alto2-", "alto2-2k alto2-3k"},
        {"alto run --engine ", "fast portable reference"},
        {"alto run --headless tr", "trek tracks.dsk"},
    };
    for (const auto& [line, expected] : cases) {
        const char* script = R"(. "$0"; COMP_LINE=$2 COMP_POINT=${#2}; _alto "$1" "${2##* }"; echo "${COMPREPLY[*]}")";
        const Path functions = prefix / "share/bash-completion/completions/alto";
        EXPECT_EQ(Process({"env", "-C", scratch.path(), "bash", "-c", script, functions, program, line}).wait().out,
                  expected + '\n');
    }
}

}  // namespace
}  // namespace alto::test
