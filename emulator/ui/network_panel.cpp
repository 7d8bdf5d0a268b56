#include "emulator/ui/network_panel.hpp"

#include <fmt/core.h>

#include "emulator/ui/gui.hpp"

namespace alto::ui {
namespace {

void show_cell(std::string_view text) {
    ImGui::TableNextColumn();
    show_text(text);
}

// Machines have names only if there is a server to look them up.
void show_addresses(const lab::Session& session) {
    const bool named = session.network().server() != nullptr;
    if (!ImGui::BeginTable("machines", named ? 4 : 3,
                           ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX | ImGuiTableFlags_SizingStretchSame))
        return;
    ImGui::TableSetupColumn("Address");
    if (named) ImGui::TableSetupColumn("Name");
    for (const char* heading : {"Sent", "Received"}) ImGui::TableSetupColumn(heading);
    ImGui::TableHeadersRow();
    const std::vector<lab::Seat>& seats = session.lab().seats();
    for (std::size_t number = 0; number < seats.size(); ++number) {
        const Host host = seats[number].machine().ethernet.host();
        show_cell(ethernet::typed_address(host));
        if (named) show_cell(pup::host_name(host));
        show_cell(std::to_string(session.lab().cable().counts(static_cast<ethernet::Station>(number)).frames_sent));
        show_cell(std::to_string(seats[number].frames_received()));
    }
    ImGui::EndTable();
}

void show_bridge(const bridges::BridgeStatus& bridge) {
    show_in_colour(colour::highlight, bridge.name);
    show_wrapped(fmt::format("{}. {} frames in, {} out. Dropped: {}.",
                             bridge.trouble.empty() ? "Up" : "Down: " + bridge.trouble, bridge.frames_in,
                             bridge.frames_out, bridges::describe_drops(bridge)));
}

}  // namespace

void draw_network_panel(const lab::Session& session, bool& open) {
    if (!open) return;
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    const float width = std::min(em(24), room.x);
    ImGui::SetNextWindowPos({room.x - width, std::round(room.y / 4)}, ImGuiCond_Appearing);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::round(room.y * 3 / 4)});
    ImGui::Begin("Network", &open,
                 ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoNav);

    const lab::Network& network = session.network();
    if (!network.bridged()) show_wrapped("This cable reaches no other. Join one in the launcher, or with --net.");
    for (const bridges::BridgeStatus& bridge : network.bridge_status()) show_bridge(bridge);
    if (const pup::Server* server = network.server()) {
        show_in_colour(colour::highlight, "Server, at " + ethernet::typed_address(ethernet::server_host));
        show_wrapped(fmt::format("Time, names and {}.", pup::list_boot_files(server->files())));
    }
    ImGui::Spacing();
    show_addresses(session);
    ImGui::End();
}

}  // namespace alto::ui
