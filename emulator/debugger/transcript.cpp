#include "emulator/debugger/transcript.hpp"

#include "support/text.hpp"

namespace alto::debugger {

void Transcript::add(ConsoleLine::Kind kind, std::string_view text) {
    if (text.ends_with('\n')) text.remove_suffix(1);
    for (const std::string_view line : split(text, '\n')) {
        if (lines_.size() == most_lines) lines_.pop_front();
        lines_.push_back({kind, without_controls(line.substr(0, line.find_last_not_of(' ') + 1))});
        if (listener_) listener_(lines_.back());
    }
}

void Transcript::remember_command(std::string_view line) {
    if (!commands_.empty() && commands_.back() == line) return;
    if (commands_.size() == most_commands) commands_.erase(commands_.begin());
    commands_.emplace_back(line);
}

}  // namespace alto::debugger
