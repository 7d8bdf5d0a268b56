#include <utility>

#include "emulator/lab/programs.hpp"
#include "emulator/ui/launcher/launcher.hpp"

namespace alto::ui {
namespace {

Page::Grid card_grid(const Page& page, std::size_t count) { return {count, 15.75F * page.unit(), card_height}; }

std::vector<std::string> endings_of_packs_and(std::initializer_list<std::string> others) {
    std::vector<std::string> endings = pack_endings();
    endings.insert(endings.end(), others);
    return endings;
}

// Reading a pipe or a device could hang the window.
std::vector<Path> plain_files_among(std::vector<Path> files) {
    std::error_code absent;
    std::erase_if(files, [&](const Path& file) { return !std::filesystem::is_regular_file(file, absent); });
    return files;
}

std::vector<Path> packs_in(const Path& folder) {
    std::vector<Path> files;
    for (const FolderEntry& entry : list_folder(folder, endings_of_packs_and({".boot"})).entries)
        files.push_back(folder / entry.name);
    return plain_files_among(std::move(files));
}

}  // namespace

void Launcher::stock_shelves() {
    shelves_ = {{{}, plain_files_among(library_.recent)}};
    for (const Path& folder : library_.folders) shelves_.push_back({folder, packs_in(folder)});
}

std::vector<Choice> Launcher::main_choices() {
    const auto open_file = [this] {
        browse({.title = "Open a file",
                .endings = endings_of_packs_and({".boot", ".state", ".toml"}),
                .chosen = [this](const Path& file) { start_file(file); }});
    };
    const bool joined = !bridges_.routes.empty();
    std::vector<Choice> choices{
        {"Open a file…", open_file},
        {joined ? "Network: " + network_name() : "Join a network…", [this] { open_network_page(); },
         joined ? Emphasis::chosen : Emphasis::plain},
        {machine_name(), [this] { turn_to(View::machine); }},
        {"Quit", [this] { leave(Leave::quit); }},
    };
    if (running_ != nullptr) choices.push_back({"Back (Esc)", [this] { go_back(); }, Emphasis::main});
    return choices;
}

void Launcher::draw_cards_page() {
    Page page(gui(), {"Altissimo", "The Xerox Alto of 1973, cycle for cycle", main_choices(), true},
              std::exchange(just_turned_, false));
    draw_games(page);
    for (const Shelf& shelf : shelves_) draw_shelf(page, shelf);
    draw_shelf_choices(page);
    page.end();
}

bool Launcher::draw_preview_card(Card card, Box box, const Path& image, const std::function<Preview()>& make) {
    if (ImGui::IsRectVisible(box.corner(), box.end())) {
        if (!previews_.contains(image)) previews_.emplace(image, make());
        in_view_.push_back(image);
        picture_size_ = card_picture_size(box.width);
        const Preview& preview = previews_.at(image);
        card.picture = preview.texture(picture_size_);
        card.stand_in = preview.failed() ? "?" : "…";
        if (preview.failed()) card.caption = "This cannot start. Press it to see why.";
    }
    return draw_card(gui(), card, box.corner(), box.width);
}

void Launcher::draw_games(Page& page) {
    page.heading(bridges_.routes.empty() ? "Games, against the computer"
                                         : "Games, with whoever is on " + network_name());
    page.grid(card_grid(page, games.size()), [&](std::size_t number, Box box) -> std::function<void()> {
        const Game& game = games.at(number);
        const auto make = [&] { return Preview::of_game(game.name, game.players); };
        if (!draw_preview_card({game.title, game.caption}, box, game.name, make)) return nullptr;
        return [this, &game] { start_game(game); };
    });
}

void Launcher::draw_shelf(Page& page, const Shelf& shelf) {
    const bool recent = shelf.folder.empty();
    if (recent && shelf.files.empty()) return;
    page.heading(recent ? "Recent files" : "Packs in " + shelf.folder.string());
    if (shelf.files.empty()) page.paragraph("There is no pack here now.");
    page.grid(card_grid(page, shelf.files.size()), [&](std::size_t number, Box box) -> std::function<void()> {
        const Path& file = shelf.files[number];
        const std::string name = file.filename();
        const std::string folder = file.parent_path();
        const auto make = [&] { return Preview::of_file(file, library_.model, library_.roms); };
        if (!draw_preview_card({name, folder}, box, file, make)) return nullptr;
        return [this, file] { start_file(file); };
    });
}

void Launcher::draw_shelf_choices(Page& page) {
    const auto add = [this](const Path& folder) {
        remember([&](Library& library) {
            if (std::ranges::count(library.folders, folder) == 0) library.folders.push_back(folder);
        });
    };
    if (library_.folders.empty()) {
        page.heading("Your packs");
        page.paragraph(
            "An Alto runs the software on its disk pack. Show the launcher where you keep images of packs, and each "
            "gets a card here.");
    }
    std::vector<Choice> choices{{"Add a folder of packs…", [this, add] {
                                     browse({"Add a folder", pack_endings(), true, add});
                                 }}};
    for (const Path& folder : library_.folders) {
        const auto forget = [folder](Library& library) { std::erase(library.folders, folder); };
        choices.push_back({"Forget " + folder.filename().string(), [this, forget] { remember(forget); }});
    }
    const auto clear = [](Library& library) { library.recent.clear(); };
    if (!library_.recent.empty()) choices.push_back({"Clear the recent files", [this, clear] { remember(clear); }});
    page.choices(choices);
}

}  // namespace alto::ui
