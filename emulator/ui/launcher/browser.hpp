#pragma once

#include "emulator/ui/folder_listing.hpp"
#include "emulator/ui/launcher/page.hpp"

namespace alto::ui {

// The page that asks for a file or a folder, in rows large enough for a finger.
class Browser {
public:
    struct Request {
        std::string title;
        std::vector<std::string> endings;  // Of the files to list.
        bool wants_folder = false;
        std::function<void(const Path&)> chosen;
        std::function<void()> cancelled;
    };

    explicit Browser(Path folder) : folder_(std::move(folder)) {}

    void ask(Request request);
    const Request& request() const { return request_; }
    void draw(Gui& gui);

private:
    void enter(const Path& folder);
    void go_to(const Path& path);
    bool draw_entry(Gui& gui, const FolderEntry& entry, Box box) const;

    Request request_;
    Path folder_;
    FolderListing listing_;
    std::string typed_;
    bool just_entered_ = false;
};

}  // namespace alto::ui
