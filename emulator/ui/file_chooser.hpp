#pragma once

#include <imgui.h>

#include <functional>
#include <optional>

#include "emulator/ui/folder_listing.hpp"

namespace alto::ui {

struct FileRequest {
    enum class Kind : std::uint8_t {
        open,
        save,    // Asks before it replaces a file.
        create,  // Refuses a name that is taken.
    };

    Kind kind = Kind::open;
    std::string title;
    std::vector<std::string> endings;  // Of the files to list. A name with none of them is given the first.
    std::string suggestion;            // For a new file's name.
    std::function<void(const Path&)> chosen;
};

// A dialog that asks for one file. It stays in the folder where it was last used.
class FileChooser {
public:
    explicit FileChooser(Path folder) : folder_(std::move(folder)) {}

    void ask(FileRequest request);
    void draw();

private:
    void enter(const Path& folder);
    void submit();
    void step_through_entries(ImGuiInputTextCallbackData& name_box);
    void draw_places();
    void draw_entries();
    void draw_name_and_buttons();
    void draw_question();

    FileRequest request_;
    bool open_ = false;
    Path folder_;
    FolderListing listing_;
    bool list_everything_ = false;
    std::optional<std::size_t> entry_to_show_;
    std::string name_;
    bool name_wants_focus_ = false;
    std::string complaint_;
    Path to_replace_;  // While the user is being asked.
    Path answer_;
};

}  // namespace alto::ui
