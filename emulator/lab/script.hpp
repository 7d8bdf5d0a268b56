#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "emulator/lab/action.hpp"
#include "support/files.hpp"

// ContrAlto's script format: one `DELAY ACTION` a line.
namespace alto::lab {

struct Step {
    Cycles delay{};  // Since the step before.
    Action action;

    bool operator==(const Step&) const = default;
    void visit_state(auto& visit) {
        visit("delay", delay);
        visit.require(delay >= Cycles{});
        visit("action", action);
    }
};

using Script = std::vector<Step>;

// Software polls the keyboard once a field, so each edge of a typed key is followed by this.
inline constexpr Cycles typing_pause = std::chrono::milliseconds{50};

// The edges that type one character; none if the Alto has no such key.
std::vector<KeyEdge> edges_to_type(char character);

// Whether packs to be loaded must exist by then, and packs to be made must not.
enum class PackFiles : std::uint8_t { checked, unchecked };

// These throw Error, with the line's number, at the first bad line.
Script parse_script(std::string_view text, std::string_view name, PackFiles files = PackFiles::checked);
Script read_script(const Path& path, PackFiles files = PackFiles::checked);

// Text that parse_script turns back into the same steps, to the cycle.
std::string format_script(const Script& script);

}  // namespace alto::lab
