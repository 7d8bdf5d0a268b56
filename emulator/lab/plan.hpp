#pragma once

#include <optional>
#include <vector>

#include "emulator/lab/action.hpp"
#include "emulator/machine/model.hpp"
#include "ethernet/addresses.hpp"
#include "ethernet/faults.hpp"
#include "support/files.hpp"
#include "toolchain/image/image.hpp"

namespace alto::lab {

// The longest that any time in an option or a lab file may be.
inline constexpr Seconds longest_time = std::chrono::days{3650};

struct MachinePlan {
    std::vector<Path> images;  // For drive 0, then drive 1.
    Model model = Model::alto2;
    Host host = ethernet::default_host;
    bool host_is_named = false;  // If not, a bridge may give it another.
    std::optional<Path> script;
    Boot boot;
    toolchain::Parameters parameters;  // For the program in drive 0.
    Cycle start;                       // Before staggering.
    Cycle stop = never;
};

// A lab as the command line or a lab file describes it, before any of its files is opened.
struct LabPlan {
    std::vector<MachinePlan> machines;
    std::optional<Path> roms;  // Xerox's PROM dumps.
    ethernet::Faults faults;
};

// Turns a machine's plan into one for the next like it.
void vary_parameters(MachinePlan& machine);

// `count` machines like `first`, with the addresses and seeds that follow its own. Only it has its name.
LabPlan plan_alike(MachinePlan first, std::size_t count);

inline constexpr Word highest_skill = 9;
inline constexpr std::string_view name_form = "a name of 1 to 15 ASCII letters, digits, marks and spaces";
std::optional<std::string> parse_name(std::string_view text);

// Reads `disk`, `disk:ADDRESS`, `net` or `net:NUMBER`, with octal numbers.
std::optional<Boot> parse_boot(std::string_view text);

}  // namespace alto::lab
