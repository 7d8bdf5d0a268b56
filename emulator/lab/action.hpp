#pragma once

#include <string>
#include <variant>

#include "emulator/machine/disk_drives.hpp"
#include "emulator/machine/keys.hpp"

// What a person or a script can do to one machine.
namespace alto::lab {

struct KeyEdge {
    Key key{};
    bool down = false;

    bool operator==(const KeyEdge&) const = default;
    void visit_state(auto& visit) {
        visit("key", key);
        visit.require(static_cast<unsigned>(key) < key_limit);
        visit("down", down);
    }
};

struct MouseAction {
    bool absolute = false;  // Stores the position in memory; otherwise it is a motion, through the hardware.
    Word x = 0;
    Word y = 0;

    bool operator==(const MouseAction&) const = default;
    void visit_state(auto& visit) {
        visit("absolute", absolute);
        visit("x", x);
        visit("y", y);
    }
};

// The boot button, with the keys held that ask for a disk address or for a boot file from the network.
struct Boot {
    bool from_network = false;
    Word number = 0;

    bool operator==(const Boot&) const = default;
    void visit_state(auto& visit) {
        visit("from_network", from_network);
        visit("number", number);
    }
};

// Stops or restarts the machine's clock.
struct SetRunning {
    bool running = false;

    bool operator==(const SetRunning&) const = default;
    void visit_state(auto& visit) { visit("running", running); }
};

struct SetHost {
    Host host{};

    bool operator==(const SetHost&) const = default;
    void visit_state(auto& visit) { visit("host", host); }
};

struct ChangePack {
    enum class Kind : std::uint8_t { unload, load, create };

    Kind kind = Kind::unload;
    std::uint8_t unit = 0;
    std::string path;

    bool operator==(const ChangePack&) const = default;
    void visit_state(auto& visit) {
        visit("kind", kind);
        visit("unit", unit);
        visit.require(kind <= Kind::create && unit < unit_count);
        visit("path", path);
    }
};

// Holds a script until the guest wakes it.
struct Wait {
    bool operator==(const Wait&) const = default;
    void visit_state(auto& /*visit*/) {}
};

struct Quit {
    bool keep_writes = true;

    bool operator==(const Quit&) const = default;
    void visit_state(auto& visit) { visit("keep_writes", keep_writes); }
};

// Saved states hold the index, so new kinds go at the end.
using Action = std::variant<KeyEdge, MouseAction, Boot, SetRunning, SetHost, ChangePack, Wait, Quit>;

}  // namespace alto::lab
