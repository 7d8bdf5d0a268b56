#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <optional>

#include "emulator/machine/keys.hpp"
#include "emulator/machine/picture.hpp"
#include "tests/emulator/window/desktop.hpp"
#include "tests/emulator/window/probe_pack.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::test {

// `alto run` on a desktop of its own. Places are in the window's pixels, at the interface's ordinary size.
class RealWindow : public testing::Test {
protected:
    static constexpr int menu_bar = 24;

    void start(Arguments arguments, int width = 1400, int height = 1050, const char* renderer = "software") {
        setenv("SDL_RENDER_DRIVER", renderer, 1);
        setenv("HOME", scratch.path().c_str(), 1);
        alto.reset();
        desktop.emplace(width, height);
        arguments.insert(arguments.begin(), subcommand);
        alto.emplace(alto_command(arguments));
        if (!desktop->await_window()) throw std::runtime_error("no window: " + alto->err_so_far());
    }

    void start_probe(Arguments options = {}) {
        options.insert(options.end(), {probe, "--discard-writes"});
        start(options);
        if (!eventually([&] { return probe_shows(); })) throw std::runtime_error("no boot: " + alto->err_so_far());
    }

    bool probe_shows() const {
        return desktop->pixels({origin.x + 600, origin.y + 100, 2, 1}) == std::vector<std::uint32_t>{0, 0xFFFFFF};
    }

    std::vector<Word> probe_line(int line) const {
        std::vector<Word> words(probe_words);
        int x = 0;
        for (const std::uint32_t pixel : desktop->pixels({origin.x, origin.y + line, 16 * probe_words, 1})) {
            Word& value = words[x++ / 16];
            value = word(value << 1 | (pixel == 0 ? 1 : 0));
        }
        return words;
    }

    // Names in the order of Key, each followed by a space.
    std::string keys_on_line(int line) const {
        const std::vector<Word> words = probe_line(line);
        std::string names;
        for (unsigned code = 0; code < key_limit; ++code) {
            if ((words[code / 16] << code % 16 & 0100000) == 0)
                names += fmt::format("{} ", name_of(static_cast<Key>(code)));
        }
        return names;
    }

    static testing::AssertionResult becomes(const std::function<std::string()>& look,
                                            const testing::Matcher<std::string>& wanted) {
        if (eventually([&] { return wanted.Matches(look()); })) return testing::AssertionSuccess();
        return testing::AssertionFailure() << "it is still '" << look() << "'";
    }
    auto keys_down_are(const std::string& names) const {
        return becomes([&] { return keys_on_line(0); }, names);
    }
    auto keys_ever_down_are(const std::string& names) const {
        return becomes([&] { return keys_on_line(1); }, names);
    }
    auto title_has(const std::string& text) const {
        return becomes([&] { return desktop->title(); }, testing::HasSubstr(text));
    }
    auto has_said(const std::string& text) const {
        return becomes([&] { return alto->err_so_far(); }, testing::HasSubstr(text));
    }
    auto mouse_is_at(int x, int y) const {
        const auto place = [&] {
            const std::vector<Word> words = probe_line(0);
            return fmt::format("{},{}", words[probe_mouse_word], words[probe_mouse_word + 1]);
        };
        return becomes(place, fmt::format("{},{}", x, y));
    }

    void xdotool(std::string_view words) const { desktop->xdotool(words); }
    void click(int x, int y) const { xdotool(fmt::format("mousemove --window W {} {} click 1", x, y)); }
    void answer(const std::string& name) const {
        Desktop::type(name);
        xdotool("key Return");
    }

    std::string subcommand = "run";
    Scratch scratch;
    Path probe = scratch.file("probe.dsk", probe_pack());
    Area origin{0, menu_bar};  // Of the picture that is being read.
    std::optional<Desktop> desktop;
    std::optional<Process> alto;
};

}  // namespace alto::test
