#pragma once

#include <memory>

#include "emulator/ui/runner.hpp"
#include "emulator/ui/screen_texture.hpp"

namespace alto::ui {

// The picture on a card. A game is played by the computer for a while, and then stands still. A file shows the last
// that was seen of it; failing that, a pack is booted unseen. No preview writes to a file or joins a network.
class Preview {
public:
    static Preview of_game(std::string_view name, std::size_t players);
    static Preview of_file(const Path& file, Model model, const std::optional<Path>& roms);

    // Works until it has caught up, or soon after `deadline`.
    void advance(HostClock::time_point deadline);

    // Has a game play for a while more.
    void wake();
    bool playing() const { return runner_ && session_->lab().now() < plays_until_; }

    // Null until there is one.
    const Picture* picture() const;

    // Null until there is a picture at this size.
    const ScreenTexture* texture(Size size) const { return size == size_ ? &texture_ : nullptr; }
    void refresh(Gui& gui, Size size);

    // For a card that has gone out of view.
    void put_away();

    // It cannot be booted.
    bool failed() const { return failed_; }

private:
    enum class Stage : std::uint8_t { unopened, warming_up, live, done };

    Preview(lab::LabPlan plan, bool live) : plan_(std::move(plan)), live_(live) {}
    void open();
    void warm_up(HostClock::time_point deadline);

    lab::LabPlan plan_;
    bool live_;
    Stage stage_ = Stage::unopened;
    bool failed_ = false;
    std::unique_ptr<lab::Session> session_;
    std::optional<Runner> runner_;
    Cycle plays_until_;
    std::unique_ptr<Picture> still_;
    ScreenTexture texture_;
    Size size_;
};

// Packs and programs, as against lab files and saved states, which bring their own machines.
bool goes_in_a_drive(const Path& file);

}  // namespace alto::ui
