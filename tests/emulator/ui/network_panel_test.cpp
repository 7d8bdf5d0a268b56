#include "emulator/ui/network_panel.hpp"

#include <gmock/gmock.h>
#include <imgui.h>

#include <thread>

#include "emulator/ui/runner.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::ui {
namespace {

// ImGui needs no window to lay text out, and can copy all that it draws.
std::string text_of_panel(const lab::Session& session) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {800, 800};
    io.Fonts->Build();
    bool open = true;
    for (int frame = 0; frame < 3; ++frame) {
        ImGui::NewFrame();
        ImGui::LogToClipboard();
        draw_network_panel(session, open);
        ImGui::Render();
    }
    std::string text = ImGui::GetClipboardText();
    ImGui::DestroyContext();
    return text;
}

TEST(NetworkPanel, GivesAddressesAsTheyAreTypedAndNamesOnlyWithAServer) {
    const test::Scratch scratch;
    const std::string alone = text_of_panel(lab::Session(lab::plan_alike({}, 2), {}));
    EXPECT_THAT(alone, testing::ContainsRegex("0#42#.*0#43#"));
    EXPECT_THAT(alone, testing::Not(testing::HasSubstr("Name")));
    lab::SessionOptions serving;
    serving.network.serve = scratch.path();
    EXPECT_THAT(text_of_panel(lab::Session(lab::plan_alike({}, 2), serving)), testing::ContainsRegex("0#43#.*Alto43"));
}

TEST(NetworkPanel, CountsFramesSentReceivedAndDroppedWithTheReason) {
    const test::Scratch scratch;
    lab::SessionOptions bridged;
    bridged.network.bridges.routes = {bridges::parse_route("local")};
    lab::Session paused(lab::plan_alike({}, 1), bridged);
    lab::Session playing(lab::plan_alike({.images = {"trek"}}, 1), bridged);
    Runner(playing, lab::flat_out).run_for(std::chrono::seconds{3});

    const auto has_dropped = testing::ContainsRegex("[1-9][0-9]* frames in, 0 out. Dropped: [1-9][0-9]* stale");
    for (int tries = 0; tries < 30 && !testing::Matches(has_dropped)(text_of_panel(paused)); ++tries) {
        Runner(playing, lab::flat_out).run_for(std::chrono::seconds{1});
        std::this_thread::sleep_for(std::chrono::milliseconds{1200});  // A frame is stale after a second.
        Runner(paused, lab::flat_out).run_for(frame_time);
    }
    EXPECT_THAT(text_of_panel(paused), has_dropped);
    EXPECT_THAT(text_of_panel(playing), testing::ContainsRegex("0 frames in, [1-9][0-9]* out. Dropped: none"));
}

}  // namespace
}  // namespace alto::ui
