#pragma once

#include <fmt/core.h>

#include <deque>

#include "emulator/debugger/views.hpp"

namespace alto::debugger {

// What has been typed, and what the debugger has said.
class Transcript {
public:
    static constexpr std::size_t most_lines = 5000;
    static constexpr std::size_t most_commands = 1000;

    template <typename... Arguments>
    void say(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        add(ConsoleLine::Kind::output, fmt::format(format, std::forward<Arguments>(arguments)...));
    }

    // The text may have many lines.
    void add(ConsoleLine::Kind kind, std::string_view text);
    void remember_command(std::string_view line);

    const std::deque<ConsoleLine>& lines() const { return lines_; }
    const std::vector<std::string>& commands() const { return commands_; }
    void set_listener(std::function<void(const ConsoleLine&)> listener) { listener_ = std::move(listener); }

private:
    std::deque<ConsoleLine> lines_;
    std::vector<std::string> commands_;
    std::function<void(const ConsoleLine&)> listener_;
};

}  // namespace alto::debugger
