#pragma once

#include "emulator/ui/console.hpp"

namespace alto::ui {

// The files that one run opens or saves, on their way to the launcher's recent ones.
class UsedFiles {
public:
    // It hears of those that the console uses.
    explicit UsedFiles(Console& console);
    UsedFiles(const UsedFiles&) = delete;
    UsedFiles& operator=(const UsedFiles&) = delete;

    void add(const Path& file);

    // Throws Error if the state folder will not take them.
    void write_down();

private:
    struct Used {
        Path file;
        Picture picture;  // What a saved state holds, or the last that was seen of anything else.
    };

    void look();

    Console& console_;
    std::vector<Used> files_;
    Path running_;
    std::size_t running_on_ = 0;
};

}  // namespace alto::ui
