#include "emulator/cli/commands.hpp"

namespace alto::cli {

void add_cc_command(CLI::App& /*app*/) {}

}  // namespace alto::cli
