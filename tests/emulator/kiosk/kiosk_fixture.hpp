#pragma once

#include <gmock/gmock.h>

#include "emulator/ui/kiosk/check.hpp"
#include "emulator/ui/kiosk/kiosk.hpp"
#include "tests/helpers/process.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::kiosk {

using namespace std::chrono_literals;

inline bool shows_anything(std::string_view /*text*/) { return true; }

// A kiosk with no window, and what it has logged.
struct BareKiosk {
    BareKiosk(const test::Scratch& scratch, std::string_view toml)
        : config(load_config(scratch.file("kiosk.toml", toml), shows_anything)),
          kiosk(config, StaffLock(usual_pin_file()),
                {.session = {.threads = 1},
                 .log = [this](const std::string& event) { log.push_back(event); },
                 .bookmark = file.read(),
                 .keep_bookmark =
                     [this](const Bookmark& changed) {
                         file.write(changed);
                         ++bookmarks;
                     }}) {}

    void tap(Key key) {
        kiosk.press({key, true});
        kiosk.press({key, false});
    }

    void type(std::string_view text) {
        for (const char character : text) {
            if (character == '\033') tap(Key::esc);
            for (const lab::KeyEdge edge : lab::edges_to_type(character)) kiosk.press(edge);
            kiosk.pass(100ms);
        }
    }

    const std::vector<lab::Seat>& seats() const { return kiosk.stage().session().lab().seats(); }

    // Of every machine's memory, packs and devices.
    std::vector<std::uint64_t> hashes() const {
        std::vector<std::uint64_t> all;
        for (const lab::Seat& seat : seats()) all.push_back(state_hash(seat.machine()));
        return all;
    }

    std::vector<std::string> log;
    int bookmarks = 0;
    Config config;
    BookmarkFile file{config.log_file, [](const std::string& line) { ADD_FAILURE() << line; }};
    Kiosk kiosk;
};

// Builds guest.dsk, which shows a line of text and then runs these statements.
inline void build_guest(const test::Scratch& scratch, const std::string& statements) {
    const Path source = scratch.file("guest.c",
                                     "#include <alto/clock.h>\n#include <alto/input.h>\n#include <stdio.h>\n"
                                     "int main(void) { puts(\"Here\"); " +
                                         statements + " }\n");
    const test::Outcome built = test::run_alto({"cc", source, "-o", scratch / "guest.dsk"});
    if (built.status != 0) throw std::runtime_error(built.err);
}

// Every built-in game, with these lines.
inline std::string all_games(const std::string& lines) {
    std::string toml;
    for (const Exhibit& exhibit : load_config(std::nullopt, shows_anything).exhibits)
        toml.append("[[exhibit]]\ngame = '").append(exhibit.game).append("'\n").append(lines);
    return toml;
}

inline const std::string guest_exhibit = "[[exhibit]]\nimage = 'guest.dsk'\ntitle = 'Guest'\nwait = 0.2\n";
inline const std::string beating = "for (;;) heartbeat();";

}  // namespace alto::kiosk
