#include <utility>

#include "emulator/ui/launcher/launcher.hpp"
#include "ethernet/bridges/interfaces.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::ui {
namespace {

// Encrypted, unless it says otherwise.
bridges::Route route_to_server(std::string_view typed) {
    if (typed.find('@') != std::string_view::npos) throw Error("put the user and password in their own boxes");
    const std::string address(trim(typed));
    return bridges::parse_route(address.find("://") == std::string::npos ? "tls://" + address : address);
}

}  // namespace

std::string Launcher::network_name() const {
    const bridges::Route& route = bridges_.routes.front();
    return route.transport == bridges::Transport::local ? "this computer" : route.place;
}

void Launcher::open_network_page() {
    form_ = {.name = library_.name,
             .server = library_.server,
             .user = library_.user,
             .password = form_.password,
             .certificate = bridges_.authorities ? bridges_.authorities : library_.certificate};
    if (!bridges_.routes.empty()) {
        form_.through_server = bridges_.routes.front().through_server();
        (form_.through_server ? form_.server : form_.route) = bridges_.routes.front().name();
    }
    notices_.attempt([&] {
        for (const auto& [name, interface] : bridges::host_interfaces()) {
            if (interface.broadcast_address && name != "lo") form_.interfaces.push_back(name);
        }
    });
    turn_to(View::network);
}

void Launcher::accept_network() {
    notices_.clear();
    const bool accepted = notices_.attempt([&] {
        if (!trim(form_.name).empty() && !lab::parse_name(form_.name)) throw Error("give {}", lab::name_form);
        bridges::BridgeOptions chosen{.login_file = bridges_.login_file};
        if (form_.through_server) {
            chosen.routes = {route_to_server(form_.server)};
            chosen.authorities = form_.certificate;
            if (!trim(form_.user).empty()) chosen.typed_login = form_.user + ':' + form_.password;
            bridges::read_login(chosen);
        } else if (!form_.route.empty()) {
            chosen.routes = {bridges::parse_route(form_.route)};
        }
        bridges_ = chosen;
    });
    if (!accepted) return;
    remember([&](Library& library) {
        library.name = trim(form_.name);
        if (!form_.through_server) return;
        library.server = form_.server;
        library.user = form_.user;
        library.certificate = form_.certificate;
    });
    turn_to(View::cards);
}

void Launcher::draw_network_page() {
    const std::vector<Choice> buttons{{"Cancel", [this] { go_back(); }},
                                      {"Choose a game", [this] { accept_network(); }, Emphasis::main}};
    Page page(gui(), {"Network", "Put your Alto on one cable with other people's", buttons},
              std::exchange(just_turned_, false));

    const auto place = [this](const std::string& label, const std::string& route, bool through_server = false) {
        const bool chosen = form_.through_server == through_server && form_.route == route;
        const auto choose = [this, route, through_server] {
            form_.route = route;
            form_.through_server = through_server;
        };
        return Choice{label, choose, chosen ? Emphasis::chosen : Emphasis::plain};
    };
    std::vector<Choice> places{place("Nowhere", ""), place("On this computer", "local")};
    for (const std::string& name : form_.interfaces) places.push_back(place("On the LAN of " + name, "udp:" + name));
    places.push_back(place("On a server", "", true));
    page.heading("Where are the other players?");
    page.choices(places);

    if (form_.through_server) {
        draw_server_fields(page);
    } else if (form_.route.empty()) {
        page.paragraph("The computer plays the others, and nothing leaves this window.");
    } else if (form_.route == "local") {
        page.paragraph("Open Altissimo once more, make the same choice there, and start the same game in both.");
    } else {
        page.paragraph(
            "Everyone makes this choice and starts the same game. A firewall must let UDP port 42424 in. Whoever is on "
            "the LAN can read the cable and send on it, so use one that you trust.");
    }
    page.heading("Who are you?");
    page.field("Name", form_.name, "as the games will show it");
    page.end();
    if (page.entered()) accept_network();
}

void Launcher::draw_server_fields(Page& page) {
    page.paragraph(
        "Whoever runs the server gives you these. The link is encrypted unless the address starts with nats://. Your "
        "password is not kept.");
    page.field("Address", form_.server, "alto.example.org/friday");
    page.field("User", form_.user, "if the server asks for one");
    page.field("Password", form_.password, "", ImGuiInputTextFlags_Password);
    const auto choose = [this] {
        browse(
            {"Trust a certificate", {".pem", ".crt"}, false, [this](const Path& file) { form_.certificate = file; }});
    };
    if (form_.certificate) {
        page.choices(
            {{"Stop trusting " + form_.certificate->filename().string(), [this] { form_.certificate.reset(); }}});
    } else {
        page.choices({{"Trust its own certificate…", choose}});
    }
}

}  // namespace alto::ui
