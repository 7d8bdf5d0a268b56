#include "emulator/ui/launcher/used_files.hpp"

#include "emulator/lab/programs.hpp"
#include "emulator/ui/launcher/library.hpp"
#include "emulator/ui/launcher/preview.hpp"

namespace alto::ui {

UsedFiles::UsedFiles(Console& console) : console_(console) {
    console.file_used = [this](const Path& file) { add(file); };
}

void UsedFiles::look() {
    for (Used& used : files_) {
        if (used.file == running_ && running_on_ < console_.seats().size())
            used.picture = console_.seats()[running_on_].picture();
    }
}

void UsedFiles::add(const Path& file) {
    std::error_code absent;
    if (lab::is_built_in(file) || !std::filesystem::is_regular_file(file, absent)) return;
    const Path whole = std::filesystem::absolute(file).lexically_normal();
    if (!lab::is_saved_state(file)) {
        look();  // The screen still shows the one before.
        running_ = whole;
        running_on_ = console_.chosen();
    } else if (goes_in_a_drive(running_) && running_ != console_.session().pack_sources(console_.chosen()).front()) {
        running_.clear();  // The state has brought other packs.
    }
    std::erase_if(files_, [&](const Used& used) { return used.file == whole; });
    if (files_.size() == most_recent_files) files_.erase(files_.begin());
    files_.push_back({whole, console_.chosen_seat().picture()});
}

void UsedFiles::write_down() {
    if (files_.empty()) return;
    look();
    change_library([&](Library& library) {
        for (const Used& used : files_) library.add_recent(used.file);
    });
    for (const Used& used : files_) keep_picture(used.file, used.picture);
    std::erase_if(files_, [&](const Used& used) { return used.file != running_; });
}

}  // namespace alto::ui
