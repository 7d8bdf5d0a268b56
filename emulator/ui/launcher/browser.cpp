#include "emulator/ui/launcher/browser.hpp"

#include <utility>

namespace alto::ui {

void Browser::ask(Request request) {
    request_ = std::move(request);
    enter(folder_);
}

void Browser::enter(const Path& folder) {
    folder_ = folder;
    listing_ = list_folder(folder_, request_.endings);
    typed_.clear();
    just_entered_ = true;
}

void Browser::go_to(const Path& path) {
    std::error_code absent;
    if (std::filesystem::is_directory(path, absent)) return enter(path);
    if (request_.wants_folder || !std::filesystem::is_regular_file(path, absent)) {
        listing_.problem = request_.wants_folder ? "There is no such folder." : "There is no such file.";
        return;
    }
    request_.chosen(path);
}

bool Browser::draw_entry(Gui& gui, const FolderEntry& entry, Box box) const {
    const bool offered = entry.folder || !request_.wants_folder;
    const Touch touch = touch_area(entry.name, box);
    const bool lit = touch.focused || (touch.lit && offered);
    draw_ground(gui, box, lit ? colour::button : colour::well, box.height / 5, touch.focused);
    const ImU32 of_file = offered ? colour::text : colour::quiet;
    gui.lettering().draw_in_middle(
        entry.folder ? entry.name + "/" : entry.name,
        {.size = box.height * 0.36F, .colour = entry.folder ? colour::highlight : of_file, .most_lines = 1},
        box.inset(box.height / 3));
    return touch.pressed && offered;
}

void Browser::draw(Gui& gui) {
    std::vector<Choice> choices{{"↑ Up", [this] { enter(folder_.parent_path()); }},
                                {"Home", [this] { enter(typed_path(folder_, "~")); }},
                                {"Cancel", request_.cancelled}};
    if (request_.wants_folder)
        choices.push_back({"Use this folder", [this] { request_.chosen(folder_); }, Emphasis::main});
    Page page(gui, {request_.title, folder_.native(), choices, true}, std::exchange(just_entered_, false));

    page.field("Go to", typed_, "type a name or a path, and Return");
    if (!listing_.problem.empty()) page.paragraph(listing_.problem, colour::highlight);
    if (listing_.entries.empty() && !request_.wants_folder) page.paragraph("There is no file of this kind here.");
    page.grid({listing_.entries.size(), 18 * page.unit(), [&](float /*width*/) { return 2.75F * page.unit(); }},
              [&](std::size_t number, Box box) -> std::function<void()> {
                  if (!draw_entry(gui, listing_.entries[number], box)) return nullptr;
                  return [this, path = folder_ / listing_.entries[number].name] { go_to(path); };
              });
    page.end();

    if (!page.entered()) return;
    just_entered_ = true;  // Return has taken the keyboard out of the field.
    if (!typed_.empty()) return go_to(typed_path(folder_, typed_));
    if (request_.wants_folder) request_.chosen(folder_);
}

}  // namespace alto::ui
